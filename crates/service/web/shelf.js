// What the browser keeps: this tab's puzzle, the rooms that were changed in any tab, and drawers of smaller things.

/** Version 1 had no number, and kept a hold's assumptions as `notes` beside the text. */
const VERSION = 2;

/** @typedef {"localStorage" | "sessionStorage"} Store */
/** @typedef {{id: string, text: string}} Kept */

/** @param {Store} store @param {string} key */
export function recall(store, key) {
  try {
    return JSON.parse(window[store].getItem(`tarstuff.${key}`) ?? "null");
  } catch {
    return null;
  }
}

/** Gives false if storage is full or forbidden. @param {Store} store @param {string} key @param {unknown} value */
export function remember(store, key, value) {
  try {
    window[store].setItem(`tarstuff.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

export const newId = () => Math.random().toString(36).slice(2);

/**
 * Nothing tells whether such a room was edited after its notes were made, so they become plain comments.
 * @param {{id?: string, text: string, notes?: string[]}} old
 * @returns {Kept}
 */
function fromVersion1({ id = newId(), text, notes = [] }) {
  const lines = notes.length > 0 ? ["As read from its hold, before any edit:", ...notes] : [];
  return { id, text: lines.map((line) => `; ${line.replaceAll("\n", " ")}\n`).join("") + text };
}

/** A later version has another key, so neither overwrites the other. @param {string} name */
const keyOf = (name) => `${name}.${VERSION}`;

/** Latest first. @returns {Kept[]} */
export function keptRooms() {
  const kept = recall("localStorage", keyOf("rooms"));
  if (Array.isArray(kept)) return kept;
  const old = recall("localStorage", "painted");
  return Array.isArray(old) ? old.filter((it) => typeof it?.text === "string").map(fromVersion1) : [];
}

/** @param {Kept} latest */
export function keep(latest) {
  const others = keptRooms().filter(({ id, text }) => id !== latest.id && text !== latest.text);
  return remember("localStorage", keyOf("rooms"), [latest, ...others]);
}

/** @param {string} id */
export function discard(id) {
  const others = keptRooms().filter((room) => room.id !== id);
  remember("localStorage", keyOf("rooms"), others);
}

/** This tab's puzzle, and its kept text as this tab last saw it. @returns {(Kept & {kept?: string}) | undefined} */
export function currentRoom() {
  const old = recall("sessionStorage", "current");
  return recall("sessionStorage", keyOf("current")) ?? (old ? fromVersion1(old) : undefined);
}

/** @param {Kept & {kept?: string}} room */
export const setCurrentRoom = (room) => remember("sessionStorage", keyOf("current"), room);

/**
 * The latest few values of one sort, each under its key.
 * @template T
 */
export class Drawer {
  #name;
  #most;

  /** @param {string} name @param {number} most */
  constructor(name, most) {
    this.#name = keyOf(name);
    this.#most = most;
  }

  /** @returns {[string, T][]} */
  #entries() {
    const entries = recall("localStorage", this.#name);
    return Array.isArray(entries) ? entries : [];
  }

  /** @param {string} key */
  get(key) {
    return this.#entries().find(([own]) => own === key)?.[1];
  }

  /** Without a value, the key is forgotten. Gives false if it cannot be kept. @param {string} key @param {T} [value] */
  set(key, value) {
    const entries = this.#entries().filter(([own]) => own !== key);
    if (value !== undefined) entries.unshift([key, value]);
    return remember("localStorage", this.#name, entries.slice(0, this.#most));
  }
}
