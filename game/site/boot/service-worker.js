// Plays offline. `build` is written by the build.
//
// Every file but the page has its content's hash in its address, and the page is cached under its own hash.
// So one cache can hold several builds without mixing them, and an update fetches only what changed.

const here = (url) => new URL(url, location).href;
const CACHE = `py2048:${new URL(".", location).pathname}`;
const PAGE = here(build.page.url);
const SNAPSHOT = { url: `snapshots/${build.id}` }; // the page keeps this one itself
const ours = new Set([build.page, SNAPSHOT, ...build.files, ...build.late].map(({ url }) => here(url)));

async function store(cache, { url, sha256 }) {
  if (await cache.match(url)) return;
  // A mismatch, as when a deploy is half done, fails the whole install; the old build stays in charge.
  const checked = (mode) => fetch(url, { integrity: `sha256-${sha256}`, cache: mode });
  const response = await checked("default").catch(() => checked("reload"));
  // Some hosts redirect, and a page may not be answered with a redirected response.
  await cache.put(url, response.redirected ? new Response(response.body, response) : response);
}

async function install() {
  const cache = await caches.open(CACHE);
  const cached = (await cache.keys()).map(({ url }) => url.split("/").pop());
  const alreadyUsed = build.late.filter(({ url }) => cached.includes(url.split("/").pop()));
  await Promise.all([build.page, ...build.files, ...alreadyUsed].map((file) => store(cache, file)));
  await skipWaiting();
}

/** Drop other builds' files once no page and no update can need them. */
async function prune() {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(registration.scope)).length > 1) return;
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (!ours.has(url) && !registration.installing && !registration.waiting) await cache.delete(url);
  }
}

const cached = (url) => caches.match(url, { cacheName: CACHE, ignoreVary: true }).catch(() => undefined);

async function page(request) {
  // The development server is asked first, so that it always shows the current source.
  if (build.live) return fetch(request).catch(() => cached(PAGE));
  return (await cached(PAGE)) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));

// A page of this build says when it has started.
addEventListener("message", (event) => event.data === build.id && event.waitUntil(prune()));

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.split(/[?#]/)[0];
  if (request.mode === "navigate" && [here("."), here("index.html")].includes(path)) {
    event.respondWith(page(request));
  } else if (request.method === "GET" && request.cache !== "reload" && path.startsWith(here("."))) {
    event.respondWith(cached(path).then((response) => response ?? fetch(request)));
  }
});
