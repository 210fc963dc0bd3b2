// Runs in <head>: takes the player's theme and language, fetches the workshop's files, and hands over to Python.

import { applySettings } from "../../site/boot/appearance.js";
import { LoadError } from "../../site/boot/attempt.js";
import { byId, root, stored } from "../../site/boot/build-info.js";
import * as drawing from "../../site/boot/drawing.js";
import { fillWords } from "../../site/boot/language.js";
import { imported, startPython } from "./interpreter.js";
import { keepPage, keptFile } from "./kept-files.js";
import { openSandbox } from "./sandbox.js";
import { shelf } from "./shelf.js";
import { info } from "./workshop-info.js";

const DOWNLOAD_MS = 60_000;
const language = applySettings(stored("settings").settings ?? {});

/** @param {string} key */
const sentence = (key) => info.catalogues[language][key] ?? info.catalogues.en[key];

/** @returns {Promise<import("./interpreter.js").Files>} */
async function startupFiles() {
  const total = Object.values(info.startup).reduce((sum, size) => sum + size);
  const arrived = new Map();
  const fetching = Object.entries(info.startup).map(async ([name, size]) => {
    const bytes = await keptFile(name, (share) => {
      arrived.set(name, share * size);
      byId("progress").setAttribute("value", String([...arrived.values()].reduce((sum, each) => sum + each) / total));
    });
    return [name, bytes];
  });
  return Object.fromEntries(await Promise.all(fetching));
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, DOWNLOAD_MS, href);
}

async function start() {
  fillWords(sentence);
  document.title = `${sentence("page.title")} · ${document.title}`;
  drawing.clearBoard(byId("board"), 4, 4);
  const files = await startupFiles();
  keepPage().catch(() => {}); // the workshop runs without an offline copy too
  const [python, { createEditor }] = await Promise.all([startPython(files, info.lock), imported(files, "editor.mjs")]);
  Object.assign(globalThis, { py2048: drawing });
  // bridge.py describes this.
  python.pyimport("game.workshop.workshop_wiring").start({
    window,
    language,
    catalogues: JSON.stringify(info.catalogues),
    device: shelf("localStorage"),
    tab: shelf("sessionStorage"),
    createEditor,
    download,
    openSandbox: (/** @type {(message: string) => void} */ hear) => openSandbox(files, hear),
    confirm: (/** @type {string} */ question) => confirm(question),
    reveal: (/** @type {Element} */ element) => element.scrollIntoView({ block: "nearest" }),
    fragment: () => location.hash.slice(1),
  });
  for (const part of document.querySelectorAll("[inert]")) part.removeAttribute("inert");
  root.dataset.state = "ready";
}

/** @param {unknown} error */
function fail(error) {
  byId("loading-text").textContent = sentence(error instanceof LoadError ? "load.failed" : "load.crashed");
  byId("retry").onclick = () => location.reload();
  root.dataset.state = "failed";
  console.error(error);
}

addEventListener("DOMContentLoaded", () => start().catch(fail));
