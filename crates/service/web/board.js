// Shows a picture at a fitting size, and turns the pointer and the keys into squares.

import { fill, find, make } from "./dom.js";
import { outline, parse, shape, SIDE, swatch, tiled } from "./svg.js";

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
 */

/** In pixels. */
const LARGEST_SQUARE = 60;
const ZOOMS = [1, 1.5, 2.25, 3.5, 5];
/** @type {Record<string, number[] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const board = find("div", "board");
const [zoomOut, zoomIn] = [find("button", "zoom-out"), find("button", "zoom-in")];
const overlay = shape("g", {});
const cursor = shape("path", { class: "cursor" });

/** @type {View} */
let view = { picture: undefined };
/** @type {SVGSVGElement | undefined} */
let svg;
let zoom = 0;
/** The cursor's column and row. */
let place = [0, 0];
/** @type {((next: Square) => void) | undefined} */
let goOn;

/** @param {View} next */
export function show(next) {
  const { picture, hidden = [], layers = [], bar } = next;
  if (picture && picture.svg !== view.picture?.svg) {
    svg = parse(picture.svg);
    svg.append(overlay, cursor);
    sizeUp();
    board.replaceChildren(svg);
  }
  view = { ...next, picture: picture ?? view.picture };
  board.classList.toggle("paintable", Boolean(view.stroke));
  board.classList.toggle("clickable", Boolean(view.stroke ?? view.click));
  for (const mark of svg?.querySelectorAll("[class^=mark-], .value") ?? []) {
    mark.toggleAttribute("hidden", hidden.includes(mark.classList[0].replace("mark-", "")));
  }
  overlay.replaceChildren(...layers.map(({ tile, squares }) => tiled(tile, squares.flatMap(placeOf))));
  if (find("div", "bar").firstChild !== bar) fill(find("div", "bar"), bar);

  const meanings = [
    ...(picture?.legend ?? []).filter((it) => !hidden.includes(it.tile)),
    ...layers.filter((it) => it.meaning),
  ];
  fill(
    find("ul", "legend"),
    ...meanings.map(({ tile, meaning }) => make("li", {}, swatch(tile), meaning?.toLowerCase())),
    ...(picture?.notes ?? []).map((note) => make("li", {}, note)),
  );
  moveCursor(place);
}

/** @param {string} square @returns {number[][]} Its column and row, if it is shown. */
function placeOf(square) {
  const [x, y] = square.split(",").map(Number);
  const found = [view.picture?.columns.indexOf(x) ?? -1, view.picture?.rows.indexOf(y) ?? -1];
  return found.includes(-1) ? [] : [found];
}

function sizeUp() {
  [zoomOut.disabled, zoomIn.disabled] = [zoom === 0, zoom === ZOOMS.length - 1];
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
  const [square, where] = [{ x: columns[place[0]], y: rows[place[1]] }, find("output", "where")];
  if (where.value !== `${square.x},${square.y}`) where.value = `${square.x},${square.y}`;
  return square;
}

/** @param {MouseEvent} event */
function pointAt(event) {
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

board.addEventListener("pointerdown", (event) => {
  const { square, isInside } = pointAt(event);
  if (!isInside || !view.stroke || !event.isPrimary || event.button === 1) return;
  // The picture is replaced in mid-stroke, so the events must not depend on it.
  board.setPointerCapture(event.pointerId);
  goOn = view.stroke(square, event.button === 2);
});
board.addEventListener("pointermove", (event) => {
  const { square } = pointAt(event);
  if (event.isPrimary) goOn?.(square);
});
board.onpointerup = board.onpointercancel = () => (goOn = undefined);
board.onpointerleave = () => board.classList.remove("pointed");
board.oncontextmenu = () => !view.stroke;
board.addEventListener("click", (event) => {
  const { square, isInside } = pointAt(event);
  if (isInside) view.click?.(square);
});

board.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const [here, arrow] = [moveCursor(place), ARROWS[event.key]];
  if (view.key?.(event, here)) return event.preventDefault();
  if (arrow) {
    const next = moveCursor([place[0] + arrow[0], place[1] + arrow[1]]);
    if (event.shiftKey) view.stroke?.(here, false)(next);
    cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  } else if (event.key === " " || event.key === "Enter") {
    view.stroke?.(here, false);
    view.click?.(here);
  } else {
    return;
  }
  board.classList.add("pointed");
  event.preventDefault();
});

/** @param {number} step */
function zoomBy(step) {
  zoom += step;
  sizeUp();
  board.scrollTo((board.scrollWidth - board.clientWidth) / 2, (board.scrollHeight - board.clientHeight) / 2);
}
zoomOut.onclick = () => zoomBy(-1);
zoomIn.onclick = () => zoomBy(1);
new ResizeObserver(sizeUp).observe(board);
