// Ways in and out: opening, dropping and pasting files and text, and saving them.

import { checkSize, get, request } from "./client.js";
import { desk, Unreadable } from "./desk.js";
import { attempt, causeOf, download, FileError, find, messageOf, once } from "./dom.js";
import { mend, resume } from "./editor.js";
import { chooseExample, chooseFrom, chooseNew, contentsOf } from "./gallery.js";
import { isTyping } from "./gestures.js";
import { hold } from "./hold.js";
import { goTo } from "./pages.js";
import { openDemo } from "./room.js";
import { linkedText } from "./share.js";
import { openCertificate } from "./solve.js";

/** How a hold begins: gzip, or zlib with every bit inverted. */
const HOLD_MARKS = [0x1f, 0x87];

/** Puts text on the desk, or else in the Text dialog with its fault. Gives whether the desk took it. @param {string} name @param {string} text */
export async function openText(name, text) {
  try {
    await desk.load(text);
    goTo("bench");
    return true;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    mend(text, causeOf(new FileError(name, `cannot be read: ${messageOf(error)}`)));
    return false;
  }
}

/** @param {string} name @param {Blob} file */
async function openPuzzles(name, file) {
  const contents = await contentsOf(file);
  const [only, second] = contents.puzzles;
  if (!only || second) return void chooseFrom(name, contents);
  const text = await file.text();
  if (only.puzzle) {
    // Its own text has its comments, but only the server can read other encodings and JSON.
    await desk.load(text).catch(() => desk.load(only.with_origin ?? only.puzzle ?? ""));
    goTo("bench");
    return true;
  }
  const isText = !/[\0\uFFFD]/.test(text);
  if (!isText) throw new FileError(name, `cannot be read: ${only.error}`);
  return openText(name, text);
}

/** @param {File} file */
const isDemo = ({ name }) => /\.demo$/i.test(name);

/** @param {File} file */
async function open(file) {
  const { name } = file;
  checkSize(name, file.size);
  const start = file.slice(0, 4096);
  const [firstByte] = new Uint8Array(await start.arrayBuffer());
  if (isDemo(file)) {
    await openDemo(name, file);
  } else if (/\.hold$/i.test(name) || HOLD_MARKS.includes(firstByte)) {
    await hold.open(name, file);
    goTo("hold");
  } else if (/\.json$/i.test(name) || /^\s*\{[^]*"format"/.test(await start.text())) {
    await openCertificate(file);
  } else {
    await openPuzzles(name, file);
  }
}

/** A demo needs its hold, so demos come last. @param {Iterable<File> | null | undefined} list */
async function openAll(list) {
  const files = [...(list ?? [])];
  for (const file of [...files.filter((it) => !isDemo(it)), ...files.filter(isDemo)]) {
    await attempt(() => open(file));
  }
}

/** Opens the files that the server was started with. */
export async function openGiven() {
  /** @type {{names: string[]}} */
  const { names } = await get("given");
  const files = [];
  for (const [index, name] of names.entries()) {
    const response = await request(`api/v1/given/${index}`);
    files.push(new File([await response.blob()], name));
  }
  await openAll(files);
}

/** @param {string} pasted */
async function paste(pasted) {
  const linked = await linkedText(pasted);
  if (linked !== null) return openText("The link", linked);
  const file = new File([pasted], "The text");
  const before = desk.draft;
  await open(file);
  // Unlike a file, it may be nowhere else.
  if (desk.draft !== before) desk.keep();
}

const picker = find("input", "file");
find("button", "new").onclick = () => attempt(() => chooseNew(resume));
find("button", "examples").onclick = once(chooseExample);
find("button", "download").onclick = () => download(desk.draft.name, ".room", desk.text);
find("button", "open").onclick = find("button", "open-a-hold").onclick = () => picker.click();
picker.onchange = () => openAll(picker.files).then(() => (picker.value = ""));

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
  void openAll(event.dataTransfer?.files);
};

document.onpaste = (event) => {
  const pasted = event.clipboardData?.getData("text");
  if (pasted && !isTyping(event)) void attempt(() => paste(pasted));
};
