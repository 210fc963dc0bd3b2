// Where the single-file edition gets its files: gzipped blocks of base64 in the page itself.

const source = {
  async fetch(name) {
    const block = document.querySelector(`script[data-file="${name}"]`);
    if (!block) return new Response(null, { status: 404 });
    const packed = await fetch(`data:application/gzip;base64,${block.textContent}`);
    const headers = { "Content-Type": build.files[name].type };
    return new Response(packed.body.pipeThrough(new DecompressionStream("gzip")), { headers });
  },

  /** A page opened from a file may not import its neighbours, so an import map points PyScript at blobs. */
  async importPyScript() {
    const imports = {};
    for (const name of build.pyscript) imports[build.files[name].url] = moduleURL(await download(name));
    const map = Object.assign(document.createElement("script"), { type: "importmap" });
    map.textContent = JSON.stringify({ imports });
    document.head.append(map);
    return import(build.files["core.js"].url);
  },

  cache: null,
  async kept() {},
  async keep() {},
  async started() {},
};
