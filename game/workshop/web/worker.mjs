// The sandbox's worker, in which a bot runs. It checks its own walls before it takes any code.

import { startPython } from "./interpreter.js";

/** @param {() => unknown} attempt */
async function fails(attempt) {
  try {
    await attempt();
    return false;
  } catch {
    return true;
  }
}

async function isWalledIn() {
  const walls = [
    origin === "null",
    await fails(() => indexedDB.open("probe")),
    // WebKit does not refuse, but shows none of the page's caches, of which there is always one.
    (await fails(() => caches.keys())) || (await caches.keys()).length === 0,
    // Only the frame's policy, the one that forbids the network, forbids this. A refused request would be logged.
    await fails(() => new Function("")),
  ];
  return walls.every(Boolean);
}

/** @param {MessageEvent} event */
async function start({ data: { files, lock, maxTouchPoints } }) {
  if (!(await isWalledIn())) return postMessage('{"stopped": "unsafe"}');
  // Pyodide knows an iPad by this, which a worker lacks, and avoids a crash of its Safari.
  Object.assign(navigator, { maxTouchPoints });
  // The policy must let this worker start, so it would let a bot start more.
  Reflect.deleteProperty(globalThis, "Worker");
  const python = await startPython(files, lock);
  const runner = python.pyimport("game.workshop.runner").Runner((/** @type {string} */ text) => postMessage(text));
  // An exception here reaches relay.js, which reports a crash.
  globalThis.onmessage = ({ data }) => {
    if (typeof data === "string") runner.answer(data);
    else python.FS.writeFile(data.path, data.bytes);
  };
  postMessage('{"printed": "", "moves": ""}');
}

globalThis.onmessage = (/** @type {MessageEvent} */ event) => start(event).catch(reportError);
