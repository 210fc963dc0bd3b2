// Starts MicroPython on game/opening, which answers moves until Pyodide is up. Any failure leaves the input waiting.

import { Attempt } from "./attempt.js";
import { checkedBytes, fetched, moduleAddress, request } from "./download.js";
import { answerEarlyEvents, BUTTONS, near, showWaiting } from "./early-input.js";
import { build, byId, root } from "./facts.js";
import { spoken } from "./language.js";
import { isControlled } from "./offline.js";
import { drawBoard, drawNumber, madeTile } from "./picture.js";

/** @typedef {{ answer(event: Event): boolean, journal(): string }} StandIn */

const PREFIX = `${build.identity.storage}:`;
const attempt = new Attempt();
/** @type {StandIn | null | undefined} */
let standIn;
/** @type {Intl.NumberFormat | undefined} */
let numbers;

/** @param {number} bytes */
function randomHex(bytes) {
  return Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, "0")).join(
    "",
  );
}

/** All of ours but the pages of long games. Empty where storage is blocked. */
function savedTexts() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX) && !key.startsWith(`${PREFIX}page:`));
    return Object.fromEntries(keys.map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)]));
  } catch {
    return {};
  }
}

/** @param {string} digits */
function grouped(digits) {
  if (digits.length < 4) return digits;
  numbers ??= new Intl.NumberFormat(spoken, { numberingSystem: "latn" });
  return numbers.format(BigInt(digits));
}

/** What game/opening asks of the page. Large numbers cross as text, or MicroPython would cut them to 32 bits. */
function host() {
  const [saved, now, name] = [savedTexts(), new Date(), `journal:${randomHex(4)}`];
  // A journal that is carried on gets a new name, as the tab that began it may still be writing to the old one.
  const carriedOn = Object.keys(saved).filter((key) => key.startsWith("journal:"));
  return {
    saved: JSON.stringify(saved),
    today: new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10),
    chance: randomHex(11),
    buttons: BUTTONS,
    location,
    byId,
    near,
    showWaiting,
    drawBoard,
    madeTile,
    drawNumber: (/** @type {string} */ id, /** @type {string} */ digits) => drawNumber(id, digits, grouped(digits)),
    now: () => Math.round(performance.now()),
    /** @param {string} text */
    keep(text) {
      try {
        localStorage.setItem(PREFIX + name, text);
        for (const old of carriedOn.splice(0)) {
          if (localStorage.getItem(PREFIX + old) === saved[old]) localStorage.removeItem(PREFIX + old);
        }
      } catch {
        // Pyodide still gets the journal from memory, and will say that nothing is saved.
      }
    },
  };
}

/**
 * A first visit has no offline copy, and looking for one would put the request behind the first layout.
 * @param {string} name
 */
async function download(name) {
  return checkedBytes(name, await (isControlled() ? request : fetched)(name, attempt), attempt);
}

/** @param {Promise<unknown>} screen */
async function load(screen) {
  const [{ loadMicroPython }, wasmBinary, archive] = await Promise.all([
    download("micropython.mjs").then((script) => import(moduleAddress(script))),
    download("micropython.wasm"),
    download("opening.txt"),
    screen,
  ]);
  const python = await loadMicroPython({ wasmBinary });
  if (attempt.signal.aborted) return;
  for (const [path, source] of Object.entries(JSON.parse(new TextDecoder().decode(archive)))) {
    python.FS.mkdirTree(`/lib/${path.slice(0, path.lastIndexOf("/") + 1)}`);
    python.FS.writeFile(`/lib/${path}`, new TextEncoder().encode(source));
  }
  const begun = python.pyimport("game.opening.stand_in").begin(host());
  if (!begun) return;
  standIn = begun;
  root.toggleAttribute("data-playable", true);
  answerEarlyEvents((event) => begun.answer(event));
}

/**
 * Its files are fetched at once, and run when the screen is there. The single file has Pyodide at hand, and does without.
 * @param {Promise<unknown>} screen
 */
export async function startOpening(screen) {
  if (build.edition === "file" || !globalThis.WebAssembly) return;
  await load(screen).catch((error) => attempt.signal.aborted || console.warn(error));
}

/** Ends the opening, and gives its journal, if it has one. */
export function takeJournal() {
  attempt.abort();
  const journal = standIn?.journal() ?? "";
  standIn = undefined;
  // Pyodide counts the beats of these animations from its own start.
  for (const element of document.querySelectorAll("[data-beat]")) element.removeAttribute("data-beat");
  return journal;
}
