// What the player sees of a start: its progress, or why it failed.

import { LoadError } from "./attempt.js";
import { build, byId, root } from "./build-info.js";
import { say } from "./language.js";

/** @type {Record<string, number>} */
const arrived = {};

/** @param {Record<string, number>} sizes */
const sum = (sizes) => Object.values(sizes).reduce((total, size) => total + size, 0);

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1).replace(".", say("load.decimal_mark"));

/**
 * @param {string} name
 * @param {number} share
 */
export function showProgress(name, share) {
  arrived[name] = share * (build.startup[name] ?? 0);
  const [done, total] = [sum(arrived), sum(build.startup)];
  for (const id of ["progress", "quiet-progress"]) Object.assign(byId(id), { max: total, value: done });
  const text = say("load.progress").replace("{done}", megabytes(done)).replace("{total}", megabytes(total));
  byId("loading-text").textContent = done < total ? text : say("load.starting");
}

/**
 * @param {unknown} error
 * @param {() => void} retry
 */
export function showFailure(error, retry) {
  const message = error instanceof Error ? error.message : String(error ?? "");
  // The last line of a Python traceback is the one that names the error.
  const detail = message.trim().split("\n").pop();
  const sentence = say(`load.${error instanceof LoadError ? error.cause : "crash"}`);
  root.dataset.state = "failed";
  byId("alert").textContent = detail ? `${sentence} (${detail})` : sentence;
  byId("problem").toggleAttribute("data-shown", true);
  Object.assign(byId("retry"), { hidden: false, onclick: retry });
}

export function showLoading() {
  root.dataset.state = "loading";
  byId("alert").textContent = "";
  byId("problem").toggleAttribute("data-shown", false);
  byId("retry").hidden = true;
}
