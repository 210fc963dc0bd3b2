// Keeps the browser's own gestures from taking a swipe. It must work before Python is up, and never wait for it.

import { byId, root } from "./build-info.js";

const EDGE_PIXELS = 20;
let pageScrolls = false;

/**
 * Whether one finger began on the main screen, outside all of `exceptions`.
 * @param {TouchEvent} event
 * @param {string} exceptions
 */
function couldBeSwipe({ cancelable, touches, target }, exceptions) {
  if (!cancelable || touches.length !== 1 || !(target instanceof Element)) return false;
  // Where the page does not fit, only the board swipes, and the rest scrolls.
  return !target.closest(exceptions) && (!pageScrolls || target.closest("#board") !== null);
}

/**
 * iOS takes a swipe from the screen's edge for Back, whatever touch-action says.
 * @param {TouchEvent} event
 */
function stopBackSwipe(event) {
  if (!couldBeSwipe(event, "dialog, button, a, input, select, textarea, label, summary, #alert")) return;
  const { clientX } = event.touches[0];
  if (Math.min(clientX, innerWidth - clientX) < EDGE_PIXELS) event.preventDefault();
}

/**
 * Even where touch-action stops scrolling, Chrome starts an unseen fling, and spends the next tap on ending it.
 * @param {TouchEvent} event
 */
function stopFling(event) {
  if (couldBeSwipe(event, "dialog, input, #alert")) event.preventDefault();
}

export function guardSwipes() {
  addEventListener("touchstart", stopBackSwipe, { passive: false });
  addEventListener("touchmove", stopFling, { passive: false });
  const sizes = new ResizeObserver(() => {
    pageScrolls = root.scrollHeight > root.clientHeight + 1 || root.scrollWidth > root.clientWidth + 1;
    root.toggleAttribute("data-scrolls", pageScrolls);
  });
  for (const element of [root, byId("screen"), ...byId("screen").children]) sizes.observe(element);
}
