// The Play tab. The server judges each step, and then looks whether the goal is still in reach.

import { post } from "./client.js";
import { auditAsIntended } from "./audit.js";
import { desk } from "./desk.js";
import {
  attempt,
  button,
  card,
  causeOf,
  count,
  fill,
  find,
  make,
  notation,
  paragraph,
  sentence,
  toast,
} from "./dom.js";
import { standing } from "./playback.js";
import { addPanel, isOpen, plainView, redraw, unit } from "./stage.js";

/** @import {Square, View} from "./board.js" */
/** @import {Film, Outlook} from "./types.js" */

const HELP = {
  cuts: "Click a marked square to cut it, a switcher to use it, or a bomb to set it off.",
  blobs: "Click a lone blob to poke it, or two side by side to provoke them.",
  turns:
    "Use the buttons, or click the board and use the numeric keypad, with Q and W to turn. Click a square to place a double, or a clone to switch to it.",
};
/** Each key, its button and its name. */
const KEYS =
  "q↺Turn left,w↻Turn right,7↖North-west,8↑North,9↗North-east,4←West,5·Wait,6→East,1↙South-west,2↓South,3↘South-east".split(
    ",",
  );

const [together, start] = [find("input", "together"), find("select", "hand-start")];

/** One play of one puzzle. Answers about an earlier one find that it has been replaced. */
const newGame = () => ({
  steps: /** @type {string[]} */ ([]),
  film: /** @type {Film | null} */ (null),
  /** The outlook after each number of steps, as far as it was asked for. */
  outlooks: /** @type {(Outlook | undefined)[]} */ ([]),
  /** The stabs of a step that is being put together, or the blob picked for a fight. */
  picked: /** @type {string[]} */ ([]),
  hint: "",
  refusal: "",
  isLooking: false,
  /** Clicks are played in order, however slow the server. */
  queue: Promise.resolve(),
});
let game = newGame();

/** @param {string[]} steps */
const written = (steps) => steps.join(desk.draft.model === "turns" ? "" : " ");

/** @param {() => string[] | null} next Gives the steps to try, once it is this move's turn. */
function move(next) {
  const own = game;
  own.queue = own.queue.then(async () => {
    try {
      const steps = own === game && next();
      if (!steps) return;
      const request = {
        puzzle: await desk.checkedText(),
        solution: written(steps),
        start: Number(start.value),
      };
      /** @type {Film} */
      const film = await post("play", request);
      own.picked = [];
      if (film.steps < steps.length) throw new Error(film.verdict.reason);
      own.outlooks.length = Math.min(steps.length, own.steps.length) + 1;
      Object.assign(own, { steps, film, hint: "", refusal: "" });
      void lookAhead(own);
    } catch (error) {
      own.refusal = causeOf(error);
    } finally {
      if (own === game) render();
    }
  });
}

/** First finds the best from the start, to hold later play against. @param {ReturnType<typeof newGame>} own */
async function lookAhead(own) {
  if (own.isLooking || desk.draft.model === "turns") return;
  own.isLooking = true;
  await attempt(async () => {
    while (own === game && !(own.outlooks[0] && own.outlooks[own.steps.length])) {
      const steps = own.outlooks[0] ? own.steps : [];
      const request = { puzzle: desk.text, solution: written(steps), standard: own.outlooks[0]?.value };
      const outlook = await post("outlook", request);
      if (steps.every((step, at) => step === own.steps[at])) own.outlooks[steps.length] = outlook;
    }
  });
  own.isLooking = false;
  if (own === game) render();
}

/** @param {Square} square */
function click({ x, y }) {
  const square = `${x},${y}`;
  move(() => {
    const [action, [first]] = [game.film?.moves[square], game.picked];
    if (desk.draft.model === "blobs") {
      if (first && first !== square) return [...game.steps, `provoke:${first}/${square}`];
      if (action) return [...game.steps, action];
      game.picked = first ? [] : [square];
    } else if (together.checked) {
      const wanted = action ?? square;
      game.picked = game.picked.includes(square)
        ? game.picked.filter((it) => it !== square)
        : [...game.picked, wanted];
    } else {
      return [...game.steps, action ?? square];
    }
    return null;
  });
}

/** @param {string} key */
const press = (key) => move(() => [...game.steps, key]);

/** @param {Square} square */
const placeOrSwitch = ({ x, y }) =>
  move(() => {
    const action = game.film?.moves[`${x},${y}`];
    return action ? [...game.steps, action] : null;
  });

/** @param {Film} film */
function verdict({ verdict, outcome }) {
  const { steps, outlooks } = game;
  const [best, now] = [outlooks[0], outlooks[steps.length]];
  const { model, goal } = desk.draft;
  const bestText = best?.ending
    ? `The best ${best.value === best.bound ? "solution" : "found"} ${best.ending}.`
    : "";
  if (verdict.killed_by) return card("error", "The player died", paragraph(sentence(verdict.reason ?? "")));
  // The other goals are met wherever one stops.
  if (verdict.meets_goal && (model === "turns" || !/^(most|least)-/.test(goal))) {
    return card("optimal", "The goal is met", paragraph(`This play ${outcome}. ${bestText}`));
  }
  if (model === "turns") return null;
  if (!now) return card("", "Looking ahead…");
  if (now.hope === "lost") {
    const since = outlooks.findIndex((outlook) => outlook?.hope === "lost");
    const when = since === 0 ? "It has been so from the start." : `It was lost by step ${since}.`;
    return card("error", "The goal is out of reach", paragraph(sentence(now.reason)), paragraph(when));
  }
  const [one, many] = unit();
  const rest = now.ending
    ? `From here, ${now.value === now.bound ? "the best" : "one"} ending ${now.ending}.`
    : "";
  if (now.hope === "worse") {
    return card(
      "feasible",
      `The best, ${count(best?.value ?? 0, one, many)}, is out of reach`,
      paragraph(`${rest} ${bestText}`),
    );
  }
  if (now.hope === "open") return card("optimal", "The goal is in reach", paragraph(rest));
  return card(
    "unknown",
    "Too hard to tell at a glance",
    paragraph(rest || "No ending was found, and none is ruled out."),
  );
}

export const takeBack = () => move(() => game.steps.slice(0, -1));

const back = button("Take back", takeBack);
const again = button("Start again", () => move(() => []));
const hint = button("Hint", () => {
  game.hint = game.outlooks[game.steps.length]?.next ?? "";
  render();
});
const keypad = find("div", "keypad");
fill(
  keypad,
  ...KEYS.map((it) =>
    make("button", { ariaLabel: it.slice(2), title: it.slice(2), onclick: () => press(it[0]) }, it[1]),
  ),
);
const caption = make("output", { className: "caption", ariaLabel: "So far" });
const bar = make("div", { className: "transport" }, back, again, hint, caption);

function render() {
  const [{ steps, film, refusal, picked }, { model, swords }] = [game, desk.draft];
  find("p", "hand-help").textContent = HELP[model];
  find("div", "together-field").hidden = model !== "cuts" || swords < 2;
  find("button", "strike").disabled = picked.length === 0;
  find("button", "intend").disabled = back.disabled = again.disabled = steps.length === 0;
  [keypad.hidden, hint.hidden] = [model !== "turns", model === "turns"];
  hint.disabled = !game.outlooks[steps.length]?.next;
  if (film && start.length === 0)
    fill(start, ...film.starts.map((it, at) => make("option", { value: `${at}` }, it)));
  find("div", "hand-start-field").hidden = start.length < 2;
  caption.value = film
    ? `${count(steps.length, model === "turns" ? "turn" : "step")}: ${standing(film.frames[0])}`
    : "";
  fill(
    find("div", "hand-state"),
    refusal && paragraph(refusal, "problem"),
    game.hint && paragraph(`Try ${game.hint}.`, "note"),
    together.checked && picked.length > 0 && paragraph(`Ready to strike: ${picked.join("+")}`, "note"),
    film && verdict(film),
    steps.length > 0 && notation(written(steps)),
  );
  redraw();
}

/** @returns {View} */
function view() {
  if (!game.film) return plainView();
  const { picture } = game.film.frames[0];
  if (desk.draft.model !== "turns") {
    const squares = [...game.picked, game.hint].join(" ").match(/-?\d+,-?\d+/g) ?? [];
    return { picture, bar, click, layers: [{ tile: "ring", squares }] };
  }
  const key = (/** @type {KeyboardEvent} */ event) => {
    const pressed = /^Numpad([1-9])$/.exec(event.code)?.[1] ?? /^[1-9qw]$/i.exec(event.key)?.[0];
    if (pressed) press(pressed.toLowerCase());
    return Boolean(pressed);
  };
  return { picture, bar, key, click: placeOrSwitch };
}

const enter = () => move(() => game.steps);

start.onchange = () => move(() => []);
together.onchange = () => {
  game.picked = [];
  render();
};
find("button", "strike").onclick = () => move(() => [...game.steps, game.picked.join("+")]);
find("button", "intend").onclick = () => {
  desk.edit({ solution: written(game.steps) });
  if (desk.draft.model === "cuts") auditAsIntended();
  else toast("This play is now the puzzle's solution, and is saved with it.");
};
desk.addEventListener("puzzle", () => {
  game = newGame();
  together.checked = false;
  fill(start);
  if (isOpen("hand")) enter();
  render();
});
addPanel("hand", { view, enter });
