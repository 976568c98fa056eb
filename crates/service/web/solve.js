// The Solve tab: the verdict, its solution to play through, and its proof on the room.

import { desk } from "./desk.js";
import {
  button,
  capital,
  card,
  causeOf,
  download,
  figures,
  fill,
  find,
  make,
  notation,
  paragraph,
  sentence,
} from "./dom.js";
import { Runner } from "./job.js";
import { Playback } from "./playback.js";
import { check, fetchCertificate, inWords } from "./proof.js";
import { addPanel, openPanel, plainView, redraw, unit } from "./stage.js";

/** @import {Argument, Result} from "./types.js" */

/**
 * @typedef {object} Answer
 * @property {HTMLElement} verdict
 * @property {string | null} solution
 * @property {(() => Promise<Blob>) | null} certificate
 * @property {Argument | null} proof It is fetched when first wanted, since it may be large.
 * @property {Playback} [playback]
 * @property {boolean} [showsProof]
 */

/** @type {Record<string, string | undefined>} */
const LIMITS = { time: "The time ran out.", memory: "The memory ran out.", interrupt: "Cancelled." };
/** @type {Record<string, string>} */
const TITLES = {
  optimal: "Optimal",
  impossible: "Impossible",
  feasible: "Best found so far",
  unknown: "Undecided",
};

const [runner, results] = [new Runner("solve"), find("div", "solve-result")];
/** @type {Answer | null} */
let answer = null;
/** Rises whenever what was asked before no longer matters. */
let era = 0;

/** @param {HTMLElement[]} message */
function reset(...message) {
  answer?.playback?.pause();
  answer = null;
  era += 1;
  fill(results, ...message);
  redraw();
}

async function solve() {
  reset();
  const asked = era;
  const wantsFewest = find("input", "tie-break").checked && !find("label", "tie-break-field").hidden;
  try {
    const result = await runner.run(async () => ({
      puzzle: await desk.checkedText(),
      tie_break: wantsFewest ? "fewest-cuts" : null,
    }));
    if (asked === era) await (result ? presentResult(result) : reset(paragraph("Cancelled.", "empty")));
  } catch (error) {
    if (asked === era) results.append(card("error", "That did not work", paragraph(causeOf(error))));
  }
}

/** @param {Result} result */
function presentResult({ status, value, bound, solution, reason, limit, seconds, certificate }) {
  const verdict = card(
    status,
    TITLES[status],
    status !== "impossible" &&
      figures([
        [capital(unit()[1]), value],
        ["Bound", bound],
        ["Seconds", seconds.toFixed(seconds < 1 ? 3 : 1)],
      ]),
    paragraph(limit ? `${LIMITS[limit] ?? ""} No solution is better than the bound.` : sentence(reason)),
  );
  return present({
    verdict,
    solution,
    proof: null,
    certificate: certificate ? () => fetchCertificate(certificate) : null,
  });
}

/** Checks a certificate, and if it is valid, puts its puzzle on the desk. @param {Blob} file */
export async function openCertificate(file) {
  const { reason, proof } = await check(file);
  if (proof) await desk.load(proof.puzzle);
  location.hash = "";
  runner.abandon();
  openPanel("solve");
  if (!proof) return reset(card("error", "The certificate is not valid", paragraph(sentence(reason))));
  const verdict = card(
    proof.status,
    "The certificate is valid",
    paragraph(`${capital(proof.status)}: ${reason} (${proof.summary}).`),
  );
  await present({ verdict, solution: proof.solution, proof, certificate: async () => file });
}

/** @param {Answer} next */
async function present(next) {
  answer = next;
  render();
  if (next.solution !== null) next.playback = await Playback.of(desk.text, next.solution);
  await choose(next, next.solution === null);
}

/** @param {Answer} own @param {boolean} showsProof */
async function choose(own, showsProof) {
  if (showsProof && own.certificate && !own.proof) {
    const { proof, reason } = await check(await own.certificate());
    if (!proof) throw new Error(reason);
    own.proof = proof;
  }
  own.playback?.pause();
  own.showsProof = showsProof;
  if (own === answer) render();
}

function render() {
  if (!answer) return;
  const own = answer;
  const { verdict, solution, certificate, playback, showsProof } = own;
  const proof = showsProof ? own.proof : null;
  const picture = (proof ?? playback?.overview)?.file;
  /** @param {string} label @param {boolean} wanted */
  const choice = (label, wanted) =>
    Object.assign(
      button(label, () => choose(own, wanted)),
      { ariaPressed: `${Boolean(showsProof) === wanted}` },
    );
  fill(
    results,
    verdict,
    playback &&
      certificate &&
      make("div", { className: "joined even" }, choice("Solution", false), choice("Proof", true)),
    proof && inWords(proof),
    !proof && playback && paragraph(`The solution ${playback.film.outcome}.`),
    !proof && solution && notation(solution),
    make(
      "div",
      { className: "buttons" },
      certificate &&
        button("Save the certificate", async () =>
          download(desk.draft.name, ".cert.json", await certificate()),
        ),
      picture && button("Save the picture", () => download(desk.draft.name, ".svg", picture)),
    ),
  );
  redraw();
}

find("button", "solve-go").onclick = solve;
desk.addEventListener("puzzle", () => {
  const { model, goal } = desk.draft;
  find("label", "tie-break-field").hidden = model !== "cuts" || !/^(most|least)-/.test(goal);
  runner.abandon();
  reset(
    paragraph(
      "Solve finds the best solution, or proves that there is none. To check a certificate, drop it on the page.",
      "empty",
    ),
  );
});
addPanel("solve", {
  view: () =>
    answer?.showsProof && answer.proof
      ? { picture: answer.proof.picture }
      : (answer?.playback?.view() ?? plainView()),
  leave: () => answer?.playback?.pause(),
});
