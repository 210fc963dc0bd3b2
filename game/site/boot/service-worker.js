// Keeps a whole copy of the game, and opens the page from it.
//
// Every file but the page has its content's hash in its address. So one cache can hold several builds without mixing
// them, and an update fetches only what changed. The page is stored last, so whichever worker is in charge opens the
// newest whole build. The page reads most files from the cache by itself: only the page, its modules, what it
// preloads and the licences come through here.

/** @typedef {{ url: string, sha256: string, type: string }} CheckedFile */
/**
 * @typedef {object} Plan
 * @property {string} id
 * @property {boolean} live
 * @property {string} storage
 * @property {string} notices
 * @property {CheckedFile[]} files
 * @property {CheckedFile[]} late
 */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {Plan} Written ahead of this script by build.py. */
const plan = Reflect.get(worker, "offlinePlan");

/** @param {string} url */
const here = (url) => new URL(url, location.href).href;
/** @param {string} url */
const nameIn = (url) => url.split("/").pop();

const CACHE = `${plan.storage}:${new URL(".", location.href).pathname}`;
const PAGE = "index.html";
const PRELOADED = /\/(micropython\.wasm|quick-start\.pack)$/;

/** @param {string} url */
const cached = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

/**
 * Some hosts send modules under a type that `import` refuses.
 * @param {Response} response
 * @param {string} type
 */
function isUsable(response, type) {
  return !type.includes("javascript") || Boolean(response.headers.get("Content-Type")?.includes("javascript"));
}

/**
 * @param {Cache} cache
 * @param {CheckedFile} file
 */
async function storeFile(cache, { url, sha256, type }) {
  const kept = await cached(url);
  if (kept && isUsable(kept, type)) return;
  /** @param {RequestCache} mode */
  const checked = (mode) => fetch(url, { integrity: `sha256-${sha256}`, cache: mode });
  const response = await checked("default").catch(() => checked("reload"));
  // The browser keeps compiled code only beside a response that is stored as it came.
  const asItCame = isUsable(response, type) && !response.redirected;
  await cache.put(url, asItCame ? response : new Response(response.body, { headers: { "Content-Type": type } }));
}

/**
 * Hosts add markup of their own, so the page is known by its build's id and its last tag, not by a hash.
 * @param {string} [html]
 */
const isOurPage = (html = "") => html.includes(plan.id) && html.includes("</html>");

const hasOurPage = async () => isOurPage(await (await cached(PAGE))?.text());

/** @param {Cache} cache */
async function storePage(cache) {
  if (await hasOurPage()) return;
  const html = await (await fetch(`${PAGE}?build=${plan.id}`, { cache: "no-store" })).text();
  if (!isOurPage(html)) throw new Error("The server has another build's page.");
  await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** Fails on any mismatch, as when a deploy is half done; the build that was there stays whole. */
async function fill() {
  const cache = await caches.open(CACHE);
  const names = (await cache.keys()).map(({ url }) => nameIn(url));
  const alreadyUsed = plan.late.filter(({ url }) => names.includes(nameIn(url)));
  await Promise.all([...plan.files, ...alreadyUsed].map((file) => storeFile(cache, file)));
  if (!(await cached(plan.notices))) await cache.add(plan.notices);
  await storePage(cache);
}

/** Drops other builds' files, unless another page or an update may need them. */
async function prune() {
  const { registration } = worker;
  const pages = await worker.clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(registration.scope)).length > 1) return;
  const files = [...plan.files, ...plan.late].map(({ url }) => url);
  const ours = [PAGE, plan.notices, `snapshots/${plan.id}`, ...files].map(here);
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (!ours.includes(url) && (await hasOurPage()) && !registration.installing) await cache.delete(url);
  }
}

/**
 * A page that has started sends its build's id. Anyone on the origin may have emptied the cache since the last one.
 * @param {ExtendableMessageEvent} message
 */
async function answer({ data: pageId, ports }) {
  const [filling] = await Promise.allSettled([fill()]);
  const whole = filling.status === "fulfilled";
  if (whole && pageId === plan.id) await prune().catch(() => {});
  ports[0]?.postMessage({ id: plan.id, whole });
}

/**
 * @param {Request} request
 * @param {string} key
 */
const cacheFirst = async (request, key) => (await cached(key)) ?? fetch(request);

/**
 * @param {Request} request
 * @param {string} key
 */
const serverFirst = (request, key) => fetch(request).catch(() => cacheFirst(request, key));

// No `skipWaiting`: Chromium may then stop the old worker in the middle of a reload, which never ends. So a new worker
// fills and prunes the cache while it waits, and the old one serves that until the game's last tab is closed.
worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(answer(event)));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const [path] = request.url.split(/[?#]/);
  if (request.mode === "navigate" && [here("."), here(PAGE)].includes(path)) {
    // The development server is asked first, so that it always shows the current source.
    event.respondWith(plan.live ? serverFirst(request, PAGE) : cacheFirst(request, PAGE));
  } else if (path === here("NOTICES.txt")) {
    // Whichever build's they are, as a newer worker may have replaced ours.
    const notices = caches.match(path, { cacheName: CACHE, ignoreSearch: true, ignoreVary: true });
    event.respondWith(notices.catch(() => undefined).then((kept) => kept ?? fetch(request)));
  } else if (path.startsWith(here("assets/")) && (request.destination === "script" || PRELOADED.test(path))) {
    event.respondWith(cacheFirst(request, path));
  }
});
