// The script of the sandbox's frame. It starts the worker, and lets through only short texts, and only so many.

const LONGEST = 400_000;
const AT_ONCE = 500;
const EACH_SECOND = 50;

addEventListener("message", ({ source, data: { script, ...start }, ports: [page] }) => {
  if (source !== parent) return;
  const worker = new Worker(script, { type: "module" });
  let [allowed, countedAt] = [AT_ONCE, performance.now()];

  /** @param {string} why */
  function stop(why) {
    worker.onmessage = null;
    worker.terminate();
    page.postMessage(JSON.stringify({ stopped: why }));
  }

  worker.onmessage = ({ data }) => {
    const now = performance.now();
    allowed = Math.min(allowed + ((now - countedAt) / 1000) * EACH_SECOND, AT_ONCE) - 1;
    countedAt = now;
    if (allowed >= 0 && typeof data === "string" && data.length <= LONGEST) page.postMessage(data);
    else stop("flooded");
  };
  worker.onerror = (event) => {
    event.preventDefault();
    stop("crashed");
  };
  page.onmessage = ({ data }) => {
    allowed += 1; // for its answer
    worker.postMessage(data);
  };
  // Removing the frame ends the worker. A page that the browser keeps for its Back button keeps the worker too.
  window.addEventListener("pagehide", ({ persisted }) => persisted || worker.terminate());
  worker.postMessage(start);
});
