// What can be asked at any point of a play by hand: how to finish it, and whether the tar can still be cleared.

import { get, post, Refused } from "./client.js";
import { desk } from "./desk.js";
import { button, buttons, card, count, fill, find, once, paragraph, sentence } from "./dom.js";
import { Runner } from "./job.js";
import { fetchArgument } from "./proof.js";
import { Screen } from "./screen.js";
import { caveat, LIMITS } from "./solve.js";
import { redraw } from "./stage.js";

/** @import {Game} from "./game.js" */
/** @import {Ticket} from "./job.js" */
/** @import {Asked, Recast, Result} from "./types.js" */

const WITH_A_MOTHER = "Cuts alone cannot tell while a mother lives, so this was searched key by key.";

const answers = find("div", "hand-answer");
export const screen = new Screen("Back to my play");

/** The play that is asked about. @type {Game | null} */
let game = null;
/** Rises whenever what was asked before no longer matters. */
let era = 0;

/** @param {HTMLElement[]} message */
function clear(...message) {
  era += 1;
  fill(answers, ...message);
  screen.clear();
}

const runner = new Runner("hand", { clear, present });

/** @param {Game} game */
const pointOf = (game) => `${desk.identity} ${game.start} ${game.written()}`;

/** Shows any answer about the point that this play has come to. @param {Game} current */
export function askAbout(current) {
  game = current;
  runner.turnTo(desk.identity && current.film ? pointOf(current) : null);
  find("div", "asking").hidden = !current.film || current.film.has_ended;
  find("button", "ask-clear").hidden = desk.draft.model === "blobs";
}

/** @param {object} from The puzzle and the play. @returns {Promise<Recast>} */
async function asClearing(from) {
  try {
    return await post("recast", { ...from, in_cuts: true, goal: "clear" });
  } catch (error) {
    // The cut model refuses a room in which tarstuff still grows.
    if (!(error instanceof Refused && error.status === 400)) throw error;
    return post("recast", { ...from, goal: "clear" });
  }
}

/** @param {"finish" | "clear"} about */
const ask = (about) =>
  runner.start(async () => {
    const text = await desk.checkedText();
    if (!game) throw new Error("there is no play to ask about");
    const question = pointOf(game);
    const from = { puzzle: text, ...game.entrance, after: game.written() };
    /** @type {Recast} */
    const { puzzle } = about === "clear" ? await asClearing(from) : await post("recast", from);
    if (question !== pointOf(game)) throw new Error("the play has moved on; ask again");
    return { question, about, request: { puzzle } };
  });

/** @param {Result} result @param {Ticket} ticket */
async function present(result, { id, about }) {
  const mine = ++era;
  /** @type {Asked} */
  const asked = await get(`jobs/${id}/puzzles/0`);
  /** @type {Recast} */
  const { origin } = await post("recast", { puzzle: asked.puzzle });
  if (mine !== era || !game) return;
  const verdict = about === "clear" ? clearing(game, result, asked) : finishing(game, result);
  const { status, certificate } = result;
  verdict.append(paragraph(caveat(status, origin), "caveat"));
  if (status === "impossible" && certificate) {
    verdict.append(buttons(button("Show why", () => screen.prove(() => fetchArgument(certificate)))));
  }
  fill(answers, verdict, screen.element);
  redraw();
}

/** @param {Result} result */
const undecided = ({ limit }) =>
  paragraph(`${LIMITS[limit ?? ""] ?? ""} No way was found, and none is ruled out.`);

/** @param {Game} game @param {Result} result */
function finishing(game, result) {
  const { status, solution, reason, limit } = result;
  if (status === "impossible")
    return card("error", "It cannot be finished from here", paragraph(sentence(reason)));
  if (solution === null) return card("unknown", "No finish was found", undecided(result));
  const rest = game.split(solution);
  if (rest.length === 0) return card("optimal", "Nothing is left to do");
  const whole = { solution: game.written([...game.steps, ...rest]), ...game.entrance };
  return card(
    status,
    `It can be finished in ${count(rest.length, desk.draft.model === "turns" ? "more turn" : "more step")}`,
    paragraph(limit ? `${LIMITS[limit] ?? ""} A better finish may exist.` : "No finish is better."),
    buttons(
      button("Watch the finish", () => screen.play("The whole play", desk.text, whole, game.steps.length)),
      button("Play it for me", () => game.add(() => rest)),
    ),
  );
}

/** @param {Game} game @param {Result} result @param {Asked} asked */
function clearing(game, result, { puzzle, model }) {
  const { status, value, solution, reason } = result;
  const how = model === "turns" && game.steps.length > 0 && paragraph(WITH_A_MOTHER);
  if (status === "impossible") {
    return card("error", "The tar cannot be cleared from here", paragraph(sentence(reason)), how);
  }
  if (solution === null)
    return card("unknown", "Whether the tar can be cleared is undecided", undecided(result), how);
  if (solution === "") return card("optimal", "No tarstuff is left");
  const more = count(value ?? 0, model === "turns" ? "more turn" : "more cut");
  return card(
    "optimal",
    "The tar can still be cleared",
    paragraph(`${status === "optimal" ? "The best way" : "One way"} takes ${more}.`),
    how,
    buttons(button("Watch how", () => screen.play("This way", puzzle, result))),
  );
}

find("button", "ask-finish").onclick = once(() => ask("finish"));
find("button", "ask-clear").onclick = once(() => ask("clear"));
