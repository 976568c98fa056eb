// A dialog of thumbnails to choose from: a file's puzzles, the examples, or something new.

import { post, request } from "./client.js";
import { desk } from "./desk.js";
import { attempt, count, fill, find, make, paragraph, sentence } from "./dom.js";
import { blank } from "./draft.js";
import { painted } from "./shelf.js";
import { openPanel } from "./stage.js";
import { parse, swatch } from "./svg.js";

/** @import {Child} from "./dom.js" */
/** @import {Choice, Contents, Inspection, Model} from "./types.js" */

const [dialog, body, turns] = [
  find("dialog", "gallery"),
  find("div", "gallery-body"),
  find("input", "gallery-turns"),
];

/** @param {string} title @param {Child[]} content */
function open(title, ...content) {
  find("h2", "gallery-title").textContent = title;
  find("label", "gallery-turns-field").hidden = true;
  fill(body, ...content);
  if (!dialog.open) dialog.showModal();
}

/** @param {Node} picture @param {string} name @param {() => unknown} choose */
function tile(picture, name, choose) {
  const onclick = () =>
    attempt(async () => {
      await choose();
      dialog.close();
      location.hash = "";
    });
  return make(
    "button",
    { onclick },
    make("span", { className: "thumbnail", ariaHidden: "true" }, picture),
    make("span", {}, name),
  );
}

/** @param {Node[]} tiles */
const shelf = (tiles) => make("div", { className: "gallery" }, ...tiles);

/** @param {Choice} choice @param {number} at */
function offer({ name, puzzle, thumbnail, notes, error }, at) {
  const title = name || `Puzzle ${at + 1}`;
  if (puzzle && thumbnail) return tile(parse(thumbnail), title, () => desk.load(puzzle, notes));
  return make(
    "div",
    { className: "unreadable" },
    make("strong", {}, title),
    paragraph(sentence(error ?? "")),
  );
}

/** @param {Blob} file @returns {Promise<Contents>} */
export const contentsOf = (file, inTurns = false) => post(`open?turns=${inTurns}`, file);

/** @param {string} title @param {Blob} file @param {Contents} contents */
export function chooseFrom(title, file, { is_hold, puzzles, has_more }, inTurns = false) {
  const amount = count(puzzles.length, is_hold ? "room" : "puzzle") + (is_hold ? " with tarstuff" : "");
  open(
    title,
    puzzles.length === 0
      ? paragraph("No room here has any tarstuff.", "empty")
      : paragraph(`${has_more ? "The first " : ""}${amount}.`, "muted"),
    shelf(puzzles.map(offer)),
  );
  [find("label", "gallery-turns-field").hidden, turns.checked] = [!is_hold, inTurns];
  turns.onchange = () =>
    attempt(async () => {
      const wanted = turns.checked;
      const contents = await contentsOf(file, wanted);
      if (dialog.open && wanted === turns.checked) chooseFrom(title, file, contents, wanted);
    });
}

export const examples = async () => (await contentsOf(await (await request("examples.room")).blob())).puzzles;

export async function chooseExample() {
  open("Examples", shelf((await examples()).map(offer)));
}

export async function chooseNew() {
  /** @type {[string, string, Model, number, number][]} */
  const kinds = [
    ["A small room", "tar", "cuts", 12, 10],
    ["A whole room, 38x32", "wall", "cuts", 38, 32],
    ["Blobs", "blob", "blobs", 12, 10],
  ];
  const fresh = kinds.map(([name, icon, ...shape]) =>
    tile(swatch(icon), name, () => {
      desk.replace(blank(...shape));
      openPanel("paint");
    }),
  );
  const [kept, earlier] = [painted(), shelf([])];
  open("New", shelf(fresh), kept.length > 0 && make("h3", {}, "Or go on with one that you painted"), earlier);
  for (const { text, notes } of kept) {
    /** @type {Inspection | null} */
    const seen = await post("inspect", { puzzle: text }).catch(() => null);
    if (seen)
      earlier.append(tile(parse(seen.picture.svg), seen.name || "Untitled", () => desk.load(text, notes)));
  }
}
