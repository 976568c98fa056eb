// Keeps the open hold through a reload. It may be far too large for the shelf, so it goes in IndexedDB.

/** @import {CheckedDemo} from "./types.js" */

/**
 * @typedef {object} StoredHold
 * @property {string} fileName
 * @property {ArrayBuffer | null} bytes Null if only its survey is known.
 * @property {string[]} surveys Their jobs, oldest first.
 * @property {(CheckedDemo & {title: string})[]} dropped The demos that came from files.
 */

const VERSION = 1;
const STORE = "holds";
const KEY = "open";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} ask */
async function inStore(mode, ask) {
  const opening = indexedDB.open("tarstuff", VERSION);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await outcome(opening);
  try {
    const transaction = database.transaction(STORE, mode);
    const request = ask(transaction.objectStore(STORE));
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    return request.result;
  } finally {
    database.close();
  }
}

/** @returns {Promise<StoredHold | undefined>} */
export const storedHold = () => inStore("readonly", (store) => store.get(KEY)).catch(() => undefined);

/** Gives false if storage is full or forbidden. @param {StoredHold} hold */
export const storeHold = (hold) =>
  inStore("readwrite", (store) => store.put(hold, KEY)).then(
    () => true,
    () => false,
  );
