// The tabs beside the board, of which the open one decides what the board shows, and the heading above it.

import { board, show } from "./board.js";
import { desk } from "./desk.js";
import { fill, find, option } from "./dom.js";
import { cellAt, squaresUnder, tilesOf } from "./draft.js";
import { recall, remember } from "./shelf.js";

/** @import {View} from "./board.js" */

/** @typedef {{undo: () => void, redo: () => void, canUndo: boolean, canRedo: boolean}} History */

/**
 * @typedef {object} Panel
 * @property {() => View} view
 * @property {() => void} [enter]
 * @property {() => void} [leave]
 * @property {() => History} [history] What Undo and Redo work on, if not the puzzle.
 */

const AIDS = ["light", "dark", "value", "cuttable"];

const TABS = ["room", "paint", "solve", "hand", "audit"];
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

const name = find("input", "name");
const goal = find("select", "goal");
const undo = find("button", "undo");
const redo = find("button", "redo");
const headline = find("p", "headline");

/** @type {Map<string, Panel>} */
const panels = new Map();
let current = "paint";

/** @param {string} id */
const tab = (id) => find("button", `tab-${id}`);

/** @param {string} id @param {Panel} panel */
export function addPanel(id, panel) {
  panels.set(id, panel);
  tab(id).addEventListener("click", (event) => {
    openPanel(id);
    // After a click, the arrows should move on the board and not along the tabs.
    if (event.detail > 0) board.focus({ preventScroll: true });
  });
}

/** @param {string} id */
export const isOpen = (id) => id === current;

/** @param {string} id */
export function openPanel(id) {
  panels.get(current)?.leave?.();
  current = id;
  remember("sessionStorage", "tab", id);
  for (const other of TABS) {
    tab(other).ariaSelected = `${other === id}`;
    tab(other).tabIndex = other === id ? 0 : -1;
    find("div", other).hidden = other !== id;
  }
  panels.get(id)?.enter?.();
  redraw();
}

/** Opens the tab that was open before a reload. */
export function reopenPanel() {
  const last = recall("sessionStorage", "tab");
  openPanel(TABS.includes(last) && !tab(last).hidden ? last : "paint");
}

/** @param {string} id @param {boolean} isOffered */
export function offerPanel(id, isOffered) {
  tab(id).hidden = !isOffered;
  if (!isOffered && isOpen(id)) openPanel("paint");
}

/** @returns {History} */
export const history = () =>
  panels.get(current)?.history?.() ?? {
    undo: desk.undo,
    redo: desk.redo,
    canUndo: desk.past.length > 0,
    canRedo: desk.future.length > 0,
  };

export function redraw() {
  show(panels.get(current)?.view() ?? plainView());
  undo.disabled = !history().canUndo;
  redo.disabled = !history().canRedo;
  showHeadline();
}

/** On a narrow screen the tabs lie below the fold, so the open one's verdict is repeated at the screen's edge. */
function showHeadline() {
  const title = find("div", current).querySelector(".card > h2");
  headline.hidden = !title;
  headline.textContent = title?.textContent ?? "";
  headline.className = `headline ${title?.parentElement?.classList[1] ?? ""}`;
  headline.onclick = () => title?.scrollIntoView({ block: "center" });
}

/** What the draft has on a square. @param {string} square */
export function describe(square) {
  const { grid } = desk.draft;
  if (!grid) return [];
  const cell = cellAt(grid, square);
  const pieces = [...tilesOf(cell), ...grid.monsters.filter((it) => squaresUnder(it).includes(square))];
  const names = pieces.map(({ name, facing }) => (facing ? `${name} facing ${facing}` : name));
  return [...names, cell.start && "start", cell.target && "target"].filter((it) => typeof it === "string");
}

/** The puzzle with nothing on it. @returns {View} */
export const plainView = () => ({ picture: desk.seen?.inspection.picture, hidden: AIDS, describe });

/** What a solution's value counts, in the singular and the plural. */
export function unit() {
  const { model, goal } = desk.draft;
  if (goal === "most-babies") return ["baby", "babies"];
  if (model !== "cuts") return model === "blobs" ? ["move", "moves"] : ["turn", "turns"];
  if (goal === "least-left") return ["square left", "squares left"];
  return goal === "most-targets" ? ["target", "targets"] : ["cut", "cuts"];
}

/** Whether the goal is met wherever one stops, so that only its value counts. */
export const isOpenEnded = () => desk.draft.model === "cuts" && /^(most|least)-/.test(desk.draft.goal);

find("div", "tabs").onkeydown = (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const offered = TABS.filter((id) => !tab(id).hidden);
  openPanel(offered[(offered.indexOf(current) + step + offered.length) % offered.length]);
  tab(current).focus();
};

let isTyping = false;
name.oninput = () => {
  desk.edit({ name: name.value }, isTyping);
  isTyping = true;
};
name.onblur = () => (isTyping = false);
goal.onchange = () => desk.edit({ goal: goal.value });
undo.onclick = () => history().undo();
redo.onclick = () => history().redo();

desk.addEventListener("change", () => {
  const { draft, problem } = desk;
  document.title = draft.name ? `${draft.name} – tarstuff` : "tarstuff";
  if (name.value !== draft.name) name.value = draft.name;
  if (goal.dataset.model !== draft.model) {
    goal.dataset.model = draft.model;
    fill(goal, ...GOALS[draft.model].map(([value, label]) => option(value, label)));
  }
  goal.value = draft.goal;
  Object.assign(find("p", "problem"), { textContent: problem, hidden: !problem });
  redraw();
});
