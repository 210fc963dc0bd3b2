// Pyodide and PyScript have no option for these three things, so we change the browser's globals that they read.

/**
 * Puts `value` in place of a global for a while, and gives the function that puts the real one back.
 * @param {object} owner
 * @param {string} name
 * @param {unknown} value
 */
function borrow(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(owner, name, original) : Reflect.deleteProperty(owner, name));
}

/** Given stack switching, Pyodide runs every task on it, which now and then crashes a Chrome tab (its issue 5702). */
export const hideStackSwitching = () => Reflect.deleteProperty(WebAssembly, "Suspending");

/**
 * PyScript waits on an IndexedDB package cache that we never use, and hangs where site data is blocked.
 * So it is shown empty databases, until the function that this gives is called.
 */
export function hideDatabases() {
  /** @param {unknown} result */
  function answer(result) {
    /** @type {{ result: unknown, onsuccess?: (event: object) => void }} */
    const pending = { result };
    queueMicrotask(() => pending.onsuccess?.({ target: pending }));
    return pending;
  }
  const store = { getAllKeys: () => answer([]) };
  const database = { close() {}, transaction: () => ({ objectStore: () => store }) };
  return borrow(globalThis, "indexedDB", { open: () => answer(database) });
}

export const PYODIDE_FOLDER = "app://pyodide/";

/**
 * Pyodide takes addresses, but the page has to count and check the bytes itself. So what Pyodide asks of
 * PYODIDE_FOLDER is answered from these, until the function that this gives is called.
 * @param {Response | Promise<Response>} wasm
 * @param {Promise<ArrayBuffer>} library
 * @param {(imports: WebAssembly.Imports) => Promise<object>} instantiate
 */
export function answerPyodide(wasm, library, instantiate) {
  // Pyodide would go on without its library, and bury the cause under errors of its own.
  const bytes = library.catch(() => new Promise(() => {}));
  const answers = new Map([
    [`${PYODIDE_FOLDER}pyodide.asm.wasm`, wasm],
    [`${PYODIDE_FOLDER}python_stdlib.zip`, bytes.then((zip) => new Response(zip))],
  ]);
  const realFetch = fetch;
  /** @type {(address: string | URL, options?: RequestInit) => Response | Promise<Response>} */
  const answer = (address, options) => answers.get(String(address)) ?? realFetch(address, options);
  /** @type {(response: unknown, imports: WebAssembly.Imports) => Promise<object>} */
  const streaming = (_, imports) => instantiate(imports);
  const borrowed = [borrow(globalThis, "fetch", answer), borrow(WebAssembly, "instantiateStreaming", streaming)];
  return () => {
    for (const giveBack of borrowed) giveBack();
  };
}
