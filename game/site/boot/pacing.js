// Python starts on the thread that also answers the player, so its start is cut into short tasks.

const LULL_MS = 350;
const LONGEST_WAIT_MS = 1500;
const FRAME_WAIT_MS = 150;
let lastInput = -Infinity;
/** @type {((value?: unknown) => void)[]} */
const turns = [];
const channel = new MessageChannel();
channel.port1.onmessage = () => turns.shift()?.();

export function watchForLulls() {
  const note = () => {
    lastInput = performance.now();
  };
  for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, note, true);
}

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Lets input and painting through. A timer would do, but a tab in the background gets only one a second. */
export function nextTask() {
  channel.port2.postMessage(null);
  return new Promise((resolve) => turns.push(resolve));
}

/** Resolves once the next frame is drawn. A tab in the background draws none, so the wait is bounded. */
export function nextFrame() {
  return new Promise((resolve) => {
    setTimeout(resolve, document.hidden ? 0 : FRAME_WAIT_MS);
    requestAnimationFrame(() => setTimeout(resolve));
  });
}

/** @param {() => void} listener Hears of every step, as a slow device's start is not a stalled one. */
export const onStep = (listener) => channel.port1.addEventListener("message", listener);

/** Comes before a step that cannot be cut up. A player who never pauses does not put it off for ever. */
export async function lull() {
  const latest = performance.now() + LONGEST_WAIT_MS;
  await nextTask();
  while (performance.now() < Math.min(lastInput + LULL_MS, latest)) await sleep(LULL_MS / 7);
}

/**
 * @param {Iterable<string>} modules
 * @param {(name: string) => unknown} load
 */
export async function importInTurn(modules, load) {
  for (const name of modules) {
    await nextTask();
    load(name);
  }
}
