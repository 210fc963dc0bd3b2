// Holds a spare copy of each open game in IndexedDB, for game/app/play/spares.py. Any failure only means that there is none.
//
// It is here so that the copies are read while Pyodide loads, and are at hand when the game starts.

import { build } from "./build-info.js";
import { sleep } from "./pacing.js";

const STORE = "spares";
const READING_MS = 3000;

/** @type {Promise<IDBDatabase> | undefined} */
let connection;
/** @type {string[]} */
let found = [];

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answered(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function connect() {
  const request = indexedDB.open(`${build.identity.storage}-spares`, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await answered(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * iOS closes a connection in the background, so a failure is tried again on a new one.
 * @param {IDBTransactionMode} mode
 * @param {(store: IDBObjectStore) => Promise<unknown>} action
 */
async function withStore(mode, action) {
  for (let tries = 0; tries < 2; tries++) {
    try {
      connection ??= connect();
      return await action((await connection).transaction(STORE, mode, { durability: "strict" }).objectStore(STORE));
    } catch {
      connection?.then((database) => database.close()).catch(() => {});
      connection = undefined;
    }
  }
}

/**
 * Pyodide may be long in coming, and another tab may meanwhile put a game away, or delete it.
 * @param {StorageEvent} event
 */
function forgetIfClosed({ key, newValue }) {
  const [storage, kind, id] = key?.split(":") ?? [];
  if (storage !== build.identity.storage || kind !== "game" || newValue !== null) return;
  found = found.filter((text) => !String(text).includes(`"id":"${id}"`));
}

export function readSpares() {
  addEventListener("storage", forgetIfClosed);
  const reading = withStore("readonly", async (store) => {
    found = await answered(store.getAll());
  });
  return Promise.race([reading, sleep(READING_MS)]);
}

export const takeSpares = () => found.splice(0).filter((text) => typeof text === "string");

/**
 * @param {Record<string, string>} changed By the id of its game, or the name of a journal.
 * @param {string} [open] The ids of all open games. If given, every other copy is dropped.
 */
export function keepSpares(changed, open) {
  withStore("readwrite", async (store) => {
    for (const [id, text] of Object.entries(changed)) store.put(text, id);
    if (open === undefined) return;
    for (const id of await answered(store.getAllKeys())) if (!open.split(" ").includes(String(id))) store.delete(id);
  });
}
