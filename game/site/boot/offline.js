// Has the service worker keep a whole copy of the newest build, and knows how that stands.

import { Attempt } from "./attempt.js";
import { build } from "./build-info.js";

const WORKER = "service-worker.js";
const ASKING_MS = 5000;

export const status = {
  /** @type {"pending" | "ready" | "unavailable"} */
  offline: build.edition === "file" ? "ready" : "pending",
  updateWaiting: false,
};

/** @param {Partial<typeof status>} news */
function report(news) {
  const before = JSON.stringify(status);
  Object.assign(status, news);
  if (JSON.stringify(status) !== before) dispatchEvent(new Event("py2048:change"));
}

/** Reading the property throws in a sandbox, and there is none over plain HTTP. */
function workers() {
  try {
    return build.edition === "hosted" ? navigator.serviceWorker : undefined;
  } catch {
    return undefined;
  }
}

export const isControlled = () => Boolean(workers()?.controller);

/**
 * Another tab, or the browser itself, may be the one that finds an update.
 * @this {ServiceWorker}
 */
function noticeInstalled() {
  if (this.state === "installed") refreshCopy();
}

/**
 * The worker of the newest build that could be fetched whole.
 * @param {ServiceWorkerContainer} container
 */
async function newestWorker(container) {
  const registration = await container.register(WORKER);
  registration.onupdatefound = () => registration.installing?.addEventListener("statechange", noticeInstalled);
  await registration.update().catch(() => {}); // offline, the one that we have is the newest
  const installing = registration.installing;
  if (installing) await new Promise((done) => installing.addEventListener("statechange", done));
  if (registration.waiting && !registration.active) await container.ready;
  return registration.waiting ?? registration.active;
}

/**
 * Has the worker fetch whatever its copy lacks.
 * @param {ServiceWorker} worker
 * @returns {Promise<{ id: string, whole: boolean }>}
 */
function fillCopy(worker) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(build.id, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

export async function refreshCopy() {
  if (build.edition === "file") return;
  const container = workers();
  const worker = container && (await newestWorker(container).catch(() => null));
  const copy = worker && (await fillCopy(worker));
  report({ offline: copy?.whole ? "ready" : "unavailable" });
  if (copy?.whole && copy.id !== build.id) report({ updateWaiting: true });
}

/** Called once the game is up, so that filling the cache never competes with starting. */
export function keepCopyFresh() {
  refreshCopy();
  addEventListener("online", refreshCopy);
  // An installed game can stay open for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || refreshCopy());
}

/**
 * The server's own answer, past every cache, or nothing.
 * @param {string} url
 * @param {string} method
 */
function askServer(url, method) {
  return fetch(url, { method, cache: "no-store", signal: AbortSignal.timeout(ASKING_MS) }).catch(() => undefined);
}

/** Whether the server now has another build, and so may have dropped this one's files. */
export async function isReplaced() {
  if (build.edition === "file") return false;
  const script = (await (await askServer(WORKER, "GET"))?.text().catch(() => "")) ?? "";
  if (!script.includes("offlinePlan") || script.includes(build.id)) return false;
  report({ updateWaiting: true });
  return true;
}

/** A reload is answered from the offline copy, so the new build has to be there first. */
export async function update() {
  await new Attempt().unlessStalled(refreshCopy()).catch(() => {});
  location.reload();
}

export const canDownload = async () => Boolean((await askServer("2048.html", "HEAD"))?.ok);
