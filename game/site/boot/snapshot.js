// Most of a start is Python importing modules. So one start leaves a copy of Python's memory in the offline cache,
// and later starts of that build begin from it. Pyodide's snapshots are private API: any failure means a plain start.

const PAGE_BYTES = 65_536;
const snapshotURL = `snapshots/${root.dataset.build}`;
// Pyodide sets itself up for the browser that it finds, so an updated browser starts afresh.
const thisBrowser = `${navigator.userAgent} ${navigator.maxTouchPoints}`;

const snapshot = (py2048.snapshot = {
  inUse: false,
  taken: null,

  /** Must come before Python holds on to anything in the page. */
  take(pyodide) {
    try {
      if (snapshot.inUse || !source.cache) return;
      pyodide.pyimport("game.browser.preload");
      // As an option to loadPyodide, this would also wrap every JavaScript object in a proxy.
      pyodide._api.config._makeSnapshot = true;
      snapshot.taken = pyodide.makeMemorySnapshot();
    } catch {}
  },

  /** Two thirds of the memory is blank, so only the other pages are kept. */
  async keep() {
    const [memory, pages, starts] = [snapshot.taken, [], []];
    snapshot.taken = null;
    if (!memory || root.dataset.state !== "ready") return;
    try {
      for (let start = 0; start < memory.length; start += PAGE_BYTES) {
        const page = memory.subarray(start, start + PAGE_BYTES);
        if (isBlank(page)) continue;
        pages.push(page);
        starts.push(start);
      }
      const body = new Blob(pages);
      const headers = { Layout: JSON.stringify({ length: memory.length, size: body.size, starts, browser: thisBrowser }) };
      await (await source.cache()).put(snapshotURL, new Response(body, { headers }));
    } catch {}
  },

  /** This build's snapshot, if a whole one was kept. */
  async read() {
    try {
      const response = await (await source.cache()).match(snapshotURL);
      const { length, size, starts, browser } = JSON.parse(response.headers.get("Layout"));
      const [pages, memory] = [new Uint8Array(await response.arrayBuffer()), new Uint8Array(length)];
      if (pages.length !== size || browser !== thisBrowser) return;
      starts.forEach((start, index) => memory.set(pages.subarray(index * PAGE_BYTES, (index + 1) * PAGE_BYTES), start));
      snapshot.inUse = true;
      return memory;
    } catch {}
  },

  /** Whether a snapshot was there, and is now gone. */
  discard: () => source.cache().then((cache) => cache.delete(snapshotURL)).catch(() => false),
});

function isBlank(page) {
  const words = new Int32Array(page.buffer, page.byteOffset, page.length / 4);
  for (let index = 0; index < words.length; index++) if (words[index]) return false;
  return true;
}
