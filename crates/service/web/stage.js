// The tabs beside the board, of which the open one decides what the board shows, and the heading above it.

import { show } from "./board.js";
import { desk } from "./desk.js";
import { fill, find, make, paragraph } from "./dom.js";

/** @import {View} from "./board.js" */
/** @typedef {{view: () => View, enter?: () => void, leave?: () => void}} Panel */

export const AIDS = ["light", "dark", "value", "cuttable"];

const TABS = ["paint", "solve", "hand", "audit"];
const CUT_GOALS = [
  ["clear", "Clear the room"],
  ["uncover", "Uncover every target"],
  ["reach", "Reach every target"],
  ["most-babies", "Most babies"],
  ["least-left", "Least left"],
  ["most-targets", "Most targets"],
];
export const GOALS = {
  cuts: CUT_GOALS,
  turns: [
    ...CUT_GOALS.map(([goal, label]) => [goal, goal === "reach" ? "Reach a target" : label]),
    ["conquer", "Conquer the room"],
    ["win", "Conquer and leave"],
  ],
  blobs: [["clear", "Remove every blob"]],
};

/** @type {Map<string, Panel>} */
const panels = new Map();
let current = "paint";

/** @param {string} id @param {Panel} panel */
export function addPanel(id, panel) {
  panels.set(id, panel);
  find("button", `tab-${id}`).onclick = () => openPanel(id);
}

/** @param {string} id */
export const isOpen = (id) => id === current;

/** @param {string} id */
export function openPanel(id) {
  panels.get(current)?.leave?.();
  current = id;
  for (const other of TABS) {
    const tab = find("button", `tab-${other}`);
    [tab.ariaSelected, tab.tabIndex] = [`${other === id}`, other === id ? 0 : -1];
    find("div", other).hidden = other !== id;
  }
  panels.get(id)?.enter?.();
  redraw();
}

export function redraw() {
  show(panels.get(current)?.view() ?? plainView());
}

/** The puzzle with nothing on it. @returns {View} */
export const plainView = () => ({ picture: desk.seen?.inspection.picture, hidden: AIDS });

/** What a solution's value counts, in the singular and the plural. */
export function unit() {
  const { model, goal } = desk.draft;
  if (goal === "most-babies") return ["baby", "babies"];
  if (model !== "cuts") return model === "blobs" ? ["move", "moves"] : ["turn", "turns"];
  if (goal === "least-left") return ["square left", "squares left"];
  return goal === "most-targets" ? ["target", "targets"] : ["cut", "cuts"];
}

find("div", "tabs").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  openPanel(TABS[(TABS.indexOf(current) + step + TABS.length) % TABS.length]);
  find("button", `tab-${current}`).focus();
};

const [name, goal] = [find("input", "name"), find("select", "goal")];
const [undo, redo] = [find("button", "undo"), find("button", "redo")];
let isTyping = false;

name.oninput = () => {
  desk.edit({ name: name.value }, isTyping);
  isTyping = true;
};
name.onblur = () => (isTyping = false);
goal.onchange = () => desk.edit({ goal: goal.value });
[undo.onclick, redo.onclick] = [desk.undo, desk.redo];

desk.addEventListener("change", () => {
  const { draft, problem } = desk;
  document.title = draft.name ? `${draft.name} – tarstuff` : "tarstuff";
  if (name.value !== draft.name) name.value = draft.name;
  if (goal.dataset.model !== draft.model) {
    goal.dataset.model = draft.model;
    fill(goal, ...GOALS[draft.model].map(([value, label]) => make("option", { value }, label)));
  }
  goal.value = draft.goal;
  [undo.disabled, redo.disabled] = [desk.past.length === 0, desk.future.length === 0];
  Object.assign(find("p", "problem"), { textContent: problem, hidden: !problem });

  const assumptions = find("div", "assumptions");
  assumptions.hidden = draft.notes.length === 0;
  fill(assumptions, make("h3", {}, "As read from its hold"), ...draft.notes.map((note) => paragraph(note)));
  redraw();
});
