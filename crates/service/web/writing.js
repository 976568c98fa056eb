// A draft as .room text. The catalogue says how each element is written.

import { cellAt, isInside, sizeOf, squaresOf, tilesOf } from "./draft.js";
import { elementOf } from "./elements.js";

/** @import {Cell, Draft, Grid, Tile} from "./draft.js" */
/** @import {Piece, Trigger} from "./types.js" */

/** @param {string} key @param {string | number | false | null} value */
const line = (key, value) => (value || value === 0 ? `${key}: ${value}\n` : "");

/** @param {(string | number | null | undefined)[]} parts */
const words = (...parts) => parts.filter((part) => part || part === 0).join(" ");

/** @param {Tile | undefined} tile */
const symbolOf = (tile) => (tile && elementOf(tile).symbol) ?? null;

/** @param {Cell} cell */
const groundSymbol = (cell) => symbolOf(cell.ground) ?? ".";

/** @param {Cell} cell */
const topSymbol = (cell) => symbolOf(cell.thing) ?? symbolOf(cell.covered) ?? groundSymbol(cell);

/** @param {Grid} grid @param {(cell: Cell) => string} symbol */
function rows(grid, symbol) {
  const symbols = squaresOf(grid).map((square) => symbol(cellAt(grid, square)));
  return symbols.join("").replace(new RegExp(`.{${grid.width}}`, "g"), "$&\n");
}

/** @param {Grid} grid @param {(cell: Cell) => unknown} has */
const squaresWith = (grid, has) => squaresOf(grid).filter((square) => has(cellAt(grid, square)));

/** @param {Grid} grid */
function layers(grid) {
  const hidden = squaresWith(grid, (cell) => ![".", topSymbol(cell)].includes(groundSymbol(cell)));
  return `map:\n${rows(grid, topSymbol)}${hidden.length > 0 ? `floor:\n${rows(grid, groundSymbol)}` : ""}`;
}

/** @param {Grid} grid @param {boolean} withFacings */
function starts(grid, withFacings) {
  const written = squaresWith(grid, (cell) => cell.start).flatMap((square) => {
    const facings = (withFacings && cellAt(grid, square).start) || [];
    return facings.length > 0 ? facings.map((facing) => `${square} ${facing}`) : [square];
  });
  return line("starts", written.join(" "));
}

/** The elements that have no symbol, each under its key. @param {Grid} grid */
function lists(grid) {
  /** @type {Map<string, string[]>} */
  const listed = new Map();
  for (const square of squaresOf(grid)) {
    for (const tile of tilesOf(cellAt(grid, square))) {
      const { key, word } = elementOf(tile);
      if (key) listed.set(key, [...(listed.get(key) ?? []), words(square, word ?? tile.facing)]);
    }
  }
  return [...listed].map(([key, entries]) => line(key, entries.join(" "))).join("");
}

/** @param {Grid} grid @param {Piece} monster */
function monsterText(grid, { name, square, facing, age, body = [] }) {
  const cut = body.findIndex((part) => !isInside(grid, part));
  return words(name, square, facing, age, ...(cut < 0 ? body : body.slice(0, cut)));
}

/** @param {Grid} grid @param {Trigger} trigger */
function triggerText(grid, { square, plate, links }) {
  const inside = links.filter(({ door }) => isInside(grid, door));
  return words(square, plate, ...inside.map(({ effect, door }) => `${effect} ${door}`));
}

/** @param {Draft} draft @param {Grid} grid */
function forTurns({ goal, leaveBy, maxTurns, exits }, grid) {
  const monsters = grid.monsters.filter(({ square }) => isInside(grid, square));
  const triggers = grid.triggers.filter(({ square }) => isInside(grid, square));
  /** @param {Trigger[]} some */
  const wiring = (some) => some.map((trigger) => triggerText(grid, trigger)).join("; ");
  return [
    line("max-turns", maxTurns),
    line("leave-by", goal === "win" && leaveBy),
    exits?.size === sizeOf(grid) ? `exits: ${exits.squares.join(" ")}\n` : "",
    line("monsters", monsters.map((monster) => monsterText(grid, monster)).join("; ")),
    line("orbs", wiring(triggers.filter(({ plate }) => !plate))),
    line("plates", wiring(triggers.filter(({ plate }) => plate))),
    lists(grid),
  ].join("");
}

/** @param {Draft} draft */
const forCuts = ({ swords, stabsAnywhere }) =>
  line("swords", swords > 1 && swords) + line("stabs", stabsAnywhere && "anywhere");

/** @param {Draft} draft @param {Grid} grid */
function gridText(draft, grid) {
  if (draft.model === "blobs") return `game: blobs\n${layers(grid)}`;
  const isTurns = draft.model === "turns";
  return [
    line("model", draft.model),
    isTurns ? forTurns(draft, grid) : forCuts(draft),
    starts(grid, isTurns),
    line("targets", squaresWith(grid, (cell) => cell.target).join(" ")),
    line("forbid", squaresWith(grid, (cell) => cell.forbidden).join(" ")),
    layers(grid),
  ].join("");
}

/** @type {WeakMap<Draft, string>} */
const written = new WeakMap();

/** Just what decides its solutions. @param {Draft} draft */
export function puzzleText(draft) {
  const text =
    written.get(draft) ?? line("goal", draft.goal) + (draft.grid ? gridText(draft, draft.grid) : draft.rest);
  written.set(draft, text);
  return text;
}

/** @param {string[]} comments */
export const commentText = (comments) => comments.map((comment) => `${comment}\n`).join("");

/** All of it. @param {Draft} draft */
export const fullText = (draft) =>
  draft.typed ??
  commentText(draft.comments) +
    line("name", draft.name.trim()) +
    line("solution", draft.solution) +
    puzzleText(draft);
