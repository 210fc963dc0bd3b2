// Starts Pyodide and PyScript side by side, and says so if either fails. Python sets data-state to ready.

const PAINT_WAIT_MS = 150;
const arrived = {};
let suspects = [];
let failing = false;

function showProgress(name, share) {
  arrived[name] = share * build.files[name].wire;
  const sum = (sizes) => sizes.reduce((total, size) => total + size, 0);
  const [done, total] = [sum(Object.values(arrived)), sum(build.startup.map((file) => build.files[file].wire))];
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1).replace(".", say("load.decimal_mark"));
  Object.assign($("progress"), { max: total, value: done });
  const text = say("load.progress").replace("{done}", megabytes(done)).replace("{total}", megabytes(total));
  $("loading-text").textContent = done < total ? text : say("load.starting");
}

async function fail(error) {
  if (failing || root.dataset.state !== "loading") return;
  failing = true;
  // A plain start may well succeed, so it is tried before anything is said. After a stall there is no time for that.
  if (snapshot.inUse && (await snapshot.discard()) && error.cause !== "stalled") return location.reload();
  root.dataset.state = "failed";
  suspects = error.suspects ?? suspects;
  // The last line of a Python traceback is the one that names the error.
  const detail = String(error.message ?? error).trim().split("\n").pop();
  $("alert").textContent = say(`load.${error instanceof LoadError ? error.cause : "crash"}`) + (detail && ` (${detail})`);
  $("problem").dataset.shown = "";
  $("retry").hidden = false;
}

$("retry").onclick = async () => {
  $("retry").disabled = true;
  // A reload alone would find the same damaged copy in a cache.
  const replace = async (name) => source.keep(name, await unlessStalled(download(name, undefined, "reload")));
  await Promise.allSettled(suspects.map(replace));
  location.reload();
};

/** Puts `value` in place of a global while starting. */
function borrow(owner, name, value) {
  const original = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true, writable: true });
  return () => (original ? Object.defineProperty(owner, name, original) : delete owner[name]);
}

/** PyScript waits on an IndexedDB package cache that we never use, and hangs where site data is blocked. */
function emptyDatabases() {
  const answer = (result) => {
    const pending = { result };
    queueMicrotask(() => pending.onsuccess({ target: pending }));
    return pending;
  };
  const store = { getAllKeys: () => answer([]) };
  return { open: () => answer({ close() {}, transaction: () => ({ objectStore: () => store }) }) };
}

const WASM = "pyodide.asm.wasm";
const SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"];
const inflated = (response) => new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();

/** A first visit: every byte is counted and checked. */
function downloading() {
  const counted = (name) => (share) => showProgress(name, share);
  const get = (name) => download(name, counted(name));
  const unpacked = async (name) => inflated(new Response(await get(name)));
  const wasm = request(WASM);
  return {
    wasm,
    // The browser compiles the response as it streams in; a clone is counted and checked.
    wasmChecked: wasm.then((response) => checkedBytes(WASM, response.clone(), counted(WASM))),
    stdlib: unpacked("stdlib.pack"),
    game: unpacked("game.pack"),
    scripts: Promise.all(SCRIPTS.map((name) => get(name).then(moduleURL))),
  };
}

/** A return visit. Scripts go by their own addresses, under which the browser keeps them compiled. */
function alreadyHere(kept) {
  suspects = build.startup;
  return {
    wasm: kept[WASM],
    stdlib: inflated(kept["stdlib.pack"]),
    game: inflated(kept["game.pack"]),
    scripts: SCRIPTS.map((name) => `./${build.files[name].url}`),
  };
}

async function compiled(wasm) {
  // Streaming insists on a content type that not every host sends.
  const [response, headers] = [await wasm, { "Content-Type": "application/wasm" }];
  const typed = response.headers.get("Content-Type") === headers["Content-Type"];
  return WebAssembly.compileStreaming(typed ? response : new Response(response.body, { headers }));
}

async function startPyodide(pyscript) {
  const memory = snapshot.read();
  const kept = await source.kept(build.startup);
  const files = kept ? alreadyHere(kept) : downloading();
  const { wasm, stdlib, game, scripts } = files;
  const everything = Promise.all(Object.values(files));
  everything.catch(fail);
  const compiling = compiled(wasm);
  compiling.catch(() => {}); // reported below, unless a damaged download explains it better

  // An import map counts only before the first import, and the single-file edition needs one.
  if (build.edition === "file") await pyscript;
  const [loader, engine] = await Promise.all((await scripts).map((url) => import(url)));

  // Pyodide takes addresses, not bytes, so its two requests are answered from what is already on its way.
  const answers = { "app://pyodide/pyodide.asm.wasm": wasm, "app://pyodide/python_stdlib.zip": stdlib.then((zip) => new Response(zip)) };
  const realFetch = fetch;
  const restoreFetch = borrow(globalThis, "fetch", (url, ...rest) => answers[url] ?? realFetch(url, ...rest));
  // Pyodide only logs a failure to instantiate, and would then wait for ever.
  const restoreInstantiate = borrow(WebAssembly, "instantiateStreaming", async (_, imports) => {
    try {
      const module = await compiling;
      const [instance] = await Promise.all([WebAssembly.instantiate(module, imports), everything]);
      return { module, instance };
    } catch (error) {
      everything.then(() => fail(error), fail);
      throw error;
    }
  });
  try {
    const pyodide = await loader.loadPyodide({
      _loadSnapshot: await memory,
      indexURL: "app://pyodide/",
      createPyodideModule: engine.default,
      lockFileContents: build.lock,
      env: { PYTHONPATH: "/lib/game.zip" },
      fsInit: async (disk) => {
        const archive = await game;
        disk.mkdirTree("/lib");
        disk.writeFile("/lib/game.zip", new Uint8Array(archive));
      },
    });
    snapshot.take(pyodide);
    return pyodide;
  } finally {
    restoreFetch();
    restoreInstantiate();
  }
}

async function start() {
  if (typeof WebAssembly !== "object" || !WebAssembly.compileStreaming) throw new LoadError("no_wasm");
  // Given stack switching, Pyodide runs every task on it, which now and then crashes a Chrome tab (its issue 5702).
  delete WebAssembly.Suspending;
  const restoreDatabases = borrow(globalThis, "indexedDB", emptyDatabases());
  const done = new Promise((resolve) => addEventListener("py:done", resolve, { once: true }));
  py2048.interpreter = { version: build.lock.info.version, loadPyodide: () => pyscript.then(() => pyodide) };
  const pyscript = source.importPyScript().then(
    ({ hooks }) =>
      hooks.main.onReady.add(({ interpreter, io }) => {
        restoreDatabases();
        lastProgress = performance.now();
        const log = io.stderr;
        io.stderr = (error) => (fail(error), log(error));
        // PyScript is about to write its Python package out as source; ours is compiled already.
        interpreter.pyimport("pyscript");
      }),
    (error) => {
      throw new LoadError("damaged", error.message, build.pyscript);
    },
  );
  const pyodide = startPyodide(pyscript);
  await Promise.all([pyscript, pyodide, done]);
  await snapshot.keep();
  source.started();
}

addEventListener("unhandledrejection", (event) => fail(event.reason ?? ""));
// The saved board reaches the screen first. A tab in the background paints nothing, so the wait is bounded.
new Promise((resolve) => {
  if (document.hidden) return resolve();
  setTimeout(resolve, PAINT_WAIT_MS);
  new PerformanceObserver(resolve).observe({ type: "paint", buffered: true });
})
  .then(() => unlessStalled(start()))
  .catch(fail);
