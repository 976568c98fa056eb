// The Play tab: clicks and keys become the steps of a play by hand.

import { auditAsIntended } from "./audit.js";
import { catchFocus, cursorSquare, nudgeCursor, putCursorOn } from "./board.js";
import { post } from "./client.js";
import { desk } from "./desk.js";
import { button, buttons, count, fill, find, make, notation, option, paragraph, toast } from "./dom.js";
import { Game } from "./game.js";
import { gameKey, keypad, stepOf } from "./keypad.js";
import { standing } from "./playback.js";
import { prospects } from "./prospects.js";
import { askAbout, screen } from "./questions.js";
import { saveButton } from "./saving.js";
import { addPanel, isOpen, plainView, redraw } from "./stage.js";

/** @import {Square, View} from "./board.js" */

const HELP = {
  cuts: "Click a marked square to cut it, a switcher to use it, or a bomb to set it off.",
  blobs: "Click a lone blob to poke it, or two side by side to provoke them.",
  turns:
    "Move with the numeric keypad, or with 7 8 9, U I O and J K L. Q and W turn, Backspace takes back, and R starts again. C, or a click, switches to a clone.",
};

const together = find("input", "together");
const way = find("select", "hand-start");
const facing = find("select", "hand-facing");
const isNarrow = matchMedia("(max-width: 820px)");

let game = new Game(onChange);
/** The stabs of a step that is being put together, or the blob picked for a fight. @type {string[]} */
let picked = [];
/** The outlook that a hint was asked of. @type {Game["outlook"]} */
let hinted;
let wasPlacing = false;
let switches = 0;

/** @param {Game} changed */
function onChange(changed) {
  if (changed !== game) return;
  const end = game.film?.verdict.end;
  const isPlacing = Boolean(game.film?.placing);
  // As in the game, the cursor for a double sets out from the player.
  if (isPlacing && !wasPlacing && end) putCursorOn(`${end[0]},${end[1]}`);
  wasPlacing = isPlacing;
  render();
}

/** @param {Square} square */
function click({ x, y }) {
  const square = `${x},${y}`;
  void game.add(() => {
    const action = game.film?.moves[square];
    const [first] = picked;
    if (desk.draft.model === "blobs") {
      picked = first || action ? [] : [square];
      if (first && first !== square) return [`provoke:${first}/${square}`];
      return action ? [action] : [];
    }
    if (!together.checked) return [action ?? square];
    picked = picked.includes(square) ? picked.filter((it) => it !== square) : [...picked, action ?? square];
    return [];
  });
}

/** @param {Square} square */
function clickInTurns({ x, y }) {
  const square = `${x},${y}`;
  const isWayIn = game.film?.starts.some((start) => start.startsWith(`${square} `));
  if (isWayIn && game.steps.length === 0 && !game.film?.moves[square])
    return chooseStart(square, facing.value);
  void game.add(() => {
    const action = game.film?.placing ? `[${square}]` : game.film?.moves[square];
    return action ? [action] : [];
  });
}

/** While a double is due, the keys move its cursor, and waiting places it. @param {string} key */
function press(key) {
  screen.clear();
  void game.add(() => {
    if (!game.film?.placing) return [key];
    const step = stepOf(key);
    const { x, y } = step ? nudgeCursor(step) : cursorSquare();
    return key === "5" ? [`[${x},${y}]`] : [];
  });
}

function switchToClone() {
  void game.add(() => {
    const clones = Object.values(game.film?.moves ?? {}).filter((move) => move?.startsWith("{"));
    const next = clones[switches++ % clones.length];
    return next ? [next] : [];
  });
}

/** @param {KeyboardEvent} event */
function key(event) {
  const pressed = gameKey(event);
  const command = { backspace: game.takeBack, r: game.restart, c: switchToClone }[event.key.toLowerCase()];
  if (!pressed && !command) return false;
  // A key that is held down must not run ahead of the picture.
  if (event.repeat && game.waiting > 0) return true;
  if (pressed) press(pressed);
  else void command?.();
  return true;
}

/** @param {string} square @param {string} wanted The facing, if that square allows it. */
function chooseStart(square, wanted) {
  const starts = game.film?.starts ?? [];
  const exact = starts.indexOf(`${square} facing ${wanted}`);
  void game.startAt(exact >= 0 ? exact : starts.findIndex((start) => start.startsWith(`${square} `)));
}

/** @param {HTMLSelectElement} select @param {string[]} values @param {string} value */
function offer(select, values, value) {
  if (select.dataset.offered !== values.join(" ")) fill(select, ...values.map((it) => option(it)));
  select.dataset.offered = values.join(" ");
  select.value = value;
}

function showStarts() {
  const starts = (game.film?.starts ?? []).map((start) => start.split(" facing "));
  const chosen = game.entrance;
  const facings = starts.filter(([square]) => square === chosen.start).map(([, facing]) => facing);
  find("div", "hand-start-field").hidden = starts.length < 2;
  offer(way, [...new Set(starts.map(([square]) => square))], chosen.start);
  offer(facing, facings, chosen.facing);
}

/** A look ahead that failed is tried again. */
async function giveHint() {
  await game.lookAhead();
  hinted = game.outlook;
  render();
}

const hintText = () => (hinted && hinted === game.outlook && hinted.next) || "";

/** Its cuts, and any switcher that it uses. */
function hintSquares() {
  const actions = hintText().split("+");
  const moves = Object.entries(game.film?.moves ?? {});
  const switchers = moves.filter(([, move]) => move?.startsWith("switch:") && actions.includes(move));
  return [...(hintText().match(/-?\d+,-?\d+/g) ?? []), ...switchers.map(([square]) => square)];
}

async function keysToSave() {
  const { puzzle } = await post("recast", { puzzle: await desk.checkedText(), ...game.entrance });
  return { puzzle, solution: game.written() };
}

const back = make("button", { onclick: () => game.takeBack() }, "Take back");
const again = make("button", { onclick: () => game.restart() }, "Start again");
const hint = button("Hint", giveHint);
const pad = keypad(press);
const caption = make("output", { className: "caption", ariaLabel: "So far" });
const bar = make("div", { className: "transport" }, back, again, hint, caption);

/** On a narrow screen the tab is out of sight of the board. */
const placeKeypad = () => (isNarrow.matches ? bar : find("div", "keypad")).prepend(pad);

function render() {
  const { steps, film, refusal } = game;
  const { model, swords } = desk.draft;
  const isTurns = model === "turns";
  find("p", "hand-help").textContent = HELP[model];
  find("div", "together-field").hidden = model !== "cuts" || swords < 2;
  find("button", "strike").disabled = picked.length === 0;
  find("button", "intend").disabled = back.disabled = again.disabled = steps.length === 0;
  pad.hidden = !isTurns;
  hint.hidden = isTurns;
  hint.disabled = !film || Boolean(game.outlook && !game.outlook.next);
  caption.value = film
    ? `${count(steps.length, isTurns ? "turn" : "step")}: ${standing(film.frames[0])}`
    : "";
  showStarts();
  fill(
    find("div", "hand-state"),
    refusal && paragraph(refusal, "problem"),
    hintText() && paragraph(`Try ${hintText()}.`, "note"),
    together.checked && picked.length > 0 && paragraph(`Ready to strike: ${picked.join("+")}`, "note"),
    film && prospects(game, film),
  );
  fill(
    find("div", "hand-steps"),
    steps.length > 0 && notation(game.written()),
    steps.length > 0 && isTurns && buttons(saveButton(desk.origin, keysToSave)),
  );
  askAbout(game);
  redraw();
  if (isOpen("hand")) catchFocus();
}

/** @returns {View} */
function view() {
  const exhibit = screen.view();
  if (exhibit) return exhibit;
  // Keys that come before the first picture wait their turn.
  if (!game.film)
    return desk.draft.model === "turns" ? { ...plainView(), key, hearsFromAfar: true } : plainView();
  const { picture } = game.film.frames[0];
  if (desk.draft.model !== "turns") {
    const squares = [...picked.filter((it) => !it.startsWith("switch:")), ...hintSquares()];
    return { picture, bar, click, layers: [{ tile: "ring", squares }] };
  }
  const others = [...way.options].map(({ value }) => value).filter((it) => it !== game.entrance.start);
  const choice = game.steps.length === 0 && others.length > 0;
  const layers = choice ? [{ tile: "way-in", squares: others, meaning: "another way in" }] : [];
  return { picture, bar, key, layers, click: clickInTurns, hearsFromAfar: true, showsCursor: wasPlacing };
}

function strike() {
  const step = picked.join("+");
  picked = [];
  void game.add(() => [step]);
}

function intend() {
  desk.edit({ solution: game.written() });
  if (desk.draft.model === "cuts") void auditAsIntended();
  else toast("This play is now the puzzle's solution, and is saved with it.");
}

way.onchange = facing.onchange = () => chooseStart(way.value, facing.value);
together.onchange = () => {
  picked = [];
  render();
};
find("button", "strike").onclick = strike;
find("button", "intend").onclick = intend;
isNarrow.onchange = placeKeypad;
placeKeypad();
desk.addEventListener("puzzle", () => {
  game = new Game(onChange);
  picked = [];
  wasPlacing = together.checked = false;
  if (isOpen("hand") && desk.identity) void game.show();
  render();
});
addPanel("hand", {
  view,
  enter: () => game.show(),
  leave: () => screen.pause(),
  history: () => ({
    undo: game.takeBack,
    redo: game.redo,
    canUndo: game.steps.length > 0,
    canRedo: game.undone.length > 0,
  }),
});
