// Starts MicroPython on game/quick_start, which plays until Pyodide is up. After any failure the page waits for Pyodide.

import { Attempt } from "./attempt.js";
import { addressOf, build, byId, root } from "./build-info.js";
import { checkedBytes, compiled, fetched } from "./download.js";
import { answerWith, setPendingAction, takeUnanswered } from "./early-input.js";
import { fillWords, spoken } from "./language.js";
import { fetchCatalogue } from "./late.js";
import { isControlled } from "./offline.js";
import { nextFrame } from "./pacing.js";
import { facesOnShow } from "./picture.js";
import { keepSpares } from "./spares.js";

/** @typedef {{ answer(event: Event): void, finish_drawing(): void, journal(): string }} EarlyPage */
/** @typedef {Record<string, string | object>} Words */

const PREFIX = `${build.identity.storage}:`;
const PATIENCE_SECONDS = 3;
const SPARE_DELAY_MS = 800;
const UNSEEN_AFTER_MS = 250;
const attempt = new Attempt(PATIENCE_SECONDS);
/** @type {EarlyPage | null | undefined} */
let earlyPage;
/** @type {Record<string, string> | undefined} */
let withoutSpare;
let isTaken = false;

/** @param {number} bytes */
function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * Storage may be blocked, or full. Pyodide still gets the journal from memory, and will say that nothing is saved.
 * @template T
 * @param {(storage: Storage) => T} action
 */
function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} name */
const text = (name) => withStorage((storage) => storage.getItem(PREFIX + name)) ?? "";

function keepSpare() {
  if (withoutSpare && !attempt.signal.aborted) keepSpares(withoutSpare);
  withoutSpare = undefined;
}

function stop() {
  answerWith(undefined);
  for (const id of ["undo", "redo", "new-game"]) byId(id).toggleAttribute("disabled", true);
}

/**
 * What game/quick_start asks of the page. Large numbers cross as text, or MicroPython would cut them to 32 bits.
 * @param {Words} words
 */
function host(words) {
  const keys = withStorage(Object.keys) ?? [];
  // An embed that names a game goes its own way, so it and the main page do not carry on each other's journal.
  const isApart = root.hasAttribute("data-embed") && location.hash !== "#embed";
  const names = keys
    .filter((key) => key.startsWith(PREFIX))
    .map((key) => key.slice(PREFIX.length))
    .filter((name) => !name.startsWith("journal:") || /"link":"(?!#embed")[^"]*embed/.test(text(name)) === isApart);
  // A journal that is carried on gets a new name, as the tab that began it may still be writing to the old one.
  const carriedOn = names.filter((name) => name.startsWith("journal:")).map((name) => [name, text(name)]);
  const ownName = `journal:${randomHex(4)}`;
  addEventListener("storage", (event) => {
    if (/** @type {StorageEvent} */ (event).key === PREFIX + ownName) isTaken = !text(ownName);
  });
  /** @type {Intl.NumberFormat | undefined} */
  let numbers;
  return {
    names: names.join(" "),
    text,
    /** @param {string} journal */
    keep(journal) {
      if (!withoutSpare) setTimeout(keepSpare, SPARE_DELAY_MS);
      withoutSpare = { [ownName]: journal };
      isTaken = false;
      const isKept = withStorage((storage) => {
        storage.setItem(PREFIX + ownName, journal);
        for (const [name, then] of carriedOn.splice(0)) if (text(name) === then) storage.removeItem(PREFIX + name);
        return true;
      });
      return isKept ?? false;
    },
    now: String(Date.now()),
    today: () => new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10),
    chance: randomHex,
    fragment: () => location.hash,
    forgetLink: () => location.hash && history.replaceState(null, "", location.href.split("#")[0]),
    language: spoken,
    words: JSON.stringify(words),
    /** @param {string} digits */
    number(digits) {
      numbers ??= new Intl.NumberFormat(spoken, { numberingSystem: "latn" });
      return numbers.format(BigInt(digits));
    },
    plural: (/** @type {string} */ count) => new Intl.PluralRules(spoken).select(Number(count)),
    day: (/** @type {string} */ day) =>
      new Date(`${day}T12:00`).toLocaleDateString(spoken, { dateStyle: "medium", numberingSystem: "latn" }),
    facesOnShow,
    takeUnanswered,
    setPendingAction,
    stop,
  };
}

/**
 * Nothing is put in the offline copy unchecked.
 * @param {string} name
 * @param {Response} response
 */
async function whole(name, response) {
  return isControlled() ? new Uint8Array(await response.arrayBuffer()) : checkedBytes(name, response, attempt);
}

/**
 * The browser compiles it as it streams in, while its loader sets itself up.
 * @param {Promise<unknown>} screen
 */
async function microPython(screen) {
  const response = fetched("micropython.wasm", attempt);
  const checked = response.then((wasm) => (isControlled() ? null : whole("micropython.wasm", wasm.clone())));
  const engine = Promise.all([compiled(response), checked]);
  /** @type {(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void) => unknown} */
  const instantiateWasm = (imports, done) =>
    engine.then(async ([module]) => done(await WebAssembly.instantiate(module, imports))).catch(() => {});
  const loading = Promise.all([import(addressOf("micropython.js")), screen]).then(([{ loadMicroPython }]) => {
    return loadMicroPython({ instantiateWasm });
  });
  return (await Promise.all([loading, engine]))[0];
}

/**
 * The pack is a line of JSON with the quick start's English words, and then its bytecode.
 * @param {Promise<unknown>} screen
 */
async function wordsAndCode(screen) {
  const [pack, catalogue] = await Promise.all([
    fetched("quick-start.pack", attempt).then((response) => whole("quick-start.pack", response)),
    fetchCatalogue(spoken).catch(() => "{}"),
    screen,
  ]);
  const end = pack.indexOf(10);
  const [english, translated] = [
    JSON.parse(new TextDecoder().decode(pack.subarray(0, end))),
    JSON.parse(catalogue ?? ""),
  ];
  /** @type {Words} */
  const words = Object.fromEntries(Object.keys(english).map((key) => [key, translated[key] || english[key]]));
  fillWords((key) => words[key]);
  return { words, bytecode: pack.subarray(end + 1) };
}

/** @param {Promise<unknown>} screen */
async function load(screen) {
  const [python, { words, bytecode }] = await Promise.all([microPython(screen), wordsAndCode(screen)]);
  if (attempt.signal.aborted) return;
  python.FS.writeFile("quick_start.mpy", bytecode);
  const begun = python.pyimport("quick_start").begin(host(words));
  if (!begun) return;
  earlyPage = begun;
  answerWith((event) => {
    try {
      // Becoming an embed, or ceasing to be one, changes the whole page.
      const embeds = root.hasAttribute("data-embed") || location.hash.includes("embed");
      if (event.type === "hashchange" && embeds) stop();
      else begun.answer(event);
    } catch (error) {
      stop();
      console.warn(error);
    }
  });
  setTimeout(() => attempt.signal.aborted || begun.finish_drawing(), UNSEEN_AFTER_MS);
  // One frame shows the board, and the next a move that was waiting for it.
  await nextFrame().then(nextFrame);
}

/**
 * Settles once the quick start plays, has failed, or has stood still for long; in the last case it may yet come.
 * The single file has Pyodide at hand, and does without.
 * @param {Promise<unknown>} screen The files are fetched at once, and run when this is there.
 */
export async function runQuickStart(screen) {
  if (build.edition === "file" || !globalThis.WebAssembly) return;
  const loading = load(screen).catch((error) => attempt.signal.aborted || console.warn(error));
  await attempt.unlessStalled(loading).catch(() => {});
}

/** Whether another tab has taken the journal out of storage since its last step. */
export const journalWasTaken = () => isTaken;

/** Ends the quick start, and gives its journal, if it has one. */
export function takeJournal() {
  attempt.abort();
  const journal = earlyPage?.journal() ?? "";
  earlyPage = undefined;
  return journal;
}
