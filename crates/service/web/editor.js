// The Text dialog. What is typed there is kept from the first letter, whether or not it can be read.

import { desk, faultOf, read, Unreadable } from "./desk.js";
import { causeOf, find, once } from "./dom.js";
import { chooseFrom, contentsOf } from "./gallery.js";
import { goTo } from "./pages.js";
import { linkedText } from "./share.js";
import { Drawer } from "./shelf.js";
import { puzzleText } from "./writing.js";

/** @import {Draft} from "./draft.js" */
/** @import {Kept} from "./shelf.js" */

/** Text that differs in more is taken for another room, and the old one stays. */
const MOST_CHANGED_LINES = 1;

const dialog = find("dialog", "text-dialog");
const text = find("textarea", "text");
const numbers = find("pre", "line-numbers");
const problem = find("p", "text-problem");
const anyway = find("button", "text-anyway");
const reset = find("button", "text-reset");
const earlier = find("button", "text-earlier");

/** Text that was typed and not used, and the text that it was typed over. @type {Drawer<{typed: string, over: string}>} */
const unused = new Drawer("typing", 2);

const deskText = () => desk.draft.typed ?? desk.text;

function showNumbers() {
  numbers.textContent = text.value
    .split("\n")
    .map((_, at) => at + 1)
    .join("\n");
  numbers.scrollTop = text.scrollTop;
}

/** @param {string} content */
function open(content) {
  text.value = content;
  problem.hidden = anyway.hidden = true;
  earlier.hidden = !otherTyping();
  reset.hidden = content === deskText();
  if (!dialog.open) dialog.showModal();
  text.setSelectionRange(0, 0);
  text.scrollTo(0, 0);
  showNumbers();
}

const otherTyping = () =>
  [unused.get("latest"), unused.get("before")].find((it) => it && it.typed !== text.value);

/** Text that was typed over another puzzle is put by, and not typed over. */
function keepTyping() {
  const latest = unused.get("latest");
  if (latest && latest.over !== deskText()) unused.set("before", latest);
  unused.set("latest", { typed: text.value, over: deskText() });
}

/** Says what is wrong, and selects the symbol or the line that it names. @param {string} fault */
function showFault(fault) {
  problem.textContent = fault;
  problem.hidden = false;
  const [, line, column] = /line (\d+)(?:, column (\d+))?:/i.exec(fault)?.map(Number) ?? [];
  const lines = text.value.split("\n");
  if (!line || line > lines.length) return;
  const start = lines.slice(0, line - 1).reduce((sum, it) => sum + it.length + 1, 0);
  text.focus();
  if (column) text.setSelectionRange(start + column - 1, start + column);
  else text.setSelectionRange(start, start + lines[line - 1].length);
  text.scrollTop = ((line - 0.5) / lines.length) * text.scrollHeight - text.clientHeight / 2;
}

/** Offers text that the desk cannot take, to be mended. @param {string} content @param {string} fault */
export function mend(content, fault) {
  open(content);
  showFault(fault);
}

/** Goes on with a kept room, or else offers its text to be mended. @param {Kept} room @param {string} [kept] */
export async function resume(room, kept) {
  try {
    await desk.resume(room, kept);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    mend(room.text, causeOf(error));
  }
}

/** Whether it is kept in place of the desk's puzzle, and not beside it. @param {Draft} draft */
function isNewVersion(draft) {
  const oldLines = new Set(puzzleText(desk.draft).split("\n"));
  const changed = puzzleText(draft)
    .split("\n")
    .filter((line) => !oldLines.has(line));
  return draft.name === desk.draft.name && changed.length <= MOST_CHANGED_LINES;
}

/** @param {boolean} mayBeUnfinished */
async function use(mayBeUnfinished) {
  const typed = (await linkedText(text.value)) ?? text.value;
  const file = new Blob([typed]);
  const contents = await contentsOf(file);
  if (contents.puzzles.length > 1) {
    dialog.close();
    return chooseFrom("The text", contents);
  }
  const { draft, inspection } = await read(typed).catch((error) => {
    // Rooms as JSON lines have no text of their own to keep.
    const clean = error instanceof Unreadable && contents.puzzles[0]?.puzzle;
    return clean ? read(clean) : Promise.reject(error);
  });
  anyway.hidden = !inspection.problem;
  if (inspection.problem && !mayBeUnfinished) throw new Error(faultOf(inspection));
  desk.replace(isNewVersion(draft) ? { ...draft, id: desk.draft.id } : draft, inspection);
  desk.keep();
  for (const slot of ["latest", "before"]) if (unused.get(slot)?.typed === text.value) unused.set(slot);
  dialog.close();
  goTo("bench");
}

/** @param {boolean} mayBeUnfinished */
const using = (mayBeUnfinished) =>
  once(() => use(mayBeUnfinished).catch((error) => showFault(causeOf(error))));

find("button", "as-text").onclick = () => {
  const latest = unused.get("latest");
  open(latest?.over === deskText() ? latest.typed : deskText());
};
text.oninput = () => {
  anyway.hidden = true;
  reset.hidden = false;
  keepTyping();
  showNumbers();
};
text.onscroll = () => (numbers.scrollTop = text.scrollTop);
earlier.onclick = () => open(otherTyping()?.typed ?? text.value);
reset.onclick = () => open(deskText());
find("button", "text-use").onclick = using(false);
anyway.onclick = using(true);
