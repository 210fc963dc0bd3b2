// Fetches the build's files, counts their bytes, and checks them against the build's hashes.

const PATIENCE_MS = 15_000;
let lastProgress = performance.now();

class LoadError extends Error {
  /** `cause` is a catalogue key under "load."; `suspects` are files that Retry must fetch afresh. */
  constructor(cause, detail = "", suspects = []) {
    super(detail, { cause });
    this.suspects = suspects;
  }
}

const moduleURL = (bytes) => URL.createObjectURL(new Blob([bytes], { type: "text/javascript" }));

async function request(name, cache) {
  const response = await source.fetch(name, cache).catch(() => {
    throw new LoadError("network", name);
  });
  if (!response.ok) throw new LoadError("missing", `${name}, HTTP ${response.status}`, [name]);
  return response;
}

async function checkedBytes(name, response, count = () => {}) {
  const { size, sha256 } = build.files[name];
  const bytes = new Uint8Array(size);
  const reader = response.body.getReader();
  let length = 0;
  for (;;) {
    const { done, value } = await reader.read().catch(() => {
      throw new LoadError(build.edition === "file" ? "damaged" : "network", name);
    });
    if (done) break;
    if (length + value.length > size) throw new LoadError("damaged", name, [name]);
    bytes.set(value, length);
    length += value.length;
    lastProgress = performance.now();
    count(length / size);
  }
  // There is no crypto.subtle over plain HTTP, as when trying the game on a phone; the length must do there.
  const digest = await crypto.subtle?.digest("SHA-256", bytes);
  if (length < size || (digest && btoa(String.fromCharCode(...new Uint8Array(digest))) !== sha256)) {
    throw new LoadError("damaged", name, [name]);
  }
  return bytes;
}

const download = async (name, count, cache) => checkedBytes(name, await request(name, cache), count);

/** Settles as `promise` does, unless nothing at all moves for PATIENCE_MS. */
function unlessStalled(promise) {
  lastProgress = performance.now();
  return new Promise((resolve, reject) => {
    const watch = setInterval(() => performance.now() - lastProgress > PATIENCE_MS && reject(new LoadError("stalled")), 1000);
    promise.then(resolve, reject).finally(() => clearInterval(watch));
  });
}

/** For Python: a file that is not needed to start, kept for offline use once it has come. */
py2048.fetchLate = async (name, count) => {
  const bytes = await unlessStalled(
    download(name, count).catch((error) => {
      if (error.cause !== "damaged") throw error;
      return download(name, count, "reload");
    }),
  );
  await source.keep(name, bytes);
  return bytes;
};
