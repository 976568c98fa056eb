// How a play by hand stands, as a card.

import { desk } from "./desk.js";
import { button, buttons, card, count, paragraph, sentence } from "./dom.js";
import { isOpenEnded, unit } from "./stage.js";

/** @import {Game} from "./game.js" */
/** @import {Film, Outlook} from "./types.js" */

/** @param {Outlook | undefined} best */
const bestText = (best) =>
  best?.ending ? `The best ${best.value === best.bound ? "solution" : "found"} ${best.ending}.` : "";

/** @param {Outlook} outlook */
function restText({ ending, remaining, value, bound }) {
  if (!ending || remaining === null) return "";
  const more = count(remaining, desk.draft.model === "blobs" ? "more move" : "more cut");
  return `From here, ${value === bound ? "the best" : "one"} ending takes ${more}. The whole play then ${ending}.`;
}

/** @param {Film} film */
function inTurns({ verdict, outcome, has_ended, placing }) {
  if (verdict.killed_by) return card("error", "The player died", paragraph(sentence(verdict.reason ?? "")));
  if (placing) {
    const how = "Click a square, or move the cursor with the keys and then wait.";
    return card("running", `Place the ${placing}`, paragraph(how));
  }
  if (verdict.meets_goal) return card("optimal", "The goal is met", paragraph(`This play ${outcome}.`));
  if (!has_ended) return null;
  return card("error", "The visit is over", paragraph(sentence(verdict.reason ?? `this play ${outcome}`)));
}

/** @param {Game} game @param {Film} film */
export function prospects(game, film) {
  if (desk.draft.model === "turns") return inTurns(film);
  const now = game.outlook;
  const best = game.outlooks[0];
  const summary = paragraph(`This play ${film.outcome}. ${bestText(best)}`);
  if (film.verdict.meets_goal && !isOpenEnded()) return card("optimal", "The goal is met", summary);
  if (!now && game.blindness) {
    const again = button("Look again", () => game.lookAhead());
    return card("unknown", "Could not look ahead", paragraph(game.blindness), buttons(again));
  }
  if (!now) return card("", "Looking ahead…");
  if (now.hope === "lost") {
    const since = game.outlooks.findIndex((outlook) => outlook?.hope === "lost");
    const isExact = since > 0 && game.outlooks[since - 1];
    const when =
      since === 0 ? "It has been so from the start." : `It was lost ${isExact ? "at" : "by"} step ${since}.`;
    return card("error", "The goal is out of reach", paragraph(sentence(now.reason)), paragraph(when));
  }
  if (isOpenEnded() && !now.next && now.value === now.bound) {
    const isBest = now.hope === "open";
    const title = isBest ? "You have finished" : "You have finished, short of the best";
    return card(isBest ? "optimal" : "feasible", title, paragraph("No further cut does better."), summary);
  }
  const rest = restText(now);
  if (now.hope === "worse") {
    const [one, many] = unit();
    const title = `The best, ${count(best?.value ?? 0, one, many)}, is out of reach`;
    return card("feasible", title, paragraph(`${rest} ${bestText(best)}`));
  }
  if (now.hope === "open") return card("optimal", "The goal is in reach", paragraph(rest));
  return card(
    "unknown",
    "Too hard to tell at a glance",
    paragraph(rest || "No ending was found, and none is ruled out."),
  );
}
