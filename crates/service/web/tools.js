// The brushes, and what a stroke does to a grid.

import { capital } from "./dom.js";
import { cellAt, isInside, squaresOf, squaresUnder, tilesOf } from "./draft.js";
import { elementOf, elements } from "./elements.js";

/** @import {Layer, Square} from "./board.js" */
/** @import {Cell, Grid, Tile} from "./draft.js" */
/** @import {GameElement, Model, Piece} from "./types.js" */

/** What is chosen beside the brushes. The facing is empty for any way. @typedef {{facing: string, age: number, model: Model}} Manner */

/**
 * @typedef {object} Tool
 * @property {string} label
 * @property {string} tile
 * @property {string} group Where in the palette it is.
 * @property {string} key Empty if it has none.
 * @property {Model[]} models
 * @property {string[]} facings
 * @property {(grid: Grid, squares: string[], manner: Manner) => Grid} paint
 */

/** @type {Model[]} */
const ROOMS = ["cuts", "turns"];
const ANY_FACING = ["", "N", "NE", "E", "SE", "S", "SW", "W", "NW"];
/** @type {Record<string, string | undefined>} */
const TURN_KEYS = { "yellow door": "Y", orb: "O", plate: "P" };
/** @type {Record<string, string>} */
const GROUPS = { ground: "Ground", mark: "Ground", thing: "Items", monster: "Monsters" };

/** @param {Grid} grid @param {string[]} squares @param {(cell: Cell) => Cell} change @returns {Grid} */
function changed(grid, squares, change) {
  const cells = new Map(grid.cells);
  for (const square of squares) cells.set(square, change(cellAt(grid, square)));
  return { ...grid, cells };
}

/** @param {Grid} grid @param {string[]} squares @returns {Grid} */
function withoutMonsters(grid, squares) {
  const struck = new Set(squares);
  return { ...grid, monsters: grid.monsters.filter((it) => !squaresUnder(it).some((at) => struck.has(at))) };
}

/** An item lies on whatever ground is there. @param {Cell} cell @param {Tile} thing @returns {Cell} */
function withThing(cell, thing) {
  const below = cell.covered ?? cell.thing;
  const isCovered = thing.name === "mirror" && below && elementOf(below).can_be_covered;
  return { ...cell, thing, covered: isCovered ? below : undefined, start: undefined };
}

/** The squares of a drag, with a corner put into each diagonal step, up to where it meets itself. @param {string[]} squares */
function coiled(squares) {
  const body = [squares[0]];
  for (const square of squares) {
    const last = body[body.length - 1];
    const corner = `${square.split(",")[0]},${last.split(",")[1]}`;
    for (const part of new Set([corner, square])) {
      if (part === body[body.length - 1]) continue;
      if (body.includes(part)) return body;
      body.push(part);
    }
  }
  return body;
}

/** @param {Grid} grid @param {string[]} squares @param {Tile} tile @param {number} age @returns {Grid} */
function withMonsters(grid, squares, tile, age) {
  const [head, ...body] = coiled(squares);
  /** @type {Piece[]} */
  const added =
    tile.name === "serpent"
      ? [{ ...tile, square: head, body }]
      : [...new Set(squares)].map((square) => ({
          ...tile,
          square,
          age: tile.name === "roach egg" ? age : undefined,
        }));
  const taken = added.flatMap(squaresUnder);
  const cleared = withoutMonsters(grid, taken);
  return {
    ...changed(cleared, taken, (cell) => ({ ...cell, start: undefined })),
    monsters: [...cleared.monsters, ...added],
  };
}

/** @param {GameElement} element */
function groupOf({ name, layer, is_in_cuts }) {
  if (is_in_cuts || name === "blob") return "Basic";
  return / (door|gate)$|^(orb|plate)$/.test(name) ? "Doors" : GROUPS[layer];
}

/** @param {GameElement} element @returns {Model[]} */
function modelsOf({ name, is_in_cuts }) {
  if (name === "blob") return ["blobs"];
  if (name === "floor") return [...ROOMS, "blobs"];
  return is_in_cuts ? ROOMS : ["turns"];
}

/** @param {GameElement} element @returns {Tool} */
function brushFor(element) {
  const { name, layer, tile, symbol, facings } = element;
  const group = groupOf(element);
  /** @type {Tool["paint"]} */
  const paint = (grid, squares, { facing, age }) => {
    const laid = { name, facing: facings.includes(facing) ? facing : facings[0] };
    if (layer === "monster") return withMonsters(grid, squares, laid, age);
    if (layer === "thing") return changed(grid, squares, (cell) => withThing(cell, { name }));
    if (layer === "mark") return changed(grid, squares, (cell) => ({ ...cell, mark: laid }));
    return changed(withoutMonsters(grid, squares), squares, () => (name === "floor" ? {} : { ground: laid }));
  };
  return {
    label: capital(name.replace(" switcher", "").replace("-", "–")),
    tile,
    group,
    key: (group === "Basic" ? symbol : TURN_KEYS[name]) ?? "",
    models: modelsOf(element),
    facings,
    paint,
  };
}

/** The cut model has a start only on free floor. @param {Grid} grid @param {string[]} squares @param {Manner} manner */
function withStarts(grid, squares, { facing, model }) {
  const start = facing ? [facing] : [];
  return changed(withoutMonsters(grid, squares), squares, (cell) =>
    model === "cuts" ? { target: cell.target, start } : { ...cell, start },
  );
}

/** @param {Grid} grid @param {string[]} squares */
const withoutStarts = (grid, squares) => changed(grid, squares, (cell) => ({ ...cell, start: undefined }));

/** @param {string} key @param {string} label @param {string} tile @param {Tool["paint"]} paint @returns {Tool} */
const marker = (key, label, tile, paint) => ({
  key,
  label,
  tile,
  group: "Basic",
  models: ROOMS,
  facings: [],
  paint,
});

/** There is one player, who moves. Further entrances have a brush of their own. @type {Tool} */
export const PLAYER = {
  ...marker("@", "Player", "player", (grid, squares, manner) => {
    const others = [...grid.cells].filter(([, cell]) => cell.start).map(([square]) => square);
    return withStarts(withoutStarts(grid, others), squares.slice(-1), manner);
  }),
  facings: ANY_FACING,
};

/** It paints nothing. Clicks join orbs and plates to doors. @type {Tool} */
export const LINK = { ...marker("L", "Link", "toggles", (grid) => grid), group: "Doors", models: ["turns"] };

/** Each takes away, if its stroke begins on a square that has it. @type {Tool[]} */
const TOGGLES = [
  {
    ...marker("E", "Entrance", "way-in", (grid, squares, manner) =>
      cellAt(grid, squares[0]).start ? withoutStarts(grid, squares) : withStarts(grid, squares, manner),
    ),
    facings: ANY_FACING,
  },
  marker("X", "Target", "target", (grid, squares) => {
    const target = !cellAt(grid, squares[0]).target;
    return changed(grid, squares, (cell) => ({ ...cell, target }));
  }),
  marker("!", "Forbid", "forbidden", (grid, squares) => {
    const forbids = !cellAt(grid, squares[0]).forbidden;
    const hasUse = (/** @type {Cell} */ cell) => Boolean(cell.thing) || cell.ground?.name === "plate";
    return changed(grid, squares, (cell) => ({ ...cell, forbidden: forbids && hasUse(cell) }));
  }),
];

/** Tarstuff comes first. It needs the catalogue. */
export function allTools() {
  const brushes = [...elements.values()].map(brushFor);
  const isFirst = (/** @type {Tool} */ tool) => ["tar", "mud", "gel", "blob"].includes(tool.tile);
  return [...brushes.filter(isFirst), ...brushes.filter((it) => !isFirst(it)), PLAYER, ...TOGGLES, LINK];
}

export const eraser = () => brushFor(elementOf({ name: "floor" }));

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

/** @param {Cell} cell */
export const isDoor = ({ ground }) => Boolean(ground && elementOf(ground).is_door);

/** A link goes with its orb, its plate or its door. @param {Grid} grid @returns {Grid} */
function withoutLooseLinks(grid) {
  const standing = grid.triggers.filter(({ square, plate }) => {
    const { ground, thing } = cellAt(grid, square);
    return plate ? ground?.name === "plate" : thing?.name === "orb";
  });
  const triggers = standing.map((trigger) => ({
    ...trigger,
    links: trigger.links.filter(({ door }) => isDoor(cellAt(grid, door))),
  }));
  return { ...grid, triggers };
}

/** The grid after a stroke over these squares. @param {Grid} grid @param {Tool} tool @param {Square[]} trail @param {Manner} manner */
export function stroked(grid, tool, trail, manner) {
  const squares = trail.map(({ x, y }) => `${x},${y}`).filter((square) => isInside(grid, square));
  return squares.length > 0 ? withoutLooseLinks(tool.paint(grid, squares, manner)) : grid;
}

/**
 * Plain tiles for the squares that the server has not drawn yet, so that painting never waits for it.
 * @param {Grid} grid
 * @param {Grid | null} drawn
 * @returns {Layer[]}
 */
export function sketch(grid, drawn) {
  if (grid === drawn) return [];
  const order = [...[...elements.values()].map(({ tile }) => tile), "player", "target", "forbidden"];
  const layers = new Map(order.map((tile) => [tile, /** @type {string[]} */ ([])]));
  for (const square of squaresOf(grid)) {
    const cell = cellAt(grid, square);
    if (drawn && JSON.stringify(cell) === JSON.stringify(cellAt(drawn, square))) continue;
    const marks = [cell.start && "player", cell.target && "target", cell.forbidden && "forbidden"];
    for (const tile of ["floor", ...tilesOf(cell).map((it) => elementOf(it).tile), ...marks]) {
      if (tile) layers.get(tile)?.push(square);
    }
  }
  for (const monster of grid.monsters.filter((it) => !drawn?.monsters.includes(it))) {
    layers.get(elementOf(monster).tile)?.push(...squaresUnder(monster));
  }
  return [...layers]
    .filter(([, squares]) => squares.length > 0)
    .map(([tile, squares]) => ({ tile, squares }));
}
