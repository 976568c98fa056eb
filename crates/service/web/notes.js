// What is said about the puzzle under every tab: what it assumes of its hold, and its own comments.

import { desk } from "./desk.js";
import { fill, find, make, paragraph, sentence } from "./dom.js";
import { isOriginLine } from "./draft.js";

const EXACT = "Nothing is assumed or left out, so its results hold in the game.";
const EDITED = "This room has been edited. Its results say nothing about the room in the hold.";

const notes = find("div", "assumptions");
let shown = "";

/** Each heading, followed by its sentences. */
function sections() {
  const comments = desk.draft.comments.filter((line) => !isOriginLine(line));
  const assumed = desk.origin?.notes.map(sentence);
  const found = [];
  if (assumed) {
    const title = desk.origin?.place ? "As read from its hold" : "What it assumes";
    found.push([title, ...(assumed.length > 0 ? assumed : [EXACT])]);
  }
  if (desk.hasLostOrigin) found.push(["No longer as it was read", EDITED]);
  if (comments.length > 0) found.push(["Comments", ...comments.map((line) => line.slice(1).trim())]);
  return found;
}

desk.addEventListener("change", () => {
  // Between a stroke and the server's answer nothing is known, and the tabs below should not jump.
  if (desk.seen?.draft !== desk.draft && !desk.isUndrawn && !desk.origin) return;
  const wanted = sections();
  if (JSON.stringify(wanted) === shown) return;
  shown = JSON.stringify(wanted);
  notes.hidden = wanted.length === 0;
  fill(
    notes,
    ...wanted.flatMap(([title, ...lines]) => [make("h3", {}, title), ...lines.map((it) => paragraph(it))]),
  );
});
