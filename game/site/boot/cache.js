// The page's side of the offline cache. There is none over plain HTTP, in a sandbox, or for the single file,
// and any call may fail. The game plays on regardless, so here a failure only means that nothing is kept.

import { build } from "./build-info.js";

/**
 * @template T
 * @param {(cache: Cache) => Promise<T>} action
 */
export async function withCache(action) {
  if (build.edition === "file") return undefined;
  try {
    return await action(await caches.open(`${build.identity.storage}:${new URL(".", location.href).pathname}`));
  } catch {
    return undefined;
  }
}

/** @param {string} name */
export const keptCopy = (name) => withCache((cache) => cache.match(build.files[name].url, { ignoreVary: true }));

/** @param {string} name */
export const forget = (name) => withCache((cache) => cache.delete(build.files[name].url, { ignoreVary: true }));

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} checkedBytes
 */
export function keep(name, checkedBytes) {
  const { url, type } = build.files[name];
  return withCache((cache) => cache.put(url, new Response(checkedBytes, { headers: { "Content-Type": type } })));
}
