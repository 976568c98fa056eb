// Builds the page from elements and text nodes only, so that nobody's words can become markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {NoInfer<Partial<HTMLElementTagNameMap[T]>>} properties
 * @param {Child[]} children
 * @returns {NoInfer<HTMLElementTagNameMap[T]>}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, ...children);
  return element;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => (child ? [child] : [])));
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {string} id
 */
export function find(tag, id) {
  const element = document.getElementById(id);
  if (element?.localName !== tag) throw new Error(`the page has no ${tag} called ${id}`);
  return /** @type {HTMLElementTagNameMap[T]} */ (element);
}

/** Its message begins with the name of a file, which must keep its case. */
export class FileError extends Error {
  /** @param {string} name @param {string} rest */
  constructor(name, rest) {
    super(`${name} ${rest}`);
  }
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {unknown} error */
export const causeOf = (error) =>
  error instanceof FileError ? withStop(error.message) : sentence(messageOf(error));

/** The server's words name flags of the terminal. These are their controls on this page. */
const CONTROLS = [
  ["--omit-unknown", "“Leave out what is unknown”"],
  ["--mastered", "“Hold mastered”"],
  ["--level-complete", "“Level complete”"],
  ["--max-turns", "“Most turns”"],
  ["--start", "the Player brush"],
];

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text */
const withStop = (text) => text + (/[.?!]$/.test(text) ? "" : ".");

/** @param {string} text */
export const sentence = (text) =>
  withStop(capital(CONTROLS.reduce((said, [flag, control]) => said.replaceAll(flag, control), text)));

/** @param {number} number @param {string} one */
export const count = (number, one, many = `${one}s`) => `${number} ${number === 1 ? one : many}`;

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let toastTimer = 0;

/** Shows a passing message. @param {string} text */
export function toast(text, isBad = false) {
  const element = find("div", "toast");
  // Everything outside a modal dialog lies under its backdrop.
  (document.querySelector("dialog[open]") ?? document.body).append(element);
  Object.assign(element, { textContent: text, hidden: false }).classList.toggle("bad", isBad);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (element.hidden = true), isBad ? 9000 : 3500);
}

/** Runs what the user asked for, and says why if it fails. @param {() => unknown} action */
export async function attempt(action) {
  try {
    await action();
  } catch (error) {
    toast(causeOf(error), true);
  }
}

/** @param {string} label @param {() => unknown} action */
export const button = (label, action, className = "") =>
  make("button", { className, onclick: once(action) }, label);

/** A button whose label needs more words for someone who cannot see beside it. @param {string} label @param {string} subject @param {() => unknown} action */
export const buttonFor = (label, subject, action) =>
  Object.assign(button(label, action), { ariaLabel: `${label}: ${subject}` });

/** Makes an action deaf while it runs, as to the second half of a double click. @param {() => unknown} action */
export function once(action) {
  let isRunning = false;
  return async () => {
    if (isRunning) return;
    isRunning = true;
    await attempt(action);
    isRunning = false;
  };
}

/** @param {string} text */
export const paragraph = (text, className = "") => make("p", { className }, text);

/** A verdict, in the colour of its tone. @param {string} tone @param {string} title @param {Child[]} more */
export const card = (tone, title, ...more) =>
  make("div", { className: `card ${tone}` }, make("h2", {}, title), ...more);

/** @param {unknown} error */
export const failure = (error) => card("error", "That did not work", paragraph(causeOf(error)));

/** @param {string} value @param {string} label */
export const option = (value, label = value) => make("option", { value }, label);

/** @param {Child[]} children */
export const buttons = (...children) => make("div", { className: "buttons" }, ...children);

/** Numbers under their names. @param {[string, string | number | null][]} pairs */
export const figures = (pairs) =>
  make(
    "dl",
    { className: "figures" },
    ...pairs.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, `${value ?? "–"}`))),
  );

/** @param {string} steps */
export const notation = (steps) =>
  make(
    "p",
    { className: "steps", tabIndex: 0 },
    steps.length > 20_000 ? `${steps.slice(0, 20_000)}…` : steps,
  );

/** Saves a file, under a name that every file system takes. @param {string} name @param {string} ending @param {BlobPart} content */
export function download(name, ending, content) {
  const stem =
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-")
      .slice(0, 60) ?? "puzzle";
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: stem + ending }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
