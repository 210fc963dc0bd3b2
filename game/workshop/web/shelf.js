// localStorage or sessionStorage under the game's prefix. Either may be blocked or full, and then nothing is kept.

import { info } from "./workshop-info.js";

const PREFIX = `${info.identity.storage}:`;

/** @param {"localStorage" | "sessionStorage"} kind */
export function shelf(kind) {
  /**
   * @template T
   * @param {(storage: Storage) => T} action
   */
  function tried(action) {
    try {
      return action(window[kind]);
    } catch {
      return undefined;
    }
  }
  const keys = () => tried(Object.keys) ?? [];
  return {
    get: (/** @type {string} */ key) => tried((storage) => storage.getItem(PREFIX + key)) ?? undefined,
    set(/** @type {string} */ key, /** @type {string} */ text) {
      tried((storage) => storage.setItem(PREFIX + key, text));
      return tried((storage) => storage.getItem(PREFIX + key)) === text;
    },
    remove: (/** @type {string} */ key) => tried((storage) => storage.removeItem(PREFIX + key)),
    names: () => keys().flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : [])),
  };
}
