// Starts the game, or says why not, and has one Retry mend whatever can be mended. Python sets data-state to ready.

import { discardSnapshot, keepSnapshot, snapshot } from "../runtime/snapshot.js";
import { Attempt, LoadError } from "./attempt.js";
import { build } from "./build-info.js";
import { download, downloadMending } from "./download.js";
import { checkWhole } from "./embedded.js";
import { spoken } from "./language.js";
import { fetchCatalogue } from "./late.js";
import { showFailure, showLoading, showProgress } from "./loading-screen.js";
import { isControlled, keepCopyFresh, refreshCopy } from "./offline.js";
import { nextFrame } from "./pacing.js";
import { runPython } from "./python.js";
import { runQuickStart } from "./quick-start.js";
import { readSpares } from "./spares.js";

const NEEDED = [...build.pyscript, ...Object.keys(build.startup)];

const attempt = new Attempt();
/** @type {"starting" | "stalled" | "failed" | "started"} A stalled start may yet come through. */
let phase = "starting";

/**
 * The browser's own errors are in English, and hide the cause. A bad file explains most of them.
 * @param {unknown} error
 */
async function explained(error) {
  if (error instanceof LoadError) return error;
  const checking = new Attempt();
  try {
    await checking.unlessStalled(Promise.all(NEEDED.map((name) => download(name, checking))));
    return error;
  } catch (cause) {
    return cause;
  } finally {
    checking.abort();
  }
}

/** A reload alone would find the same bad copies in a cache, or the same outdated page. */
async function retry() {
  phase = "failed";
  attempt.abort();
  showLoading();
  const mending = new Attempt();
  const files = NEEDED.map((name) => downloadMending(name, mending, (share) => showProgress(name, share)));
  await mending.unlessStalled(Promise.allSettled([...files, isControlled() && refreshCopy()])).catch(() => {});
  mending.abort();
  location.reload();
}

/** @param {unknown} error */
async function fail(error) {
  if (phase === "failed" || phase === "started") return;
  const stalled = error instanceof LoadError && error.cause === "stalled";
  phase = stalled ? "stalled" : "failed";
  // A plain start may well succeed, so it is tried before anything is said. After a stall there is no time for that.
  if (snapshot.inUse && (await discardSnapshot()) && !stalled) return location.reload();
  const cause = await explained(error);
  // A sandboxed frame may fetch only from a host that allows any origin. The single file fetches nothing.
  const isShutOut = origin === "null" && location.protocol.startsWith("http");
  if (isShutOut && cause instanceof LoadError && cause.cause === "network") {
    return location.replace(`2048.html${location.hash}`);
  }
  showFailure(cause, retry);
}

function aboutToRun() {
  attempt.moved();
  if (phase !== "stalled") return;
  phase = "starting";
  showLoading();
}

/** The page holds the main screen alone. The dialogs and their styles come with Pyodide, which alone can use them. */
async function addDialogs() {
  const markup = await download("dialogs.txt", attempt, (share) => showProgress("dialogs.txt", share));
  document.body.insertAdjacentHTML("beforeend", new TextDecoder().decode(markup));
}

async function run() {
  if (build.edition === "file") checkWhole();
  // Without its catalogue the game can still be played, in English.
  const words = fetchCatalogue(spoken).catch(() => {});
  const needed = Promise.all([words, addDialogs(), readSpares()]);
  await Promise.all([runPython(attempt, needed, { aboutToRun, fail }), needed]);
  if (phase === "failed") return;
  phase = "started";
  keepSnapshot().then(keepCopyFresh);
}

/** @param {Promise<unknown>} drawn Resolves once the main screen is in the document. */
export async function start(drawn) {
  // This comes at the end of the page, even of one that is cut off.
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  // A saved board reaches the screen first. A first visit has none to show.
  const screen = isControlled() ? drawn.then(nextFrame) : drawn;
  // Pyodide would take most of the network and the processor from the quick start, so it waits.
  await Promise.all([runQuickStart(screen), parsed.then(nextFrame)]);
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  await attempt.unlessStalled(run()).catch(fail);
}
