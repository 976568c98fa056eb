// Shows a picture at a fitting size, with a cursor on one of its squares.

import { fill, find, make } from "./dom.js";
import { morph, outline, parse, shape, SIDE, swatch, tiled } from "./svg.js";

/** @import {Picture} from "./types.js" */

/** A tile on some squares, each written `x,y`. @typedef {{tile: string, squares: string[], meaning?: string}} Layer */
/** @typedef {{x: number, y: number}} Square */

/**
 * @typedef {object} View
 * @property {Picture | undefined} picture
 * @property {string[]} [hidden] The picture's marks that are not wanted.
 * @property {Layer[]} [layers]
 * @property {HTMLElement} [bar] Controls that belong below the board.
 * @property {(square: Square) => void} [click]
 * @property {(square: Square, erases: boolean) => (next: Square) => void} [stroke] Begins one, and gives how it goes on.
 * @property {(event: KeyboardEvent, square: Square) => boolean} [key] Gives whether it used the key.
 * @property {boolean} [hearsFromAfar] Whether it takes keys even while the board lacks the focus.
 * @property {boolean} [showsCursor] Whether the cursor shows even while nothing points at the board.
 * @property {(square: string) => string[]} [describe] What is on a square.
 */

/** In pixels. */
const LARGEST_SQUARE = 60;
const ZOOMS = [1, 1.5, 2.25, 3.5, 5];
const LINK_SIGNS = ["opens", "closes", "toggles"];

export const board = find("div", "board");
const zoomOut = find("button", "zoom-out");
const zoomIn = find("button", "zoom-in");
const where = find("output", "where");
const overlay = shape("g", {});
const cursor = shape("path", { class: "cursor" });

/** @type {View} */
export let view = { picture: undefined };
/** @type {SVGSVGElement | undefined} */
let svg;
let zoom = 0;
/** The cursor's column and row. */
let place = [0, 0];
let legendShown = "";

/** @param {View} next */
export function show(next) {
  const { picture, hidden = [], layers = [], bar } = next;
  if (picture && picture.svg !== view.picture?.svg) setPicture(parse(picture.svg));
  view = { ...next, picture: picture ?? view.picture };
  board.classList.toggle("paintable", Boolean(view.stroke));
  board.classList.toggle("clickable", Boolean(view.stroke ?? view.click));
  board.classList.toggle("aiming", Boolean(view.showsCursor));
  for (const mark of svg?.querySelectorAll("[class^=mark-], .value, .link") ?? []) {
    mark.toggleAttribute("hidden", hidden.includes(mark.classList[0].replace("mark-", "")));
  }
  overlay.replaceChildren(...layers.map(({ tile, squares }) => tiled(tile, squares.flatMap(placeOf))));
  if (find("div", "bar").firstChild !== (bar ?? null)) fill(find("div", "bar"), bar);
  showLegend(next);
  moveCursor(place);
}

/** A picture of the same size goes into the old frame, which then need not be measured or scrolled again. @param {SVGSVGElement} next */
function setPicture(next) {
  if (svg && svg.getAttribute("viewBox") === next.getAttribute("viewBox")) {
    return morph(svg.children[0], next.children[0]);
  }
  svg = next;
  svg.append(overlay, cursor);
  sizeUp();
  board.replaceChildren(svg);
}

/** @param {View} view */
function showLegend({ picture, hidden = [], layers = [] }) {
  const unwanted = hidden.includes("link") ? [...hidden, ...LINK_SIGNS] : hidden;
  const meanings = [
    ...(picture?.legend ?? []).filter((it) => !unwanted.includes(it.tile)),
    ...layers.filter((it) => it.meaning),
  ].map(({ tile, meaning }) => [tile, meaning?.toLowerCase() ?? ""]);
  const notes = picture?.notes ?? [];
  const wanted = JSON.stringify([meanings, notes]);
  if (wanted === legendShown) return;
  legendShown = wanted;
  fill(
    find("ul", "legend"),
    ...meanings.map(([tile, meaning]) => make("li", {}, swatch(tile), meaning)),
    ...notes.map((note) => make("li", {}, note)),
  );
}

/** @param {string} square @returns {number[][]} Its column and row, if it is shown. */
function placeOf(square) {
  const [x, y] = square.split(",").map(Number);
  const found = [view.picture?.columns.indexOf(x) ?? -1, view.picture?.rows.indexOf(y) ?? -1];
  return found.includes(-1) ? [] : [found];
}

function sizeUp() {
  zoomOut.disabled = zoom === 0;
  zoomIn.disabled = zoom === ZOOMS.length - 1;
  if (!svg) return;
  const { width, height } = svg.viewBox.baseVal;
  board.style.setProperty("--shape", `${width} / ${height}`);
  const fit = Math.min(board.offsetWidth / width, board.offsetHeight / height, LARGEST_SQUARE / SIDE);
  svg.setAttribute("width", `${Math.floor(width * fit * ZOOMS[zoom])}`);
  svg.setAttribute("height", `${Math.floor(height * fit * ZOOMS[zoom])}`);
}

/** Keeps the cursor on the picture, and gives its square. @param {number[]} wanted @returns {Square} */
function moveCursor(wanted) {
  const { columns = [0], rows = [0] } = view.picture ?? {};
  place = [columns, rows].map((axis, at) => Math.max(0, Math.min(axis.length - 1, wanted[at])));
  cursor.setAttribute("d", outline([place]));
  const square = { x: columns[place[0]], y: rows[place[1]] };
  tellOf(`${square.x},${square.y}`);
  return square;
}

/** Says what is on a square, and lights up its links. @param {string} square */
function tellOf(square) {
  const said = view.describe?.(square) ?? [];
  for (const link of svg?.querySelectorAll(".link") ?? []) {
    const isLit = Boolean(link.getAttribute("data-ends")?.split(" ").includes(square));
    link.classList.toggle("lit", isLit);
    if (isLit) said.push(link.getAttribute("data-says") ?? "");
  }
  const text = said.length > 0 ? `${square}: ${said.join("; ")}` : square;
  if (where.value !== text) where.value = text;
}

export const cursorSquare = () => moveCursor(place);

/** @param {string} square */
export const putCursorOn = (square) => moveCursor(placeOf(square)[0] ?? place);

/** @param {number[]} step Columns and rows. */
export function nudgeCursor([across, down]) {
  const square = moveCursor([place[0] + across, place[1] + down]);
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  return square;
}

/** @param {MouseEvent} event */
export function pointAt(event) {
  const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg?.getScreenCTM()?.inverse());
  const wanted = [point.x, point.y].map((it) => Math.floor(it / SIDE));
  const square = moveCursor(wanted);
  const { left, top } = board.getBoundingClientRect();
  const isOnScrollbar =
    event.clientX - left >= board.clientWidth || event.clientY - top >= board.clientHeight;
  const isInside = !isOnScrollbar && wanted.every((it, axis) => it === place[axis]);
  board.classList.toggle("pointed", isInside);
  return { square, isInside };
}

/** Gives the board the focus if the control that had it is gone. */
export function catchFocus() {
  const focused = document.activeElement;
  const isLost = !focused || focused === document.body || focused.matches(":disabled, [hidden] *");
  if (isLost) board.focus({ preventScroll: true });
}

/** @param {number} step */
function zoomBy(step) {
  zoom += step;
  sizeUp();
  board.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
}
zoomOut.onclick = () => zoomBy(-1);
zoomIn.onclick = () => zoomBy(1);
new ResizeObserver(sizeUp).observe(board);
