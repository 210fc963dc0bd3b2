// Gets the build's files from wherever they are, counts their bytes, and checks them against the build's hashes.

import { LoadError } from "./attempt.js";
import { build } from "./build-info.js";
import { forget, keptCopy } from "./cache.js";
import { embeddedCopy } from "./embedded.js";

/** @import { Attempt } from "./attempt.js" */
/** @typedef {(share: number) => void} Progress */

/** @param {Uint8Array<ArrayBuffer>} bytes */
export const moduleAddress = (bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));

/**
 * As base64. Over plain HTTP, as when trying the game on a phone, the browser gives none.
 * @param {BufferSource} bytes
 */
export async function sha256(bytes) {
  const digest = await crypto.subtle?.digest("SHA-256", bytes);
  return digest && btoa(String.fromCharCode(...new Uint8Array(digest)));
}

/**
 * @param {string} name
 * @param {Attempt} attempt
 * @param {RequestCache} [cache]
 */
export async function request(name, attempt, cache) {
  if (build.edition === "file") return embeddedCopy(name);
  return (await keptCopy(name)) ?? fetched(name, attempt, cache);
}

/**
 * @param {string} name
 * @param {Attempt} attempt
 * @param {RequestCache} [cache]
 */
export async function fetched(name, attempt, cache = "default") {
  const response = await fetch(build.files[name].url, { cache, signal: attempt.signal }).catch(() => {
    throw new LoadError("network", name);
  });
  if (!response.ok) throw new LoadError("missing", `${name}, HTTP ${response.status}`);
  return response;
}

/**
 * @param {string} name
 * @param {Response} response
 * @param {Attempt} attempt
 * @param {Progress} [progress]
 */
export async function checkedBytes(name, response, attempt, progress) {
  const expected = build.files[name];
  const bytes = new Uint8Array(expected.size);
  const reader = response.body?.getReader();
  let length = 0;
  while (reader) {
    const { done, value } = await reader.read().catch(() => {
      throw new LoadError(build.edition === "file" ? "damaged" : "network", name);
    });
    if (done) break;
    if (length + value.length > expected.size) throw new LoadError("damaged", name);
    bytes.set(value, length);
    length += value.length;
    attempt.moved();
    progress?.(length / expected.size);
  }
  const digest = await sha256(bytes);
  if (length < expected.size || (digest && digest !== expected.sha256)) throw new LoadError("damaged", name);
  return bytes;
}

/**
 * @param {string} name
 * @param {Attempt} attempt
 * @param {Progress} [progress]
 */
export async function download(name, attempt, progress) {
  return checkedBytes(name, await request(name, attempt), attempt, progress);
}

/**
 * As `download`, but a bad answer may be only a bad copy in a cache, so it is replaced from the server.
 * @param {string} name
 * @param {Attempt} attempt
 * @param {Progress} [progress]
 */
export async function downloadMending(name, attempt, progress) {
  try {
    return await download(name, attempt, progress);
  } catch (error) {
    if (!(error instanceof LoadError) || error.cause === "network") throw error;
    await forget(name);
    return checkedBytes(name, await request(name, attempt, "reload"), attempt, progress);
  }
}

/** @param {Response | Promise<Response>} wasm */
export async function compiled(wasm) {
  // Streaming insists on a content type that not every host sends.
  const [response, headers] = [await wasm, { "Content-Type": "application/wasm" }];
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}
