// Ways in and out: opening, dropping and pasting files and text, and saving them.

import { desk } from "./desk.js";
import { attempt, causeOf, download, find } from "./dom.js";
import { chooseExample, chooseFrom, chooseNew, contentsOf } from "./gallery.js";
import { openCertificate } from "./solve.js";

/** @param {string} name @param {Blob} file */
async function open(name, file) {
  const start = await file.slice(0, 4096).text();
  if (/\.json$/i.test(name) || /^\s*\{[^]*"format"/.test(start)) return openCertificate(file);
  const contents = await contentsOf(file);
  const [only, second] = contents.puzzles;
  if (!only || second || (contents.is_hold && (only.puzzle || only.name)))
    return chooseFrom(name, file, contents);
  if (only.puzzle) {
    await desk.load(only.puzzle);
  } else {
    // A room that is no puzzle yet can still be painted on.
    const text = contents.is_hold ? "" : await file.text();
    await desk.load(text).catch(() => Promise.reject(new Error(`${name} cannot be read: ${only.error}`)));
  }
  location.hash = "";
}

/** @param {string} text */
const openText = (text) => open("The text", new Blob([text]));

/** @param {File | undefined} file */
const openFile = (file) => attempt(() => file && open(file.name, file));

const picker = find("input", "file");
find("button", "new").onclick = () => attempt(chooseNew);
find("button", "examples").onclick = () => attempt(chooseExample);
find("button", "download").onclick = () => download(desk.draft.name, ".room", desk.text);
find("button", "open").onclick = () => picker.click();
picker.onchange = () => openFile(picker.files?.[0]).then(() => (picker.value = ""));

const [dialog, text, problem] = [
  find("dialog", "text-dialog"),
  find("textarea", "text"),
  find("p", "text-problem"),
];
let offered = "";
find("button", "as-text").onclick = () => {
  // Text that was typed and not used is still there, as long as the puzzle is the same.
  if (offered !== desk.text) [text.value, offered, problem.hidden] = [desk.text, desk.text, true];
  dialog.showModal();
};
find("button", "text-use").onclick = async () => {
  try {
    await openText(text.value);
    dialog.close();
  } catch (error) {
    [problem.textContent, problem.hidden] = [causeOf(error), false];
  }
};

const drop = find("div", "drop");
const hasFiles = (/** @type {DragEvent} */ event) => event.dataTransfer?.types.includes("Files");
document.ondragover = (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  drop.hidden = false;
};
drop.ondragleave = () => (drop.hidden = true);
document.ondrop = (event) => {
  drop.hidden = true;
  if (!hasFiles(event)) return;
  event.preventDefault();
  void openFile(event.dataTransfer?.files[0]);
};

/** Whether a key or a paste is meant for a field or a dialog, and not for the puzzle. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  Boolean(target.closest("dialog, textarea, input:not([type=checkbox], [type=range])"));

document.onpaste = (event) => {
  const pasted = event.clipboardData?.getData("text");
  if (pasted && !isTyping(event)) void attempt(() => openText(pasted));
};
