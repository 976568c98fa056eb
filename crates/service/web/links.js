// The Link brush: click an orb or a plate, and then its doors.

import { desk } from "./desk.js";
import { buttonFor, fill, find, make, paragraph } from "./dom.js";
import { cellAt } from "./draft.js";
import { palette, tool } from "./palette.js";
import { redraw } from "./stage.js";
import { isDoor, LINK } from "./tools.js";

/** @import {Layer, Square} from "./board.js" */
/** @import {Grid} from "./draft.js" */
/** @import {Trigger} from "./types.js" */

/** Each click on a door moves its link on by one, and the last takes it away. */
const EFFECTS = ["toggle", "open", "close"];

const plateType = find("select", "plate-type");

/** The orb or plate that was clicked. */
let chosen = "";

/** A square, and all that are joined to it side by side and have the same ground. @param {Grid} grid @param {string} first */
function patch(grid, first) {
  const squares = new Set([first]);
  for (const square of squares) {
    const [x, y] = square.split(",").map(Number);
    for (const next of [`${x - 1},${y}`, `${x + 1},${y}`, `${x},${y - 1}`, `${x},${y + 1}`]) {
      if (cellAt(grid, next).ground?.name === cellAt(grid, first).ground?.name) squares.add(next);
    }
  }
  return [...squares];
}

/** The trigger of the orb or plate on a square, which may have no links yet. @param {Grid} grid @param {string} square @returns {Trigger | undefined} */
function triggerAt(grid, square) {
  const { ground, thing } = cellAt(grid, square);
  if (thing?.name === "orb") {
    return (
      grid.triggers.find((it) => !it.plate && it.square === square) ?? { square, plate: null, links: [] }
    );
  }
  if (ground?.name !== "plate") return undefined;
  const plate = patch(grid, square);
  return (
    grid.triggers.find((it) => it.plate && plate.includes(it.square)) ?? { square, plate: "multi", links: [] }
  );
}

const chosenTrigger = () => (desk.draft.grid ? triggerAt(desk.draft.grid, chosen) : undefined);

/** @param {Partial<Trigger>} change */
function rewire(change) {
  const { grid } = desk.draft;
  const old = chosenTrigger();
  if (!grid || !old) return;
  const all = grid.triggers.includes(old) ? grid.triggers : [...grid.triggers, old];
  desk.edit({ grid: { ...grid, triggers: all.map((it) => (it === old ? { ...old, ...change } : it)) } });
}

/** @param {Grid} grid @param {Trigger} trigger @param {string} square */
function cycle(grid, { links }, square) {
  const door = patch(grid, square);
  const old = links.find((link) => door.includes(link.door));
  if (!old) return rewire({ links: [...links, { effect: EFFECTS[0], door: square }] });
  const effect = EFFECTS[EFFECTS.indexOf(old.effect) + 1];
  const next = effect ? [{ ...old, effect }] : [];
  rewire({ links: links.flatMap((link) => (link === old ? next : [link])) });
}

/** @param {Square} clicked */
export function link({ x, y }) {
  const { grid } = desk.draft;
  const square = `${x},${y}`;
  const trigger = chosenTrigger();
  if (!grid) return;
  if (trigger && isDoor(cellAt(grid, square)) && !triggerAt(grid, square))
    return cycle(grid, trigger, square);
  chosen = square;
  render();
  redraw();
}

/** @returns {Layer[]} */
export const linkLayers = () => (chosenTrigger() ? [{ tile: "cuttable", squares: [chosen] }] : []);

/** @param {Trigger} trigger */
function listOfLinks({ links }) {
  const rows = links.map((link) => {
    const text = `It ${link.effect}s the door at ${link.door}`;
    const remove = () => rewire({ links: links.filter((other) => other !== link) });
    return make("li", { className: "spread" }, text, buttonFor("Remove", text, remove));
  });
  return make("ul", { className: "list" }, ...rows);
}

function render() {
  const trigger = chosenTrigger();
  find("div", "linking").hidden = tool !== LINK;
  find("label", "plate-field").hidden = !trigger?.plate;
  plateType.value = trigger?.plate ?? "";
  const help = trigger
    ? `Now click a yellow door for the ${trigger.plate ? "plate" : "orb"} at ${chosen}. Each click goes on from toggle to open, close and nothing.`
    : "Click an orb or a plate.";
  fill(find("div", "links"), paragraph(help, "note"), trigger && listOfLinks(trigger));
}

plateType.onchange = () => rewire({ plate: plateType.value });
palette.addEventListener("pick", render);
desk.addEventListener("change", render);
