// Input before Pyodide is up. The quick start answers it if it can; only Python knows what a key or a swipe means.

import { byId, root } from "./build-info.js";

const EVENTS = ["keydown", "pointerdown", "pointerup", "pointercancel", "click", "hashchange"];
const EVENTS_KEPT = 20;

const listening = new AbortController();
/** @type {((event: Event) => void) | undefined} */
let answer;
/** @type {Event[]} The latest of those that nothing answered. Python plays one move of them, at most. */
let unanswered = [];
/** @type {Event | undefined} A swipe that began under one interpreter may end under the next. */
let unfinished;
/** The one thing that waits for Pyodide: an intent, or the id of a button. */
let pending = "";

/** @param {string} name Empty for none. */
export function setPendingAction(name) {
  if (name === pending) return;
  pending = name;
  for (const button of byId("screen").querySelectorAll("[aria-busy]")) button.removeAttribute("aria-busy");
  // What has no button on the main screen is in the menu.
  if (pending) (byId("screen").querySelector(`#${pending}`) ?? byId("open-menu")).setAttribute("aria-busy", "true");
  root.toggleAttribute("data-action-pending", Boolean(pending));
}

/** @param {Event} event */
function hear(event) {
  const { type, target } = event;
  if (answer) answer(event);
  else if (type === "hashchange") unanswered = [];
  else {
    unanswered = [...unanswered, event].slice(-EVENTS_KEPT);
    // This may begin a move, which cancels the pending action.
    if (type === "keydown" || type === "pointerdown") setPendingAction("");
  }
  if (type.startsWith("pointer")) unfinished = type === "pointerdown" ? event : undefined;
  const button = type === "click" && target instanceof Element && target.closest("[data-can-wait]");
  if (button && !event.defaultPrevented) setPendingAction(button.id);
}

export function listenEarly() {
  for (const type of EVENTS) addEventListener(type, hear, { signal: listening.signal, capture: true });
}

/** @param {typeof answer} answerer None, once the quick start can play no further. */
export function answerWith(answerer) {
  answer = answerer;
  unanswered = [];
  root.toggleAttribute("data-playable", Boolean(answer));
  if (unfinished) answer?.(unfinished);
}

export const takeUnanswered = () => unanswered.splice(0);

export function takePendingAction() {
  const taken = pending;
  setPendingAction("");
  return taken;
}

/** Gives the press of a finger that is still down. */
export function stopListening() {
  listening.abort();
  return unfinished;
}
