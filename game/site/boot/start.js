// Starts the game, or says why not, and has one Retry mend whatever can be mended. Python sets data-state to ready.

import { Attempt, LoadError } from "./attempt.js";
import { download, downloadMending } from "./download.js";
import { checkWhole } from "./embedded.js";
import { build } from "./facts.js";
import { spoken } from "./language.js";
import { fetchCatalogue } from "./late.js";
import { showFailure, showLoading, showProgress } from "./loading-screen.js";
import { isControlled, keepCopyFresh, refreshCopy } from "./offline.js";
import { startOpening } from "./opening.js";
import { sleep } from "./pacing.js";
import { runPython } from "./python.js";
import { discardSnapshot, keepSnapshot, snapshot } from "./snapshot.js";

const PAINT_WAIT_MS = 150;
const HEAD_START_MS = 1500;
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

async function run() {
  if (build.edition === "file") checkWhole();
  // Without its catalogue the game can still be played, in English.
  const words = fetchCatalogue(spoken).catch(() => {});
  await runPython(attempt, words, { aboutToRun, fail });
  if (phase === "failed") return;
  phase = "started";
  keepSnapshot().then(keepCopyFresh);
}

/** The saved board reaches the screen first. A tab in the background paints nothing, so the wait is bounded. */
function firstPaint() {
  return new Promise((resolve) => {
    setTimeout(resolve, document.hidden ? 0 : PAINT_WAIT_MS);
    new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
  });
}

/** @param {Promise<unknown>} drawn Resolves once the main screen is in the document. */
export async function start(drawn) {
  // This comes at the end of the page, even of one that is cut off.
  const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const painted = parsed.then(firstPaint);
  // The offline copy answers at once, so reading it any sooner would only delay the saved board.
  if (isControlled()) await parsed;
  // A first visit has no saved board to show first.
  const opening = startOpening(isControlled() ? painted : drawn);
  // Pyodide would take most of the network and the processor from the opening.
  await Promise.race([opening, painted.then(() => sleep(HEAD_START_MS))]);
  await painted;
  addEventListener("unhandledrejection", (event) => fail(event.reason));
  await attempt.unlessStalled(run()).catch(fail);
}
