// The Solve tab: the verdict, its solution to play through, and its proof on the room.

import { desk } from "./desk.js";
import {
  button,
  buttons,
  capital,
  card,
  download,
  figures,
  fill,
  find,
  make,
  once,
  paragraph,
  sentence,
} from "./dom.js";
import { Runner } from "./job.js";
import { goTo } from "./pages.js";
import { check, fetchArgument, fetchCertificate } from "./proof.js";
import { Screen } from "./screen.js";
import { addPanel, isOpenEnded, openPanel, plainView, redraw, unit } from "./stage.js";

/** @import {Ticket} from "./job.js" */
/** @import {Argument, Origin, Result, Route} from "./types.js" */

/**
 * @typedef {object} Answer
 * @property {HTMLElement} verdict
 * @property {string} status
 * @property {(Route & {subject: string}) | null} route
 * @property {{file: () => Promise<Blob>, argument: () => Promise<Argument>} | null} certificate It is fetched when wanted, since it may be large.
 */

/** @type {Record<string, string | undefined>} */
export const LIMITS = { time: "The time ran out.", memory: "The memory ran out.", interrupt: "Cancelled." };
/** @type {Record<string, string>} */
const TITLES = {
  optimal: "Optimal",
  impossible: "Impossible",
  feasible: "Best found so far",
  unknown: "Undecided",
};
const ABOUT =
  "Solve finds the best solution, or proves that there is none. To check a certificate, drop it on the page.";

const results = find("div", "solve-result");
const screen = new Screen();

/** Why a result may be untrue of the game, if it may. @param {string} status @param {Origin | null} origin */
export function caveat(status, origin) {
  if (status === "impossible") return origin?.if_impossible ?? "";
  return status === "optimal" || status === "feasible" ? (origin?.if_solved ?? "") : "";
}

/** @param {HTMLElement[]} message */
function clear(...message) {
  fill(results, ...(message.length > 0 ? message : [paragraph(ABOUT, "empty")]));
  screen.clear();
}

const runner = new Runner("solve", { clear, present: (result) => present(answerOf(result), false) });

export function solve() {
  openPanel("solve");
  const wantsFewest = find("input", "tie-break").checked && isOpenEnded();
  return runner.start(async () => {
    const request = { puzzle: await desk.checkedText(), tie_break: wantsFewest ? "fewest-cuts" : null };
    return { question: `${desk.identity}`, request };
  });
}

/** Shows a job of the puzzle on the desk. @param {Ticket} ticket */
export function showSolve(ticket) {
  openPanel("solve");
  runner.adopt(`${desk.identity}`, ticket);
}

/** @param {Result} result */
function numbersOf({ value, bound, seconds, tie_break }) {
  /** @type {[string, string | number | null][]} */
  const numbers = [[capital(unit()[1]), value]];
  if (tie_break) numbers.push(["Cuts", tie_break.cuts]);
  return figures([...numbers, ["Bound", bound], ["Seconds", seconds.toFixed(seconds < 1 ? 3 : 1)]]);
}

/** @param {Result} result */
function remarksOn({ value, given, furthest, tie_break }) {
  const remarks = [];
  if (tie_break && tie_break.bound < tie_break.cuts) {
    remarks.push(`Fewer cuts may do as well, but not fewer than ${tie_break.bound}.`);
  }
  if (given) {
    const better = given.improved_by > 0 ? `This is better by ${given.improved_by}.` : "";
    const same = value === given.value ? "Nothing better was found." : "";
    remarks.push(`The keys that it started from came to ${given.value} ${unit()[1]}. ${better}${same}`);
  }
  if (furthest) remarks.push(`In the furthest attempt, ${furthest.text}.`);
  return remarks.map((it) => paragraph(it));
}

/** @param {Result} result @returns {Answer} */
function answerOf(result) {
  const { status, solution, start, facing, furthest, reason, limit, certificate } = result;
  const verdict = card(
    status,
    TITLES[status],
    status !== "impossible" && numbersOf(result),
    paragraph(limit ? `${LIMITS[limit] ?? ""} No solution is better than the bound.` : sentence(reason)),
    ...remarksOn(result),
  );
  const attempt = furthest ? { ...furthest, solution: furthest.keys, subject: "The furthest attempt" } : null;
  return {
    verdict,
    status,
    route: solution === null ? attempt : { solution, start, facing, subject: "The solution" },
    certificate: certificate
      ? { file: () => fetchCertificate(certificate), argument: () => fetchArgument(certificate) }
      : null,
  };
}

/** Checks a certificate, and if it is valid, puts its puzzle on the desk. @param {Blob} file */
export async function openCertificate(file) {
  const { reason, proof } = await check(file);
  // The desk's own copy of the puzzle may know more, such as its origin.
  if (proof && proof.identity !== desk.identity) await desk.load(proof.puzzle);
  goTo("bench");
  openPanel("solve");
  if (!proof) return clear(card("error", "The certificate is not valid", paragraph(sentence(reason))));
  runner.dropResult();
  const { status, solution, summary } = proof;
  const verdict = card(
    status,
    "The certificate is valid",
    paragraph(`${capital(status)}: ${reason} (${summary}).`),
  );
  const route = solution === null ? null : { solution, subject: "The solution" };
  const certificate = { file: async () => file, argument: async () => proof };
  await present({ verdict, status, route, certificate }, true);
}

/** @param {Answer} answer @param {boolean} prefersProof */
async function present({ verdict, status, route, certificate }, prefersProof) {
  const puzzle = desk.text;
  const toSolution = button("Solution", () => choose(false));
  const toProof = button("Proof", () => choose(true));
  /** @param {boolean} showsProof */
  async function choose(showsProof) {
    toSolution.ariaPressed = `${!showsProof}`;
    toProof.ariaPressed = `${showsProof}`;
    if (showsProof && certificate) await screen.prove(certificate.argument);
    else if (route) await screen.play(route.subject, puzzle, route);
  }
  const save = async () => certificate && download(desk.draft.name, ".cert.json", await certificate.file());

  verdict.append(paragraph(caveat(status, desk.origin), "caveat"));
  screen.clear();
  fill(
    results,
    verdict,
    route && certificate && make("div", { className: "joined even" }, toSolution, toProof),
    screen.element,
    buttons(certificate && button("Save the certificate", save)),
  );
  redraw();
  await choose(prefersProof || !route);
}

find("button", "solve-go").onclick = once(solve);
desk.addEventListener("change", () => {
  find("label", "tie-break-field").hidden = !isOpenEnded();
  runner.turnTo(desk.identity);
});
addPanel("solve", { view: () => screen.view() ?? plainView(), leave: () => screen.pause() });
