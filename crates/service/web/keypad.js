// The game's keys, on the keyboard and as buttons.

import { make } from "./dom.js";

/** Each key as it is written, its button, its name, and the way that it moves a cursor. @type {[string, string, string, number[]?][]} */
const KEYS = [
  ["q", "↺", "Turn left"],
  ["w", "↻", "Turn right"],
  ["7", "↖", "North-west", [-1, -1]],
  ["8", "↑", "North", [0, -1]],
  ["9", "↗", "North-east", [1, -1]],
  ["4", "←", "West", [-1, 0]],
  ["5", "·", "Wait"],
  ["6", "→", "East", [1, 0]],
  ["1", "↙", "South-west", [-1, 1]],
  ["2", "↓", "South", [0, 1]],
  ["3", "↘", "South-east", [1, 1]],
];

/** The game's keys for a keyboard without a keypad, below 7, 8 and 9, and the arrows. @type {Record<string, string | undefined>} */
const STAND_INS = {
  u: "4",
  i: "5",
  o: "6",
  j: "1",
  k: "2",
  l: "3",
  arrowup: "8",
  arrowdown: "2",
  arrowleft: "4",
  arrowright: "6",
};

/** The key of the game that was pressed, if any. @param {KeyboardEvent} event */
export function gameKey({ code, key }) {
  const typed = key.toLowerCase();
  return /^Numpad([1-9])$/.exec(code)?.[1] ?? /^[1-9qw]$/.exec(typed)?.[0] ?? STAND_INS[typed];
}

/** @param {string} key */
export const stepOf = (key) => KEYS.find(([written]) => written === key)?.[3];

/** @param {(key: string) => void} press */
export const keypad = (press) =>
  make(
    "div",
    { className: "keypad" },
    ...KEYS.map(([key, sign, name]) =>
      make("button", { ariaLabel: name, title: name, onclick: () => press(key) }, sign),
    ),
  );
