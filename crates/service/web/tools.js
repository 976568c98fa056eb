// The brushes, and what a stroke does to a grid.

import { BARE, squareAt } from "./draft.js";

/** @import {Layer, Square} from "./board.js" */
/** @import {Cell, Grid} from "./draft.js" */
/** @import {Model} from "./types.js" */

/**
 * @typedef {object} Tool
 * @property {string} key Its symbol in .room text, where it has one.
 * @property {string} label
 * @property {string} tile
 * @property {Model[]} models
 * @property {(cell: Cell, first: Cell) => Cell} apply `first` is where the stroke began, as it was then.
 */

/** @type {Model[]} */
const ROOMS = ["cuts", "turns"];

/** An item lies on whatever ground is there. @param {string} key @param {string} label @param {string} tile @returns {Tool} */
const item = (key, label, tile, models = ROOMS) => ({
  key,
  label,
  tile,
  models,
  apply: (cell) => ({ ...cell, item: key, start: false }),
});

/** @param {string} key @param {string} label @param {string} tile @returns {Tool} */
const ground = (key, label, tile) => ({
  key,
  label,
  tile,
  models: ROOMS,
  apply: () => ({ ...BARE, floor: key }),
});

/** @param {Cell} cell @param {boolean} start */
const entrance = (cell, start) => (start ? { ...BARE, target: cell.target, start } : { ...cell, start });

/** @type {Tool} */
export const ERASER = { ...ground(".", "Floor", "floor"), models: [...ROOMS, "blobs"] };

/** @type {Tool[]} */
export const TOOLS = [
  item("T", "Tar", "tar"),
  item("M", "Mud", "mud"),
  item("G", "Gel", "gel"),
  item("O", "Blob", "blob", ["blobs"]),
  ERASER,
  ground("#", "Wall", "wall"),
  ground("_", "Pit", "pit"),
  { ...item("@", "Player", "player"), apply: (cell) => entrance(cell, true) },
  { ...item("E", "Entrance", "player"), apply: (cell, first) => entrance(cell, !first.start) },
  { ...item("X", "Target", "target"), apply: (cell, first) => ({ ...cell, target: !first.target }) },
  item("1", "Tar–mud", "tar-mud"),
  item("2", "Tar–gel", "tar-gel"),
  item("3", "Gel–mud", "gel-mud"),
  item("*", "Bomb", "bomb"),
  {
    ...item("!", "Forbid", "forbidden", ["cuts"]),
    apply: (cell, first) => ({ ...cell, forbidden: Boolean(cell.item) && !first.forbidden }),
  },
];

/** A fast pointer skips squares. @param {Square} from @param {Square} to */
export function between(from, to) {
  const steps = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y), 1);
  return Array.from({ length: steps + 1 }, (_, step) => ({
    x: Math.round(from.x + ((to.x - from.x) * step) / steps),
    y: Math.round(from.y + ((to.y - from.y) * step) / steps),
  }));
}

/** @param {Square} from @param {Square} to */
export const box = (from, to) =>
  between(from, { x: from.x, y: to.y }).flatMap((left) => between(left, { x: to.x, y: left.y }));

/** The grid after a stroke over these squares; the same grid if nothing changes. @param {Grid} grid @param {Tool} tool @param {Square[]} squares */
export function stroked(grid, tool, squares) {
  let places = squares
    .filter(({ x, y }) => x < grid.width && y < grid.height)
    .map(({ x, y }) => y * grid.width + x);
  let cells = [...grid.cells];
  // There is one player, who moves. Further entrances have a brush of their own.
  if (tool.key === "@") {
    places = places.slice(-1);
    cells = cells.map((cell) => (cell.start ? entrance(cell, false) : cell));
  }
  for (const at of places) cells[at] = tool.apply(cells[at], grid.cells[places[0]]);
  return cells.every((cell, at) => isSame(cell, grid.cells[at])) ? grid : { ...grid, cells };
}

/** @param {Cell} one @param {Cell} other */
const isSame = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);

/**
 * Plain tiles for the squares that the server has not drawn yet, so that painting never waits for it.
 * @param {Grid} grid
 * @param {Grid | null} drawn
 * @returns {Layer[]}
 */
export function sketch(grid, drawn) {
  const order = ["floor", "wall", "pit", ...TOOLS.map((tool) => tool.tile)];
  const layers = new Map(order.map((tile) => [tile, /** @type {string[]} */ ([])]));
  grid.cells.forEach((cell, at) => {
    if (drawn && isSame(cell, drawn.cells[at])) return;
    const keys = [".", cell.floor, cell.item, cell.start && "@", cell.target && "X", cell.forbidden && "!"];
    for (const { tile } of TOOLS.filter((tool) => keys.includes(tool.key))) {
      layers.get(tile)?.push(squareAt(grid, at));
    }
  });
  return [...layers]
    .filter(([, squares]) => squares.length > 0)
    .map(([tile, squares]) => ({ tile, squares }));
}
