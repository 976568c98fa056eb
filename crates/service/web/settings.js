// The fields that say how large a room is, which model it is in, and what that model asks.

import { post } from "./client.js";
import { desk } from "./desk.js";
import { attempt, count, find, once, option, toast } from "./dom.js";
import { isBare, isInside, sizeOf, squaresUnder, tilesOf } from "./draft.js";
import { elementOf } from "./elements.js";
import { saveHold } from "./saving.js";
import { GOALS } from "./stage.js";

/** @import {Draft, Grid} from "./draft.js" */

const width = find("input", "width");
const height = find("input", "height");
const model = find("select", "model");
const swords = find("select", "swords");
const stabs = find("select", "stabs");
const exits = find("select", "exits");
const leaveBy = find("select", "leave-by");
const maxTurns = find("input", "max-turns");

/** What changes with the model. A solution of one means nothing in the other. @param {"cuts" | "turns"} next @returns {Partial<Draft>} */
export function toModel(next) {
  const goal = GOALS[next].some(([goal]) => goal === desk.draft.goal) ? desk.draft.goal : "clear";
  return { model: next, goal, solution: "" };
}

/** @param {Grid} grid */
const fitsCutModel = ({ cells, monsters }) =>
  monsters.length === 0 && [...cells.values()].flatMap(tilesOf).every((tile) => elementOf(tile).is_in_cuts);

async function changeModel() {
  const { grid } = desk.draft;
  if (model.value === "turns") return desk.edit(toModel("turns"));
  if (grid && fitsCutModel(grid) && !desk.origin) return desk.edit(toModel("cuts"));
  // The cut model drops doors and monsters, so this is another puzzle, and the room itself stays as it is kept.
  const { puzzle } = await post("recast", { puzzle: await desk.checkedText(), in_cuts: true });
  await desk.load(puzzle);
  toast("This is the room as the cut model sees it. Undo brings back its doors and monsters.");
}

function resize() {
  const old = desk.draft.grid;
  if (!old || !width.reportValidity() || !height.reportValidity()) return;
  const grid = { ...old, width: width.valueAsNumber, height: height.valueAsNumber };
  const painted = [...old.cells].filter(([, cell]) => !isBare(cell)).map(([square]) => square);
  const taken = new Set([...painted, ...old.monsters.flatMap(squaresUnder)]);
  const lost = [...taken].filter((square) => isInside(old, square) && !isInside(grid, square));
  desk.edit({ grid });
  if (lost.length === 0) return;
  toast(
    `That cuts off ${count(lost.length, "painted square")}. To get them back, undo or make the room larger again.`,
  );
}

function showSize() {
  width.value = `${desk.draft.grid?.width ?? ""}`;
  height.value = `${desk.draft.grid?.height ?? ""}`;
}

/** A field that is being typed in must not be written to, unless its value has changed. */
let numbersShown = "";

function render() {
  const { draft } = desk;
  const { grid } = draft;
  find("p", "unpaintable").hidden = Boolean(grid);
  find("div", "painting").hidden = find("details", "paint-keys").hidden = !grid;
  find("div", "room-fields").hidden = find("button", "save-hold").hidden = draft.model === "blobs";
  find("label", "swords-field").hidden = find("label", "stabs-field").hidden = draft.model !== "cuts";
  find("label", "exits-field").hidden =
    !grid || draft.model !== "turns" || draft.exits?.size !== sizeOf(grid);
  find("div", "turn-fields").hidden = !grid || draft.model !== "turns";
  find("label", "leave-by-field").hidden = draft.goal !== "win";
  model.value = draft.model;
  swords.value = `${draft.swords}`;
  stabs.value = draft.stabsAnywhere ? "anywhere" : "";
  exits.value = "listed";
  if (![...leaveBy.options].some(({ value }) => value === draft.leaveBy)) leaveBy.add(option(draft.leaveBy));
  leaveBy.value = draft.leaveBy;

  const numbers = `${draft.id} ${grid && sizeOf(grid)} ${draft.maxTurns}`;
  if (numbers === numbersShown) return;
  numbersShown = numbers;
  showSize();
  maxTurns.value = `${draft.maxTurns ?? ""}`;
}

width.onchange = height.onchange = resize;
width.onblur = height.onblur = showSize;
model.onchange = () => attempt(changeModel).then(render);
swords.onchange = () => desk.edit({ swords: Number(swords.value) });
stabs.onchange = () => desk.edit({ stabsAnywhere: Boolean(stabs.value) });
exits.onchange = () => desk.edit({ exits: null });
leaveBy.onchange = () => desk.edit({ leaveBy: leaveBy.value });
maxTurns.onchange = () => {
  if (maxTurns.reportValidity()) desk.edit({ maxTurns: maxTurns.value ? maxTurns.valueAsNumber : null });
};
find("button", "save-hold").onclick = once(async () => saveHold({ puzzle: await desk.checkedText() }));
desk.addEventListener("change", render);
