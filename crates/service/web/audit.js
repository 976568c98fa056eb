// The Audit tab: is there a way round the intended solution? Findings lie over the room as layers.

import { post } from "./client.js";
import { desk } from "./desk.js";
import {
  attempt,
  button,
  capital,
  card,
  causeOf,
  count,
  figures,
  fill,
  find,
  make,
  paragraph,
} from "./dom.js";
import { puzzleText } from "./draft.js";
import { Runner } from "./job.js";
import { Playback } from "./playback.js";
import { addPanel, openPanel, plainView, redraw, unit } from "./stage.js";
import { swatch } from "./svg.js";

/** @import {Layer} from "./board.js" */
/** @import {Audit} from "./types.js" */

const VERDICTS = {
  optimal: ["optimal", "No shortcut", "The intended solution works, and none is better."],
  shortcut: ["error", "There is a shortcut", "The intended solution works, but another is better."],
  broken: ["error", "The intended solution is broken", "It does not meet the goal."],
  undecided: ["unknown", "Undecided", "A limit was hit before the intended solution was proven best."],
};

const [runner, results, intended] = [
  new Runner("audit"),
  find("div", "audit-result"),
  find("input", "intended"),
];
/** @type {(Layer & {box: HTMLInputElement})[]} */
let layers = [];
/** @type {Playback | null} */
let playback = null;
const backToFindings = button("Back to the findings", () => watch(null));
/** Rises whenever what was asked before no longer matters. */
let era = 0;

/** @param {HTMLElement[]} message */
function reset(...message) {
  layers = [];
  era += 1;
  fill(results, ...message);
  watch(null);
}

/** @param {Playback | null} next */
function watch(next) {
  playback?.pause();
  playback = next;
  backToFindings.hidden = !next;
  redraw();
}

/** Only steps that the server can read go into the puzzle's text. */
async function takeIntended() {
  const [solution, { draft }] = [intended.value.trim(), desk];
  if (solution === draft.solution) return;
  await post("inspect", { puzzle: `solution: ${solution}\n${puzzleText(draft)}` }).catch((error) => {
    throw new Error(`the intended solution cannot be read: ${error.message.replace(/^line 1: /, "")}`);
  });
  if (desk.draft === draft) desk.edit({ solution });
}

async function audit() {
  reset();
  const asked = era;
  try {
    const result = await runner.run(async () => {
      await takeIntended();
      return { puzzle: await desk.checkedText() };
    });
    if (asked !== era) return;
    if (result) present(/** @type {Audit} */ (/** @type {unknown} */ (result)));
    else reset(paragraph("Cancelled.", "empty"));
  } catch (error) {
    if (asked === era) reset(card("error", "That did not work", paragraph(causeOf(error))));
  }
}

export function auditAsIntended() {
  openPanel("audit");
  void audit();
}

/** @param {Audit} found */
function layersOf(found) {
  const struck = (/** @type {string | null} */ solution) => solution?.match(/-?\d+,-?\d+/g) ?? [];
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
    ["ring", "The best solution", isCompared ? struck(found.solution) : [], true],
  ];
  const box = (/** @type {boolean} */ checked) =>
    make("input", { type: "checkbox", checked, onchange: () => watch(null) });
  return all
    .filter((it) => it[2].length > 0)
    .map(([tile, meaning, squares, isOn]) => ({ tile, meaning, squares, box: box(isOn) }));
}

/** A finding, with a solution that shows it. @param {string} text @param {string | null} solution */
function exhibit(text, solution) {
  const asked = era;
  const play = async () => {
    const next = await Playback.of(desk.text, solution ?? "");
    if (asked === era) watch(next);
  };
  const watchIt = Object.assign(button("Watch", play), { ariaLabel: `Watch: ${text}` });
  return make("li", { className: "spread" }, text, solution && watchIt);
}

/** @param {Audit} found */
function verdictOf({
  verdict,
  intended,
  intended_solution,
  best,
  bound,
  failed_step,
  reason,
  hopeless_after,
  grows_on_turn,
}) {
  if (grows_on_turn) {
    const why = `Tarstuff grows on its turn ${grows_on_turn}, and nothing grows in the cut model.`;
    return card("unknown", "The demo cannot be judged here", paragraph(why));
  }
  if (intended_solution === null && best === null) {
    return bound === null
      ? card("impossible", "The room has no solution", paragraph("Solve draws the reason."))
      : card("unknown", "Undecided", paragraph("A limit was hit before any solution was found."));
  }
  if (!desk.draft.solution) {
    const stands = paragraph("You gave no solution, so this one counts as the intended one.");
    return card(
      "",
      "The solver's solution",
      figures([
        [capital(unit()[1]), best],
        ["Bound", bound],
      ]),
      stands,
    );
  }
  const [tone, title, text] = VERDICTS[verdict];
  return card(
    tone,
    title,
    figures([
      [`Intended ${unit()[1]}`, intended],
      [best === bound ? "Best" : "Best found", best],
    ]),
    paragraph(failed_step ? `Step ${failed_step} is illegal: ${reason}.` : text),
    hopeless_after !== null &&
      paragraph(
        hopeless_after
          ? `The goal goes out of reach at step ${hopeless_after}.`
          : "The room has no solution at all.",
      ),
  );
}

/** @param {Audit} found */
function present(found) {
  layers = layersOf(found);
  const { solutions, solutions_are_all: areAll, undecided } = found;
  const tricks = found.tricks.map(({ trick, square, needed, solution }) => {
    const verdict = needed === null ? "may be needed" : needed ? "is needed" : "is not needed";
    return exhibit(`The ${square ? `${trick} at ${square}` : `last ${trick}`} ${verdict}`, solution);
  });
  const variety =
    areAll && solutions.length === 1
      ? "the solution is unique"
      : `${areAll ? "exactly" : "at least"} ${count(solutions.length, "solution")}`;
  const boxes = layers.map(({ box, tile, meaning, squares }) =>
    make("label", {}, box, swatch(tile), `${meaning} (${squares.length})`),
  );
  fill(
    results,
    verdictOf(found),
    layers.length > 0 && make("div", { className: "spread" }, make("h3", {}, "On the room"), backToFindings),
    make("div", { className: "list" }, ...boxes.reverse()),
    make(
      "ul",
      { className: "list" },
      found.intended_solution && exhibit("The intended solution", found.intended_solution),
      found.solution &&
        found.solution !== found.intended_solution &&
        exhibit("The best solution", found.solution),
      ...tricks,
      ...found.exclusive_targets
        .slice(0, 5)
        .map(([one, other]) => exhibit(`Either ${one} or ${other}, but not both`, null)),
    ),
    solutions.length > 0 && make("h3", {}, `${capital(variety)}, apart from the order of cuts`),
    solutions.length > 1 &&
      make("ul", { className: "list" }, ...solutions.map((it, at) => exhibit(`Solution ${at + 1}`, it))),
    undecided.length > 0 &&
      paragraph(
        `${count(undecided.length, "question")} stayed undecided. A longer time limit may settle them.`,
        "note",
      ),
  );
  redraw();
}

let shown = "";
find("button", "audit-go").onclick = audit;
intended.onchange = () => attempt(takeIntended);
desk.addEventListener("change", () => {
  const key = desk.draft.id + desk.draft.solution;
  if (key !== shown) intended.value = desk.draft.solution;
  shown = key;
});
desk.addEventListener("puzzle", () => {
  const isCuts = desk.draft.model === "cuts";
  runner.abandon();
  find("button", "audit-go").disabled = intended.disabled = !isCuts;
  const about =
    "An audit looks for a way round the intended solution, for needless mimics, switchers and bombs, and for what every solution does. Type the solution, or make it under Play.";
  reset(paragraph(isCuts ? about : "An audit needs a room in the cut model.", "empty"));
});
addPanel("audit", {
  view: () => playback?.view() ?? { ...plainView(), layers: layers.filter(({ box }) => box.checked) },
  leave: () => playback?.pause(),
});
