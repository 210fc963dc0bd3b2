// Where a bot runs: a worker inside a sandboxed frame. The frame has an opaque origin, so neither can reach the page's
// storage, and a policy that allows no request, which the worker inherits. The page itself keeps its network.

import { dataAddress } from "./interpreter.js";
import { keptFile } from "./kept-files.js";
import { info } from "./workshop-info.js";

const POLICY = "default-src 'none'; worker-src data:; script-src data: 'unsafe-inline' 'wasm-unsafe-eval'";

/**
 * @param {import("./interpreter.js").Files} files
 * @param {(message: string) => void} hear
 */
export function openSandbox(files, hear) {
  const { port1: port, port2: framePort } = new MessageChannel();
  const frame = Object.assign(document.createElement("iframe"), { hidden: true });
  frame.setAttribute("sandbox", "allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${info.relay}</script>`;
  frame.onload = () => {
    const script = dataAddress(files, "worker.mjs");
    const start = { script, files, lock: info.lock, maxTouchPoints: navigator.maxTouchPoints };
    frame.contentWindow?.postMessage(start, "*", [framePort]);
  };
  port.onmessage = ({ data }) => hear(data);
  document.body.append(frame);
  let hasCoach = false;
  return {
    /** @param {string} request */
    send: (request) => port.postMessage(request),
    /** Whether the coach's files could be had. */
    async addCoach() {
      try {
        for (const name of hasCoach ? [] : info.coach) {
          port.postMessage({ path: `/game/coach/${name}`, bytes: await keptFile(name) });
        }
        hasCoach = true;
      } catch {}
      return hasCoach;
    },
    close() {
      port.onmessage = null;
      port.close();
      frame.remove();
    },
  };
}
