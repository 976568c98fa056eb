// A puzzle as the user has it so far, valid or not. Drafts are never changed, so undo only keeps the old ones.

/** @import {Inspection, Model, Rows} from "./types.js" */

/**
 * `floor` and `item` are symbols of .room text.
 * @typedef {{floor: string, item: string, target: boolean, start: boolean, forbidden: boolean}} Cell
 */
/** @typedef {{width: number, height: number, cells: Cell[]}} Grid */

/**
 * @typedef {object} Draft
 * @property {string} id The same for all versions of one opening of a puzzle.
 * @property {string} name
 * @property {Model} model
 * @property {string} goal
 * @property {string} solution
 * @property {number} swords
 * @property {boolean} stabsAnywhere
 * @property {Grid | null} grid
 * @property {string} rest Without a grid, the lines of its text that no field here stands for.
 * @property {string[]} notes What was assumed in reading it from a hold.
 */

/** @type {Cell} */
export const BARE = { floor: ".", item: "", target: false, start: false, forbidden: false };

/** @param {Grid | null} old @param {number} width @param {number} height @returns {Grid} */
export function resized(old, width, height) {
  const cell = (/** @type {number} */ x, /** @type {number} */ y) =>
    old && x < old.width && y < old.height ? old.cells[y * old.width + x] : BARE;
  const cells = Array.from({ length: width * height }, (_, at) => cell(at % width, Math.floor(at / width)));
  return { width, height, cells };
}

/** @param {Model} model @param {number} width @param {number} height @returns {Draft} */
export function blank(model, width, height) {
  const [id, grid] = [Math.random().toString(36).slice(2), resized(null, width, height)];
  return {
    id,
    name: "",
    model,
    goal: "clear",
    solution: "",
    swords: 1,
    stabsAnywhere: false,
    grid,
    rest: "",
    notes: [],
  };
}

/** @param {Grid} grid @param {number} at */
export const squareAt = (grid, at) => `${at % grid.width},${Math.floor(at / grid.width)}`;

/** @param {Rows} rows @returns {Grid} */
function fromRows(rows) {
  const grid = resized(null, rows.floor[0].length, rows.floor.length);
  const [floor, items] = [rows.floor.join(""), rows.items.join("")];
  const [targets, starts, forbidden] = [rows.targets, rows.starts, rows.forbid].map((list) => new Set(list));
  const cells = grid.cells.map((_, at) => ({
    floor: floor[at],
    item: items[at] === "." ? "" : items[at],
    target: targets.has(squareAt(grid, at)),
    start: starts.has(squareAt(grid, at)),
    forbidden: forbidden.has(squareAt(grid, at)),
  }));
  return { ...grid, cells };
}

/** @param {Inspection} inspection @returns {Draft} */
export function fromInspection({ name, model, goal, solution, grid, text }) {
  const rest = (text ?? "").split("\n").filter((line) => !/^(name|goal|solution):/.test(line));
  return {
    ...blank(model, 0, 0),
    name,
    goal,
    solution: solution ?? "",
    swords: grid?.swords ?? 1,
    stabsAnywhere: grid?.stabs_anywhere ?? false,
    grid: grid && fromRows(grid),
    rest: grid ? "" : rest.join("\n"),
  };
}

/** @param {string} key @param {string | number | false} value */
const line = (key, value) => (value ? `${key}: ${value}\n` : "");

/** @param {Draft} draft @param {Grid} grid */
function gridText(draft, grid) {
  /** @param {(cell: Cell) => boolean} has */
  const list = (has) => grid.cells.flatMap((cell, at) => (has(cell) ? [squareAt(grid, at)] : [])).join(" ");
  /** @param {(cell: Cell) => string} symbol */
  const layer = (symbol) =>
    grid.cells
      .map(symbol)
      .join("")
      .replace(new RegExp(`.{${grid.width}}`, "g"), "$&\n");
  const map = `map:\n${layer((cell) => cell.item || cell.floor)}`;
  if (draft.model === "blobs") return `game: blobs\n${map}`;
  const isCuts = draft.model === "cuts";
  return [
    line("model", draft.model),
    line("swords", isCuts && draft.swords > 1 && draft.swords),
    line("stabs", isCuts && draft.stabsAnywhere && "anywhere"),
    line(
      "starts",
      list((cell) => cell.start),
    ),
    line(
      "targets",
      list((cell) => cell.target),
    ),
    line(
      "forbid",
      list((cell) => cell.forbidden),
    ),
    map,
    grid.cells.some((cell) => cell.item && cell.floor !== ".")
      ? `floor:\n${layer((cell) => cell.floor)}`
      : "",
  ].join("");
}

/** Just what decides its solutions, as .room text. @param {Draft} draft */
export const puzzleText = (draft) =>
  line("goal", draft.goal) + (draft.grid ? gridText(draft, draft.grid) : draft.rest);

/** All of it, as .room text. @param {Draft} draft */
export const fullText = (draft) =>
  line("name", draft.name.trim()) + line("solution", draft.solution) + puzzleText(draft);
