// What the browser keeps: this tab's puzzle, and the latest ones that were painted in any tab.

const MOST_KEPT = 30;

/** @typedef {"localStorage" | "sessionStorage"} Store */
/** @typedef {{id: string, text: string, notes: string[]}} Kept */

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

/** Latest first. @returns {Kept[]} */
export function painted() {
  const kept = recall("localStorage", "painted");
  return Array.isArray(kept) ? kept.filter((it) => typeof it?.text === "string") : [];
}

/** Each opening of a puzzle has an id of its own, so two tabs never overwrite each other. @param {Kept} latest */
export function keep(latest) {
  const others = painted().filter(({ id, text }) => id !== latest.id && text !== latest.text);
  return remember("localStorage", "painted", [latest, ...others].slice(0, MOST_KEPT));
}
