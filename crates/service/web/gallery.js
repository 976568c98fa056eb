// A dialog of thumbnails to choose from: a file's puzzles, the examples, or something new.

import { post, request } from "./client.js";
import { desk } from "./desk.js";
import { attempt, button, buttonFor, count, fill, find, make, paragraph, sentence } from "./dom.js";
import { blank } from "./draft.js";
import { goTo } from "./pages.js";
import { discard, keep, keptRooms } from "./shelf.js";
import { openPanel } from "./stage.js";
import { parse, swatch } from "./svg.js";

/** @import {Child} from "./dom.js" */
/** @import {Kept} from "./shelf.js" */
/** @import {Choice, Contents, Inspection, Model} from "./types.js" */

/** With fewer, all are in sight. */
const FEWEST_TO_SEARCH = 7;

const dialog = find("dialog", "gallery");
const body = find("div", "gallery-body");
const search = find("input", "gallery-search");
let isChoosing = false;

/** @param {string} title @param {number} amount @param {Child[]} content */
function open(title, amount, ...content) {
  find("h2", "gallery-title").textContent = title;
  search.value = "";
  search.hidden = amount < FEWEST_TO_SEARCH;
  fill(body, ...content);
  if (!dialog.open) dialog.showModal();
}

/** @param {Node} picture @param {string} name @param {() => unknown} choose */
function tile(picture, name, choose) {
  const onclick = async () => {
    if (isChoosing) return;
    isChoosing = true;
    await attempt(async () => {
      await choose();
      dialog.close();
      goTo("bench");
    });
    isChoosing = false;
  };
  return make(
    "button",
    { onclick },
    make("span", { className: "thumbnail", ariaHidden: "true" }, picture),
    make("span", { className: "title" }, name),
  );
}

/** @param {Node[]} tiles */
const shelf = (tiles) => make("div", { className: "gallery" }, ...tiles);

/** @param {Choice} choice @param {number} at */
function offer({ name, puzzle, with_origin, thumbnail, error }, at) {
  const title = name || `Puzzle ${at + 1}`;
  if (puzzle && thumbnail) return tile(parse(thumbnail), title, () => desk.load(with_origin ?? puzzle));
  return make(
    "div",
    { className: "unreadable" },
    make("strong", { className: "title" }, title),
    paragraph(sentence(error ?? "")),
  );
}

/** @param {Blob} file @returns {Promise<Contents>} */
export const contentsOf = (file) => post("open", file);

/** @param {string} title @param {Contents} contents */
export function chooseFrom(title, { puzzles, has_more }) {
  const amount = paragraph(`${has_more ? "The first " : ""}${count(puzzles.length, "puzzle")}.`, "muted");
  open(title, puzzles.length, amount, shelf(puzzles.map(offer)));
}

export const examples = async () => (await contentsOf(await (await request("examples.room")).blob())).puzzles;

export async function chooseExample() {
  const puzzles = await examples();
  open("Examples", puzzles.length, shelf(puzzles.map(offer)));
}

/** Its picture comes later. @param {Kept} room @param {(room: Kept) => unknown} resume */
function keptTile(room, resume) {
  const name = /^\s*name:(.*)/im.exec(room.text)?.[1].trim() || "Untitled";
  const picture = make("span");
  const choice = tile(picture, name, () => resume(room));
  const holder = make("div", { className: "kept" });
  const showKept = () => fill(holder, choice, buttonFor("Delete", name, remove));
  const bringBack = () => {
    keep(room);
    showKept();
  };
  const remove = () => {
    discard(room.id);
    const back = button("Bring it back", bringBack);
    fill(holder, paragraph(`${name} is deleted.`, "muted"), back);
    back.focus();
  };
  showKept();
  return { room, holder, picture, choice };
}

/** @param {(room: Kept) => unknown} resume Goes on with a kept room. */
export async function chooseNew(resume) {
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
  const kept = keptRooms().map((room) => keptTile(room, resume));
  const heading = kept.length > 0 && make("h3", {}, "Or go on with one of yours");
  open("New", kept.length, shelf(fresh), heading, shelf(kept.map(({ holder }) => holder)));
  for (const { room, holder, picture, choice } of kept) {
    if (!dialog.open || !holder.isConnected) return;
    /** @type {Inspection | null} */
    const seen = await post("inspect", { puzzle: room.text }).catch(() => null);
    if (seen) picture.replaceWith(parse(seen.picture.svg));
    // A title may stand above the map without its key.
    if (seen?.name) choice.querySelector(".title")?.replaceChildren(seen.name);
  }
}

search.oninput = () => {
  const wanted = search.value.trim().toLowerCase();
  for (const choice of body.querySelectorAll(".gallery > *")) {
    const title = choice.querySelector(".title")?.textContent?.toLowerCase();
    choice.toggleAttribute("hidden", !title?.includes(wanted));
  }
};
