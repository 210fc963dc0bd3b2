// The single-file edition carries its files as gzipped blocks of base64 in the page itself.

import { LoadError } from "./attempt.js";
import { build } from "./build-info.js";

/** A download that broke off still opens, but lacks the mark that follows the last block. */
export function checkWhole() {
  if (!document.getElementById("end-of-files")) throw new LoadError("cut_off");
}

/** @param {string} name */
export async function embeddedCopy(name) {
  try {
    const block = document.querySelector(`script[data-file="${name}"]`);
    const packed = await fetch(`data:application/gzip;base64,${block?.textContent}`);
    const body = packed.body?.pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": build.files[name].type } });
  } catch {
    throw new LoadError("damaged", name);
  }
}
