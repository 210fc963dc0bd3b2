// Holds input until Python is up. Only Python knows what an event means, so the events themselves are kept.

const MOST_EVENTS = 200;
/** @type {Event[]} */
const events = [];
const listening = new AbortController();

/** @param {Event} event */
function keep(event) {
  const isHeldKey = event instanceof KeyboardEvent && event.repeat;
  if (!isHeldKey && events.length < MOST_EVENTS) events.push(event);
}

export function keepEarlyEvents() {
  for (const type of ["keydown", "pointerdown", "pointerup", "pointercancel", "click"]) {
    addEventListener(type, keep, { signal: listening.signal });
  }
}

export function takeEarlyEvents() {
  listening.abort();
  return events.splice(0);
}
