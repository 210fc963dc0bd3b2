// Files that not every player needs, such as the coach's and the catalogues. Each is kept for offline use once it has come.

import { Attempt, LoadError } from "./attempt.js";
import { build } from "./build-info.js";
import { keep, keptCopy } from "./cache.js";
import { downloadMending, moduleAddress } from "./download.js";
import { isReplaced } from "./offline.js";

/** English comes with the game itself, as every other language falls back on it. */
const catalogues = new Map([["en", "{}"]]);

/** @param {string} name */
export const isKept = async (name) => build.edition === "file" || Boolean(await keptCopy(name));

/**
 * @param {string} name
 * @param {import("./download.js").Progress} [progress]
 */
export async function fetchLate(name, progress) {
  const attempt = new Attempt();
  try {
    const bytes = await attempt.unlessStalled(downloadMending(name, attempt, progress));
    if (!(await isKept(name))) await keep(name, bytes);
    return bytes;
  } catch (error) {
    const serverAnswered = error instanceof LoadError && (error.cause === "missing" || error.cause === "damaged");
    throw serverAnswered && (await isReplaced()) ? new LoadError("update", name) : error;
  } finally {
    attempt.abort();
  }
}

/** @param {string} code */
export const catalogue = (code) => catalogues.get(code);

/** @param {string} code */
export async function fetchCatalogue(code) {
  if (!catalogues.has(code)) catalogues.set(code, new TextDecoder().decode(await fetchLate(`${code}.json`)));
  return catalogues.get(code);
}

/**
 * Rows of 0 and 1, with no border.
 * @param {string} text
 */
export async function qrCode(text) {
  const { encode } = await import(moduleAddress(await fetchLate("qr.mjs")));
  /** @type {boolean[][]} */
  const rows = encode(text, { ecc: "L", border: 0 }).data;
  return rows.map((row) => row.map(Number).join("")).join("\n");
}
