// The Audit tab: is there a way round the intended solution? Findings lie over the room as layers.

import { desk, read, Unreadable } from "./desk.js";
import {
  buttonFor,
  capital,
  card,
  count,
  figures,
  fill,
  find,
  make,
  once,
  paragraph,
  sentence,
} from "./dom.js";
import { Runner } from "./job.js";
import { Screen } from "./screen.js";
import { Drawer } from "./shelf.js";
import { caveat } from "./solve.js";
import { addPanel, openPanel, plainView, redraw, unit } from "./stage.js";
import { swatch } from "./svg.js";
import { puzzleText } from "./writing.js";

/** @import {Layer} from "./board.js" */
/** @import {Ticket} from "./job.js" */
/** @import {Audit, Result, Route} from "./types.js" */

const VERDICTS = {
  optimal: ["optimal", "No shortcut", "The intended solution works, and none is better."],
  shortcut: ["error", "There is a shortcut", "The intended solution works, but another is better."],
  broken: ["error", "The intended solution is broken", "It does not meet the goal."],
  undecided: ["unknown", "Undecided", "The intended solution works, and is not proven best."],
};
const ABOUT = {
  cuts: "An audit looks for a way round the intended solution, for needless mimics, switchers and bombs, and for what every solution does. Type the solution, or make it under Play.",
  turns: "An audit looks for a way round the intended keys. Type them, or make them under Play.",
  blobs: "An audit needs a room, and takes no blobs.",
};
/** An audit in the turn model does not look for these. */
const NOT_SOUGHT = {
  always_cut: [],
  never_uncovered: [],
  never_reached: [],
  losing_first_cuts: [],
  exclusive_targets: [],
  solutions: [],
};

const results = find("div", "audit-result");
const intended = find("input", "intended");
const screen = new Screen("Back to the findings");
/** What was typed and is not yet part of its puzzle, by the puzzle's identity. @type {Drawer<string>} */
const unused = new Drawer("intended", 100);
/** @type {(Layer & {box: HTMLInputElement})[]} */
let layers = [];

/** @param {HTMLElement[]} message */
function clear(...message) {
  layers = [];
  fill(results, ...(message.length > 0 ? message : [paragraph(ABOUT[desk.draft.model], "empty")]));
  screen.clear();
}

const runner = new Runner("audit", { clear, present });

/** An audit is of a puzzle and of what the field says. */
const question = () => desk.identity && `${desk.identity} ${intended.value.trim()}`;

/** Only steps that the server can read go into the puzzle's text. */
async function takeIntended() {
  const solution = intended.value.trim();
  const { draft, identity } = desk;
  if (solution !== draft.solution) {
    await read(`solution: ${solution}\n${puzzleText(draft)}`).catch((error) => {
      if (!(error instanceof Unreadable)) throw error;
      throw new Error(`the intended solution cannot be read: ${error.message.replace(/^line 1: /, "")}`);
    });
  }
  if (desk.draft !== draft || intended.value.trim() !== solution) return;
  unused.set(`${identity}`);
  if (solution !== draft.solution) desk.edit({ solution });
}

const audit = () =>
  runner.start(async () => {
    await takeIntended();
    const puzzle = await desk.checkedText();
    return { question: `${question()}`, request: { puzzle, solution: intended.value.trim() || null } };
  });

export function auditAsIntended() {
  openPanel("audit");
  intended.value = desk.draft.solution;
  return audit();
}

/** Shows a job of the puzzle on the desk. @param {Ticket} ticket @param {string | null} solution What it was given besides the puzzle. */
export function showAudit(ticket, solution) {
  openPanel("audit");
  intended.value = solution ?? desk.draft.solution;
  runner.adopt(`${question()}`, ticket);
}

/** @param {Audit} found */
const bestTitle = ({ best, bound }) => (best === bound ? "The best solution" : "The best found");

/** @param {Audit} found */
function layersOf(found) {
  const isCuts = desk.draft.model === "cuts";
  const struck = (/** @type {string | null} */ steps) => (isCuts && steps?.match(/-?\d+,-?\d+/g)) || [];
  const isCompared = found.verdict === "shortcut" || found.verdict === "broken";
  const needless = found.tricks.flatMap(({ needed, square }) => (needed === false && square ? [square] : []));
  /** @type {[string, string, string[], boolean][]} */
  const all = [
    ["never", "Never uncovered", found.never_uncovered, !isCompared],
    ["no", "Never reached", found.never_reached, true],
    ["ask", "Excludes another target", [...new Set(found.exclusive_targets.flat())], true],
    ["warning", "Loses as the first cut", found.losing_first_cuts, !isCompared],
    ["wave", "Not needed", needless, true],
    ["yes", "Cut by every solution", found.always_cut, !isCompared],
    ["cuttable", "The intended solution", struck(found.intended_solution), true],
    ["ring", bestTitle(found), isCompared ? struck(found.solution) : [], true],
  ];
  const box = (/** @type {boolean} */ checked) =>
    make("input", { type: "checkbox", checked, onchange: () => screen.clear() });
  return all
    .filter((it) => it[2].length > 0)
    .map(([tile, meaning, squares, isOn]) => ({ tile, meaning, squares, box: box(isOn) }));
}

/** A finding, with a solution that shows it. @param {string} text @param {Route} route */
function exhibit(text, route) {
  const watch = buttonFor("Watch", text, () => screen.play("This play", desk.text, route));
  return make("li", { className: "spread" }, text, route.solution && watch);
}

/** @param {Audit} found */
function verdictOf(found) {
  const { verdict, intended, best, bound, failed_step, reason, hopeless_after, grows_on_turn } = found;
  if (grows_on_turn) {
    const why = `Tarstuff grows on its turn ${grows_on_turn}, and nothing grows in the cut model.`;
    return card("unknown", "The demo cannot be judged here", paragraph(why));
  }
  if (found.intended_solution === null && best === null) {
    return bound === null
      ? card("impossible", "The room has no solution", paragraph("Solve gives the reason."))
      : card("unknown", "Undecided", paragraph("No solution was found, and none is ruled out."));
  }
  if (found.intended_from === "solver") {
    const numbers = figures([
      [capital(unit()[1]), best],
      ["Bound", bound],
    ]);
    const stands = paragraph("You gave no solution, so this one counts as the intended one.");
    return card("", best === bound ? "The solver's solution" : "The best found", numbers, stands);
  }
  const [tone, title, text] = VERDICTS[verdict];
  const fault = failed_step ? `Step ${failed_step} is illegal: ${reason}.` : reason && sentence(reason);
  const hopeless = hopeless_after
    ? `The goal goes out of reach at step ${hopeless_after}.`
    : "The room has no solution at all.";
  return card(
    tone,
    title,
    figures([
      [`Intended ${unit()[1]}`, intended],
      [best === bound ? "Best" : "Best found", best],
    ]),
    paragraph(fault || text),
    hopeless_after !== null && paragraph(hopeless),
  );
}

/** @param {Audit} found */
function exhibitsOf(found) {
  const own = {
    solution: found.intended_solution,
    start: found.intended_start,
    facing: found.intended_facing,
  };
  const tricks = found.tricks.map((it) => {
    const verdict = it.needed === null ? "may be needed" : it.needed ? "is needed" : "is not needed";
    return exhibit(`The ${it.square ? `${it.trick} at ${it.square}` : `last ${it.trick}`} ${verdict}`, it);
  });
  const pairs = found.exclusive_targets.slice(0, 5);
  return make(
    "ul",
    { className: "list" },
    own.solution && exhibit("The intended solution", own),
    found.solution && found.solution !== own.solution && exhibit(bestTitle(found), found),
    ...tricks,
    ...pairs.map(([one, other]) => exhibit(`Either ${one} or ${other}, but not both`, { solution: null })),
  );
}

/** @param {Audit} found */
function varietyOf({ solutions, solutions_are_all: areAll }) {
  if (solutions.length === 0) return [];
  const isUnique = areAll && solutions.length === 1;
  const variety = isUnique
    ? "The solution is unique"
    : `${areAll ? "Exactly" : "At least"} ${count(solutions.length, "solution")}`;
  const rows = solutions.map((solution, at) => exhibit(`Solution ${at + 1}`, { solution }));
  return [
    make("h3", {}, `${variety}, apart from the order of cuts`),
    solutions.length > 1 && make("ul", { className: "list" }, ...rows),
  ];
}

/** @param {Result} result @param {Ticket} _ @param {boolean} isCancelled */
function present(result, _, isCancelled) {
  const found = /** @type {Audit} */ (/** @type {unknown} */ ({ ...NOT_SOUGHT, ...result }));
  const verdict = verdictOf(found);
  const open =
    found.undecided.length > 0 ? `${count(found.undecided.length, "question")} stayed undecided. ` : "";
  if (!found.complete || found.verdict === "undecided") {
    const stop = isCancelled ? "Cancelled." : "The time ran out.";
    verdict.append(paragraph(`${stop} ${open}More time may settle more.`));
  }
  const status = found.bound === null ? "impossible" : found.best === null ? "unknown" : "feasible";
  verdict.append(paragraph(caveat(status, desk.origin), "caveat"));

  layers = layersOf(found);
  const boxes = layers.map(({ box, tile, meaning, squares }) =>
    make("label", {}, box, swatch(tile), `${meaning} (${squares.length})`),
  );
  fill(
    results,
    verdict,
    screen.element,
    layers.length > 0 && make("h3", {}, "On the room"),
    make("div", { className: "list" }, ...boxes.reverse()),
    exhibitsOf(found),
    ...varietyOf(found),
  );
  redraw();
}

const go = once(audit);
find("button", "audit-go").onclick = go;
intended.addEventListener("keydown", (event) => event.key === "Enter" && go());
intended.oninput = () => {
  unused.set(`${desk.identity}`, intended.value);
  runner.turnTo(question());
};
// Audit says why, if it cannot be read.
intended.onblur = () => takeIntended().catch(() => {});

let shown = "";
desk.addEventListener("change", () => {
  const { id, solution, model } = desk.draft;
  const wanted = `${id} ${desk.identity} ${solution}`;
  if (wanted !== shown) intended.value = unused.get(`${desk.identity}`) ?? solution;
  shown = wanted;
  intended.placeholder = `${model === "turns" ? "66wq5" : "3,2 5,2"}, or empty for the best`;
  find("div", "audit-fields").hidden = model === "blobs";
  runner.turnTo(question());
});
addPanel("audit", {
  view: () => screen.view() ?? { ...plainView(), layers: layers.filter(({ box }) => box.checked) },
  leave: () => screen.pause(),
});
