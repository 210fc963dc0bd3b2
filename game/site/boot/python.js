// Loads Pyodide and PyScript side by side. What reaches into either is in ../runtime.

import { answerPyodide, hideDatabases, hideStackSwitching, PYODIDE_FOLDER } from "../runtime/borrowed-globals.js";
import { importLibrary } from "../runtime/paced-imports.js";
import { firstPage, readSnapshot, reseed, restore, snapshot, takeSnapshot } from "../runtime/snapshot.js";
import { LoadError } from "./attempt.js";
import { addressOf, build } from "./build-info.js";
import { keptCopy } from "./cache.js";
import { checkedBytes, compiled, download, moduleAddress, request } from "./download.js";
import { showProgress } from "./loading-screen.js";
import { isControlled } from "./offline.js";
import { importInTurn, lull, nextTask, onStep } from "./pacing.js";

/** @import { Attempt } from "./attempt.js" */
/**
 * @typedef {{ WITHOUT_PAGE: Iterable<string>, WITH_PAGE: Iterable<string>, fill_caches(): void }} Preload
 *
 * @typedef {object} Pyodide
 * @property {(name: string) => Preload} pyimport
 * @property {(code: string) => unknown} runPython
 * @property {{ writeFile(path: string, bytes: Uint8Array): void }} FS
 * @property {() => Uint8Array<ArrayBuffer>} makeMemorySnapshot
 * @property {{ config: { _makeSnapshot: boolean } }} _api
 *
 * @typedef {{ interpreter: Pyodide, io: { stderr(error: unknown): void } }} Ready
 * @typedef {{ hooks: { main: { onReady: Set<(ready: Ready) => Promise<void>> } } }} PyScript
 * @typedef {{ API: { rawRun(code: string): unknown }, HEAP8: Int8Array }} Engine
 */

const WASM = "pyodide.asm.wasm";
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"];
const GAME = "/lib/game.zip";
const PRELOAD = "game.browser.preload";

/** @param {Response} response */
const inflated = (response) => new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/**
 * A first visit: every byte is counted and checked.
 * @param {Attempt} attempt
 */
function downloading(attempt) {
  /** @param {string} name */
  const get = (name) => download(name, attempt, (share) => showProgress(name, share));
  /** @param {string} name */
  const unpacked = async (name) => inflated(new Response(await get(name)));
  const wasm = request(WASM, attempt);
  // The browser compiles the response as it streams in; a clone is counted and checked.
  const wasmChecked = wasm.then((copy) => {
    return checkedBytes(WASM, copy.clone(), attempt, (share) => showProgress(WASM, share));
  });
  // Each has the network while the one before it is being set up.
  const stdlib = wasmChecked.then(() => unpacked("stdlib.pack"));
  const game = stdlib.then(() => unpacked("game.pack"));
  return {
    wasm,
    wasmChecked,
    stdlib,
    game,
    scripts: Promise.all(SCRIPTS.map((name) => get(name).then(moduleAddress))),
  };
}

/** A return visit, if every file is in the offline cache, where nothing is put unchecked. */
async function alreadyHere() {
  if (!isControlled()) return undefined;
  const copies = await Promise.all([WASM, "stdlib.pack", "game.pack", ...SCRIPTS].map(keptCopy));
  const [wasm, stdlib, game] = copies;
  if (!wasm || !stdlib || !game || copies.includes(undefined)) return undefined;
  // Scripts go by their own addresses, under which the browser keeps them compiled.
  return { wasm, stdlib: inflated(stdlib), game: inflated(game), scripts: SCRIPTS.map(addressOf) };
}

/**
 * @param {Attempt} attempt
 * @returns {Promise<PyScript>}
 */
async function importPyScript(attempt) {
  if (build.edition === "file") {
    // A page opened from a file may not import its neighbours, so an import map points PyScript at blobs.
    /** @type {Record<string, string>} */
    const imports = {};
    for (const name of build.pyscript) imports[addressOf(name)] = moduleAddress(await download(name, attempt));
    const textContent = JSON.stringify({ imports });
    document.head.append(Object.assign(document.createElement("script"), { type: "importmap", textContent }));
  } else {
    // In the markup, these links would compete with the first paint.
    for (const href of build.pyscript.map(addressOf)) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href }));
    }
  }
  return import(addressOf("core.js"));
}

/**
 * Stands between Python's own start and Pyodide's, which would be one task.
 * @param {() => Promise<Engine>} start
 * @param {import("../runtime/snapshot.js").Memory} [memory]
 */
async function withLibrary(start, memory) {
  await nextTask();
  const engine = await start();
  if (memory) restore(memory, engine.HEAP8);
  else await importLibrary(engine);
  await lull();
  return engine;
}

/** @param {Pyodide} pyodide */
async function preload(pyodide) {
  await nextTask();
  pyodide.runPython(`__import__("sys").path.insert(0, "${GAME}")`);
  await importInTurn([...pyodide.pyimport(PRELOAD).WITHOUT_PAGE], pyodide.pyimport);
  await nextTask();
  pyodide.pyimport(PRELOAD).fill_caches();
}

/**
 * @param {Attempt} attempt
 * @param {Promise<unknown>} pyscript
 * @param {(error: unknown) => void} fail
 * @returns {Promise<Pyodide>}
 */
async function startPyodide(attempt, pyscript, fail) {
  const reading = readSnapshot();
  const { stdlib, game, ...files } = (await alreadyHere()) ?? downloading(attempt);
  const engineFiles = Promise.all(Object.values(files));
  Promise.all([engineFiles, stdlib, game]).catch(fail);
  const compiling = compiled(files.wasm);
  compiling.catch(() => {}); // reported below, unless a damaged download explains it better

  // An import map counts only before the first import, and the single-file edition needs one.
  if (build.edition === "file") await pyscript;
  const [loader, engine] = await Promise.all((await files.scripts).map((address) => import(address)));

  const stopAnswering = answerPyodide(files.wasm, stdlib, async (imports) => {
    try {
      const module = await compiling;
      const [instance] = await Promise.all([WebAssembly.instantiate(module, imports), engineFiles]);
      await nextTask();
      return { module, instance };
    } catch (error) {
      // Pyodide only logs a failure to instantiate, and would then wait for ever.
      engineFiles.then(() => fail(error), fail);
      throw error;
    }
  });
  try {
    const memory = await reading;
    const pyodide = await loader.loadPyodide({
      _loadSnapshot: memory && firstPage(memory),
      indexURL: PYODIDE_FOLDER,
      createPyodideModule: (/** @type {object} */ settings) => withLibrary(() => engine.default(settings), memory),
      lockFileContents: build.lock,
      fsInit: () => snapshot.inUse || lull(), // Python itself starts next
    });
    pyodide.FS.writeFile(GAME, new Uint8Array(await game));
    if (snapshot.inUse) reseed(pyodide);
    else {
      await preload(pyodide);
      await takeSnapshot(pyodide);
    }
    await nextTask();
    return pyodide;
  } finally {
    stopAnswering();
  }
}

/**
 * Resolves once PyScript has run the page's Python, whether or not that raised.
 * @param {Attempt} attempt
 * @param {Promise<unknown>} needed What Python must wait for.
 * @param {{ aboutToRun(): void, fail(error: unknown): void }} listener
 */
export async function runPython(attempt, needed, { aboutToRun, fail }) {
  if (!globalThis.WebAssembly?.compileStreaming) throw new LoadError("no_wasm");
  if (!globalThis.DecompressionStream) throw new LoadError("too_old");
  hideStackSwitching();
  onStep(() => attempt.moved());
  const giveBackDatabases = hideDatabases();
  const done = new Promise((resolve) => addEventListener("py:done", resolve, { once: true }));

  /** @param {Ready} ready */
  async function onReady({ interpreter, io }) {
    giveBackDatabases();
    aboutToRun();
    const log = io.stderr;
    io.stderr = (error) => {
      fail(error);
      log(error);
    };
    await importInTurn([...interpreter.pyimport(PRELOAD).WITH_PAGE], interpreter.pyimport).catch(fail);
    await lull();
  }
  const pyscript = importPyScript(attempt).then(({ hooks }) => hooks.main.onReady.add(onReady));
  const pyodide = startPyodide(attempt, pyscript, fail);
  const loadPyodide = () => Promise.all([pyscript, needed]).then(() => pyodide);
  Reflect.set(globalThis, "py2048Interpreter", { version: build.lock.info.version, loadPyodide });
  await Promise.all([pyscript, pyodide, done]);
}
