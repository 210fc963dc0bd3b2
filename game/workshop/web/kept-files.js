// Keeps the workshop's files in a cache of its own, so that the game's copy stays small and neither prunes the other's.

import { Attempt } from "../../site/boot/attempt.js";
import { root } from "../../site/boot/build-info.js";
import { checkedBytes, downloadMending } from "../../site/boot/download.js";
import { info } from "./workshop-info.js";

const PAGE = new URL("bots.html", location.href);

/** There is none over plain HTTP, or where site data is blocked. */
const openCache = async () => caches.open(`${info.identity.storage}:${PAGE.pathname}`);

/**
 * @param {string} name
 * @param {(share: number) => void} [progress]
 */
export async function keptFile(name, progress) {
  const [{ url }, attempt] = [info.files[name], new Attempt()];
  const cache = await openCache().catch(() => undefined);
  const kept = await cache?.match(url).catch(() => undefined);
  const whole = kept && (await checkedBytes(name, kept, attempt, progress).catch(() => undefined));
  if (whole) return whole;
  const bytes = await attempt.unlessStalled(downloadMending(name, attempt, progress));
  await cache?.put(url, new Response(bytes)).catch(() => {});
  return bytes;
}

/** @param {string} [html] Hosts add markup of their own, so the page is known by its build's id and its last tag. */
const isThisPage = (html = "") => html.includes(`${root.dataset.build}`) && html.includes("</html>");

/** Call it once the page's files are kept: the page that is stored must find them all. */
export async function keepPage() {
  const cache = await openCache();
  if (!isThisPage(await (await cache.match(PAGE))?.text())) {
    const html = await (await fetch(PAGE, { cache: "no-cache" })).text();
    if (!isThisPage(html)) return;
    await cache.put(PAGE, new Response(html, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
    const ours = [PAGE, ...Object.values(info.files).map(({ url }) => url)].map((url) => new URL(url, PAGE).href);
    for (const { url } of await cache.keys()) if (!ours.includes(url)) await cache.delete(url);
  }
  await navigator.serviceWorker.register("bots-worker.js", { scope: PAGE.href });
}
