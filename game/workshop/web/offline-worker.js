// The workshop's service worker. It only opens the page without a network: the page reads its files by itself.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const PATIENCE_MS = 3000;

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(worker.registration.scope).catch(() => undefined);
  if (!kept) return fetch(request);
  const fresh = fetch(request).then((response) => (response.status >= 400 ? kept : response));
  return Promise.race([fresh.catch(() => kept), new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept))]);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(newestPage(event.request));
});
