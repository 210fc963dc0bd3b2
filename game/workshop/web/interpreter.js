// Starts stock Pyodide from files that are already in memory, for the page and for the sandbox.

/** @import { PyodideAPI } from "pyodide" */
/** @typedef {Record<string, Uint8Array<ArrayBuffer>>} Files By name. */

/**
 * An opaque origin can neither import a blob nor, in WebKit, read one. So modules go by data: addresses.
 * @param {Files} files
 * @param {string} name It also stands for the address in stack traces, as that is as long as the script.
 */
export function dataAddress(files, name) {
  const bytes = Array.from(files[name], (byte) => String.fromCharCode(byte)).join("");
  return `data:text/javascript;base64,${btoa(`${bytes}\n//# sourceURL=${name}`)}`;
}

/**
 * @param {Files} files
 * @param {string} name
 */
export const imported = (files, name) => import(dataAddress(files, name));

/**
 * @param {Files} files
 * @param {object} lock
 * @returns {Promise<PyodideAPI>}
 */
export async function startPython(files, lock) {
  // Given stack switching, Pyodide runs every task on it, which now and then crashes a Chrome tab (its issue 5702).
  Reflect.deleteProperty(WebAssembly, "Suspending");
  const [loader, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => imported(files, name)));
  // Pyodide takes addresses, not bytes, so its two requests are answered here.
  const [indexURL, realFetch] = ["app://pyodide/", fetch];
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (address, options) => {
    const file = files[String(address).replace(indexURL, "")];
    return file ? new Response(file, { headers }) : realFetch(address, options);
  };
  /** @type {PyodideAPI} */
  const python = await loader.loadPyodide({
    indexURL,
    createPyodideModule: engine.default,
    lockFileContents: lock,
    env: { PYTHONPATH: "/:/examples" },
    stdin: () => null,
  });
  globalThis.fetch = realFetch;
  for (const [path, text] of Object.entries(JSON.parse(new TextDecoder().decode(files["library.json"])))) {
    python.FS.mkdirTree(`/${path.slice(0, path.lastIndexOf("/"))}`);
    python.FS.writeFile(`/${path}`, text);
  }
  python.runPython("__import__('importlib').invalidate_caches()");
  return python;
}
