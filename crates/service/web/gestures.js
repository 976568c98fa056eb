// Turns the pointer and the keys into clicks and strokes on the board's squares.

import { board, cursorSquare, nudgeCursor, pointAt, view } from "./board.js";

/** @import {Square} from "./board.js" */

/** The columns and rows that each arrow key moves by. @type {Record<string, number[] | undefined>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DOUBLE_CLICK_MILLISECONDS = 500;
/** A finger that has moved less than this may yet turn out to be half of a pinch. */
const SLACK_PIXELS = 12;

/** How the pointer's stroke goes on. @type {((next: Square) => void) | undefined} */
let goOn;
/** The same for the keyboard's. @type {((next: Square) => void) | undefined} */
let keysGoOn;
/** Where a finger came down that has not painted yet. @type {{square: Square, event: PointerEvent} | undefined} */
let touched;
/** The latest press anywhere but on the board. @type {PointerEvent | undefined} */
let pressedElsewhere;
let isPressIgnored = false;

/** @param {MouseEvent} one @param {MouseEvent} other */
const distance = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);

/** Whether it is the second half of a double click on something that has since made way. @param {PointerEvent} event */
const isEcho = (event) =>
  pressedElsewhere !== undefined &&
  event.timeStamp - pressedElsewhere.timeStamp < DOUBLE_CLICK_MILLISECONDS &&
  distance(event, pressedElsewhere) < 4;

function beginTouchedStroke() {
  goOn = touched && view.stroke?.(touched.square, false);
  touched = undefined;
}

document.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) touched = goOn = undefined;
  if (!event.composedPath().includes(board)) pressedElsewhere = event;
});
board.addEventListener("pointerdown", (event) => {
  keysGoOn = undefined;
  isPressIgnored = isEcho(event);
  if (isPressIgnored) return;
  const { square, isInside } = pointAt(event);
  const before = view;
  // A field takes its new value on losing the focus. If that changes the room, the press was only for that.
  board.focus({ preventScroll: true });
  if (view !== before || !isInside || !view.stroke || !event.isPrimary || event.button === 1) return;
  // The picture is replaced in mid-stroke, so the events must not depend on it.
  board.setPointerCapture(event.pointerId);
  if (event.pointerType === "touch") touched = { square, event };
  else goOn = view.stroke(square, event.button === 2);
});
board.addEventListener("pointermove", (event) => {
  if (!event.isPrimary) return;
  endKeyStroke();
  const { square } = pointAt(event);
  if (touched && distance(event, touched.event) > SLACK_PIXELS) beginTouchedStroke();
  goOn?.(square);
});
board.onpointerup = () => {
  beginTouchedStroke();
  goOn = undefined;
};
board.onpointercancel = () => (touched = goOn = undefined);
board.onpointerleave = () => board.classList.remove("pointed");
board.oncontextmenu = () => !view.stroke;
board.addEventListener("click", (event) => {
  const { square, isInside } = pointAt(event);
  if (isInside && !isPressIgnored) view.click?.(square);
});

/** Begins a stroke that Shift and the arrows carry on. @param {Square} square */
export function strokeWithKeys(square) {
  keysGoOn = view.stroke?.(square, false);
}

export const endKeyStroke = () => (keysGoOn = undefined);

/** @param {KeyboardEvent} event */
const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;

board.addEventListener("keydown", (event) => {
  if (hasModifier(event)) return void endKeyStroke();
  const here = cursorSquare();
  const arrow = ARROWS[event.key];
  if (view.key?.(event, here)) return event.preventDefault();
  if (arrow && event.shiftKey) {
    if (!keysGoOn) strokeWithKeys(here);
    const next = nudgeCursor(arrow);
    keysGoOn?.(next);
  } else if (arrow) {
    endKeyStroke();
    nudgeCursor(arrow);
  } else if (event.key === " " || event.key === "Enter") {
    strokeWithKeys(here);
    view.click?.(here);
  } else {
    return;
  }
  board.classList.add("pointed");
  event.preventDefault();
});
board.onblur = endKeyStroke;

/** Whether a key or a paste is meant for a field or a dialog, and not for the puzzle. @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  Boolean(target.closest("dialog, textarea, input:not([type=checkbox], [type=range])"));

/** Whether the control that has the focus does something with this key. @param {KeyboardEvent} event */
function isForControl(event) {
  const { target, key } = event;
  if (!(target instanceof Element)) return false;
  if (isTyping(event) || target.closest("#board, select, [type=range]")) return true;
  return (key === " " || key === "Enter") && target !== document.body;
}

// A solution can be stepped through, and a room played, straight after pressing any button.
document.addEventListener("keydown", (event) => {
  const isHeard = view.hearsFromAfar && !board.closest("[hidden]") && !event.defaultPrevented;
  if (!isHeard || hasModifier(event) || isForControl(event)) return;
  if (view.key?.(event, cursorSquare())) event.preventDefault();
});
