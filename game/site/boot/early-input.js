// Passes input to the opening, and holds for Pyodide what that cannot answer. Only Python knows what an event means.

export const BUTTONS = ".tools button, .actions button, #pad button";
const MOST_EVENTS = 200;

/** @type {Event[]} */
const waiting = [];
/** @type {Event[]} A swipe that the opening saw begin may end under Pyodide. */
let unfinished = [];
/** @type {((event: Event) => boolean) | undefined} */
let answer;
const listening = new AbortController();

/**
 * @param {Event} event
 * @param {string} selector
 */
export const near = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @param {Element | null} button */
export const showWaiting = (button) => button?.matches(":enabled") && button.toggleAttribute("data-queued", true);

/** @param {Event} event */
function hear(event) {
  // Autofill sends key events that name no key.
  if (event.type === "keydown" && !(event instanceof KeyboardEvent)) return;
  // Once anything waits, all that follows waits behind it.
  if (!waiting.length && answer?.(event)) {
    if (event.type.startsWith("pointer")) unfinished = event.type === "pointerdown" ? [event] : [];
    return;
  }
  const isHeldKey = event instanceof KeyboardEvent && event.repeat;
  if (isHeldKey || waiting.length >= MOST_EVENTS) return;
  waiting.push(event);
  if (event.type === "click") showWaiting(near(event, BUTTONS));
}

export function keepEarlyEvents() {
  for (const type of ["keydown", "pointerdown", "pointerup", "pointercancel", "click"]) {
    addEventListener(type, hear, { signal: listening.signal });
  }
}

/** @param {(event: Event) => boolean} answerer Tells whether it has dealt with the event. */
export function answerEarlyEvents(answerer) {
  answer = answerer;
  stopShowingWaiting();
  for (const event of waiting.splice(0)) hear(event);
}

export function takeEarlyEvents() {
  listening.abort();
  answer = undefined;
  stopShowingWaiting();
  return [...unfinished.splice(0), ...waiting.splice(0)];
}

function stopShowingWaiting() {
  for (const button of document.querySelectorAll("[data-queued]")) button.removeAttribute("data-queued");
}
