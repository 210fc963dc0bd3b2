// Most of a start is Python importing modules. So one start leaves a copy of Python's memory in the offline cache,
// and later starts of that build begin from it. Pyodide's snapshots are private API: any failure means a plain start.

import { build } from "../boot/build-info.js";
import { withCache } from "../boot/cache.js";
import { sha256 } from "../boot/download.js";
import { lull } from "../boot/pacing.js";

/** @typedef {{ length: number, starts: number[], browser: string }} Layout */
/** @typedef {Layout & { pages: Uint8Array }} Memory */

const PAGE_BYTES = 65_536;
const HEADER_LENGTH_AT = 4;
const ADDRESS = `snapshots/${build.id}`;
// Pyodide sets itself up for the browser that it finds, so an updated browser starts afresh.
const THIS_BROWSER = `${navigator.userAgent} ${navigator.maxTouchPoints}`;

export const snapshot = { inUse: false };
/** @type {Uint8Array<ArrayBuffer> | undefined} */
let taken;

/** @param {Uint8Array} page */
function isBlank(page) {
  const words = new Int32Array(page.buffer, page.byteOffset, page.length / 4);
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}

/**
 * Damaged memory can start well and then play wrongly, so both the pages and their places are sealed.
 * @param {ArrayBuffer} pages
 * @param {string} layout
 */
const seal = async (pages, layout) => `${await sha256(pages)} ${await sha256(new TextEncoder().encode(layout))}`;

/**
 * Must come before Python holds on to anything in the page.
 * @param {import("../boot/python.js").Pyodide} pyodide
 */
export async function takeSnapshot(pyodide) {
  await withCache(async () => {
    // As an option to loadPyodide, this would also wrap every JavaScript object in a proxy.
    pyodide._api.config._makeSnapshot = true;
    taken = pyodide.makeMemorySnapshot();
  });
}

/** Two thirds of the memory is blank, so only the other pages are kept. */
export async function keepSnapshot() {
  const memory = taken;
  taken = undefined;
  if (!memory) return;
  await withCache(async (cache) => {
    await lull();
    /** @param {number} start */
    const pageAt = (start) => memory.subarray(start, start + PAGE_BYTES);
    const everyStart = Array.from({ length: Math.ceil(memory.length / PAGE_BYTES) }, (_, page) => page * PAGE_BYTES);
    const starts = everyStart.filter((start) => !isBlank(pageAt(start)));
    const pages = await new Blob(starts.map(pageAt)).arrayBuffer();
    const layout = JSON.stringify({ length: memory.length, starts, browser: THIS_BROWSER });
    await cache.put(ADDRESS, new Response(pages, { headers: { Layout: layout, Seal: await seal(pages, layout) } }));
  });
}

/**
 * This build's snapshot, if a sound one was kept.
 * @returns {Promise<Memory | undefined>}
 */
export function readSnapshot() {
  return withCache(async (cache) => {
    const response = await cache.match(ADDRESS);
    if (!response) return undefined;
    const [pages, layout] = [await response.arrayBuffer(), response.headers.get("Layout") ?? ""];
    /** @type {Layout} */
    const kept = JSON.parse(layout);
    if (kept.browser !== THIS_BROWSER || response.headers.get("Seal") !== (await seal(pages, layout))) return undefined;
    snapshot.inUse = true;
    return { ...kept, pages: new Uint8Array(pages) };
  });
}

/**
 * Pyodide would copy a whole snapshot, blank pages and all. It gets only this one, which begins with its header.
 * @param {Memory} memory
 */
export const firstPage = ({ pages }) => pages.subarray(0, PAGE_BYTES);

/**
 * Puts the other pages into a new engine, in which the blank ones are blank already.
 * @param {Memory} memory
 * @param {Int8Array} heap
 */
export function restore({ length, starts, pages }, heap) {
  const header = new DataView(pages.buffer).getUint32(HEADER_LENGTH_AT, true);
  if (length - header !== heap.length) throw new RangeError("Python's memory had grown before its snapshot.");
  for (let index = 1; index < starts.length; index++) {
    heap.set(new Int8Array(pages.buffer, index * PAGE_BYTES).subarray(0, PAGE_BYTES), starts[index] - header);
  }
}

/**
 * Pyodide imports `random` as it starts, so every start from one snapshot would draw the same numbers.
 * @param {import("../boot/python.js").Pyodide} pyodide
 */
export const reseed = (pyodide) => pyodide.runPython('__import__("random").seed()');

/** Whether a snapshot was there, and is now gone. */
export const discardSnapshot = () => withCache((cache) => cache.delete(ADDRESS));
