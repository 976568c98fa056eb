// A puzzle as the user has it so far, valid or not. Drafts are never changed, so undo only keeps the old ones.

import { elementOf } from "./elements.js";
import { newId } from "./shelf.js";

/** @import {Inspection, Layout, Model, Piece, Trigger} from "./types.js" */

/** @typedef {{name: string, facing?: string}} Tile */

/**
 * @typedef {object} Cell
 * @property {Tile} [ground] Without one, it is floor.
 * @property {Tile} [mark]
 * @property {Tile} [covered] What lies under a mirror.
 * @property {Tile} [thing]
 * @property {string[]} [start] The ways that the player may face on starting here. With none listed, any way.
 * @property {boolean} [target]
 * @property {boolean} [forbidden]
 */

/**
 * What lies beyond the width and the height is not part of the room, but comes back if the room grows again.
 * @typedef {object} Grid
 * @property {number} width
 * @property {number} height
 * @property {Map<string, Cell>} cells By square. Bare floor need not be listed.
 * @property {Piece[]} monsters In the order in which they move.
 * @property {Trigger[]} triggers
 */

/**
 * @typedef {object} Draft
 * @property {string} id The same for all versions of one puzzle.
 * @property {string} name
 * @property {Model} model
 * @property {string} goal
 * @property {string} solution
 * @property {number} swords
 * @property {boolean} stabsAnywhere
 * @property {string} leaveBy
 * @property {number | null} maxTurns
 * @property {{size: string, squares: string[]} | null} exits They count while the room has the size that they were listed for.
 * @property {Grid | null} grid
 * @property {string} rest Without a grid, the lines of its text that no field here stands for.
 * @property {string[]} comments Whole lines. One of them may hold its origin, which only the server reads.
 * @property {string | null} typed Its text as it was given, until it is changed.
 */

/** @type {Cell} */
const BARE = {};

/** @param {Model} model @param {number} width @param {number} height @returns {Draft} */
export const blank = (model, width, height) => ({
  id: newId(),
  name: "",
  model,
  goal: "clear",
  solution: "",
  swords: 1,
  stabsAnywhere: false,
  leaveBy: "",
  maxTurns: null,
  exits: null,
  grid: { width, height, cells: new Map(), monsters: [], triggers: [] },
  rest: "",
  comments: [],
  typed: null,
});

/** @param {Grid} grid @param {string} square */
export const cellAt = (grid, square) => grid.cells.get(square) ?? BARE;

/** @param {{width: number, height: number}} grid */
export const sizeOf = ({ width, height }) => `${width}x${height}`;

/** In reading order. @param {Grid} grid */
export const squaresOf = ({ width, height }) =>
  Array.from({ length: width * height }, (_, at) => `${at % width},${Math.floor(at / width)}`);

/** @param {Grid} grid @param {string} square */
export function isInside(grid, square) {
  const [x, y] = square.split(",").map(Number);
  return x >= 0 && y >= 0 && x < grid.width && y < grid.height;
}

/** From the ground up. @param {Cell} cell */
export const tilesOf = ({ ground, mark, covered, thing }) =>
  [ground, mark, covered, thing].filter((tile) => tile !== undefined);

/** @param {Cell} cell */
export const isBare = (cell) => !Object.values(cell).some(Boolean);

/** @param {Piece} monster */
export const squaresUnder = ({ square, body = [] }) => [square, ...body];

/** @param {string} line */
export const isOriginLine = (line) => line.startsWith("; origin: {");

/** @param {Layout} layout @returns {Grid} */
function fromLayout({ width, height, pieces, starts, targets, forbid, triggers }) {
  /** @type {Grid} */
  const grid = { width, height, cells: new Map(), monsters: [], triggers };
  /** @param {string} square @param {Cell} more */
  const add = (square, more) => grid.cells.set(square, { ...cellAt(grid, square), ...more });
  for (const piece of pieces) {
    const { name, square, facing } = piece;
    const { layer } = elementOf(piece);
    if (layer === "monster") grid.monsters.push(piece);
    else if (layer === "thing") add(square, { covered: cellAt(grid, square).thing, thing: { name } });
    else add(square, { [layer]: { name, facing } });
  }
  for (const { square, facings } of starts) add(square, { start: facings });
  for (const square of targets) add(square, { target: true });
  for (const square of forbid) add(square, { forbidden: true });
  return grid;
}

/** @param {string} typed @param {Inspection} inspection What the server made of it. @returns {Draft} */
export function fromText(typed, { name, model, goal, solution, layout, text }) {
  const lines = typed.split(/\r\n|\r|\n/).map((line) => line.trim());
  const comments = lines.filter((line) => line.startsWith(";"));
  const draft = { ...blank(model, 0, 0), name, goal, solution: solution ?? "", comments, typed };
  if (!layout) {
    const rest = (text ?? "").split("\n").filter((line) => !/^(name|goal|solution):/.test(line));
    return { ...draft, grid: null, rest: rest.join("\n") };
  }
  return {
    ...draft,
    swords: layout.swords,
    stabsAnywhere: layout.stabs_anywhere,
    leaveBy: layout.leave_by.join(" "),
    maxTurns: layout.max_turns,
    exits: layout.exits && { size: sizeOf(layout), squares: layout.exits },
    grid: fromLayout(layout),
  };
}
