// Where the hosted edition gets its files: the network, or the service worker's cache.

const source = {
  /** Opens the offline cache. There is none over plain HTTP. */
  cache: globalThis.caches && (() => caches.open(`py2048:${new URL(".", location).pathname}`)),

  fetch: (name, cache = "default") => fetch(build.files[name].url, { cache }),

  /** The files, if every one is in the offline cache, where nothing is put unchecked. */
  async kept(names) {
    try {
      if (!navigator.serviceWorker.controller) return;
      const cache = await source.cache();
      const responses = await Promise.all(names.map((name) => cache.match(build.files[name].url, { ignoreVary: true })));
      return responses.every(Boolean) && Object.fromEntries(names.map((name, index) => [name, responses[index]]));
    } catch {}
  },

  importPyScript() {
    // In the markup, these links would compete with the first paint.
    for (const name of build.pyscript) {
      document.head.append(Object.assign(document.createElement("link"), { rel: "modulepreload", href: build.files[name].url }));
    }
    return import(`./${build.files["core.js"].url}`);
  },

  /** Put a checked file in the offline cache. The game plays on if it cannot. */
  async keep(name, bytes) {
    const { url, type } = build.files[name];
    try {
      await (await source.cache()).put(url, new Response(bytes, { headers: { "Content-Type": type } }));
    } catch {}
  },

  /** Registering waits for the game, so that filling the cache never competes with starting. */
  async started() {
    try {
      const registration = await navigator.serviceWorker.register("service-worker.js");
      await registration.update();
      navigator.serviceWorker.controller?.postMessage(root.dataset.build);
    } catch {}
  },
};
