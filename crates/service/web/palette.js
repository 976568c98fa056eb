// The brushes to pick from, in groups, and what is chosen beside them.

import { desk } from "./desk.js";
import { fill, find, make, option } from "./dom.js";
import { endKeyStroke } from "./gestures.js";
import { redraw } from "./stage.js";
import { swatch } from "./svg.js";
import { allTools } from "./tools.js";

/** @import {Manner, Tool} from "./tools.js" */

const GROUPS = ["Basic", "Ground", "Doors", "Items", "Monsters"];

const facing = find("select", "facing");
const age = find("select", "age");

/** Tells of `pick` when the brush changes. */
export const palette = new EventTarget();

/** With none, a finger scrolls the board. @type {Tool | null} */
export let tool = null;
let group = GROUPS[0];
/** @type {{own: Tool | null, button: HTMLButtonElement}[]} */
let brushes = [];

const groupButtons = GROUPS.map((name) => make("button", { onclick: () => showGroup(name) }, name));
fill(find("div", "groups"), ...groupButtons);

/** Call it once the catalogue is known. */
export function stockPalette() {
  brushes = [...allTools(), null].map((own) => {
    const icon = own ? swatch(own.tile) : make("span", { className: "swatch", ariaHidden: "true" }, "✥");
    const key = own?.key && make("kbd", { ariaHidden: "true" }, own.key);
    return { own, button: make("button", { onclick: () => pick(own) }, icon, own?.label ?? "Scroll", key) };
  });
  fill(find("div", "tools"), ...brushes.map(({ button }) => button));
  tool = brushes[0].own;
}

/** A brush of the turn model is offered for any room, which it then takes to that model. @param {Tool} own */
const isOffered = ({ models }) => models.includes(desk.draft.model === "blobs" ? "blobs" : "turns");

/** @param {string} key */
export const toolWithKey = (key) => brushes.find(({ own }) => own?.key === key && isOffered(own))?.own;

/** @param {Tool | null} next */
export function pick(next) {
  tool = next;
  endKeyStroke();
  showGroup(next?.group ?? group);
  palette.dispatchEvent(new Event("pick"));
  redraw();
}

/** @returns {Manner} */
export const manner = () => ({ facing: facing.value, age: Number(age.value), model: desk.draft.model });

/** Turns the brush, as Q and W do in the game's editor. @param {number} step */
export function turnBrush(step) {
  if (facing.length > 0) facing.selectedIndex = (facing.selectedIndex + step + facing.length) % facing.length;
}

/** @param {string} name */
function showGroup(name) {
  const { model } = desk.draft;
  group = model === "blobs" ? GROUPS[0] : name;
  find("div", "groups").hidden = model === "blobs";
  for (const button of groupButtons) button.ariaPressed = `${button.textContent === group}`;
  for (const { own, button } of brushes) {
    button.ariaPressed = `${own === tool}`;
    button.hidden = own ? own.group !== group || !isOffered(own) : group !== GROUPS[0];
  }
  // The cut model's player faces no way.
  const facings = model === "turns" || !tool?.models.includes("cuts") ? (tool?.facings ?? []) : [];
  if (facing.dataset.offered !== facings.join()) {
    const chosen = facing.value;
    facing.dataset.offered = facings.join();
    fill(facing, ...facings.map((it) => option(it, it || "Any way")));
    if (facings.includes(chosen)) facing.value = chosen;
  }
  find("label", "facing-field").hidden = facings.length === 0;
  find("label", "age-field").hidden = tool?.tile !== "egg";
}

desk.addEventListener("change", () => {
  if (tool && !isOffered(tool)) pick(brushes.find(({ own }) => own && isOffered(own))?.own ?? null);
  else showGroup(group);
});
