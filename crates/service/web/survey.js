// The Hold page's survey: its button, its progress, its totals and its worries.

import { button, buttons, count, fill, find, make, once, paragraph, sentence } from "./dom.js";
import { hold } from "./hold.js";
import { JobCard } from "./progress.js";

/** @import {MappedRoom} from "./types.js" */

/** Each verdict has a sign, for those who cannot tell the colours. @type {Record<string, string | undefined>} */
export const SIGNS = { beaten: "✓", unbeatable: "✗", open: "?", unsupported: "–", error: "⊘" };
const MOST_WORRIES_LISTED = 100;

const go = find("button", "survey-go");
const card = new JobCard(find("div", "survey-job"));
let jobShown = "";
let totalsShown = "";

/** Tells of `pick`, with a room as its detail, when a worry is clicked. */
export const worryList = new EventTarget();

/** What is likely to be a fault of the room, in sentences. @param {MappedRoom} room */
export function worriesOf(room) {
  const result = hold.reportOn(room)?.result;
  if (!result) return [];
  const found = (result.findings ?? []).filter(({ worry }) => worry).map(({ text }) => text);
  if (result.error) return [result.error];
  return result.verdict === "unbeatable" ? [result.reason, ...found] : found;
}

/** Without any rooms, it takes those that the page's choices say. @param {MappedRoom[]} rooms */
export const survey = (rooms) =>
  hold.survey({
    rooms: rooms.map(({ name }) => name),
    all_rooms: rooms.length > 0 || find("input", "survey-all").checked,
    omit_unknown: find("input", "survey-omit").checked,
    time_limit: Number(find("select", "survey-time").value),
  });

function showProgress() {
  const { running, stored } = hold;
  go.disabled = Boolean(running) || !stored.bytes;
  if (running?.id !== jobShown) {
    if (running) card.open(running.id);
    else card.close();
  }
  jobShown = running?.id ?? "";
  if (!running) return;
  const { finished = 0, puzzles = 1 } = running.event.data ?? {};
  card.hear(running.event, `Surveying: ${finished} of ${count(puzzles, "room")} done…`);
  if (running.event.data) card.meter.value = finished / puzzles;
}

/** @param {string} verdict @param {number} rooms */
const total = (verdict, rooms) =>
  make("span", { className: `chip ${verdict}` }, `${SIGNS[verdict]} ${rooms} ${verdict}`);

/** @param {MappedRoom} room @param {string} text */
function worryRow(room, text) {
  const open = () => worryList.dispatchEvent(new CustomEvent("pick", { detail: room }));
  return make("li", {}, button(room.name, open, "link"), `: ${sentence(text)}`);
}

function showTotals() {
  const rooms = (hold.atlas?.rooms ?? []).filter(hold.reportOn);
  /** @param {string} verdict */
  const having = (verdict) =>
    rooms.filter((room) => (hold.reportOn(room)?.result.verdict ?? "error") === verdict);
  const verdicts = Object.keys(SIGNS).filter((verdict) => having(verdict).length > 0);
  const worries = rooms.flatMap((room) => worriesOf(room).map((text) => ({ room, text })));
  const open = hold.running || !hold.stored.bytes ? [] : having("open");
  const wanted = JSON.stringify([
    verdicts.map(having).map((it) => it.length),
    verdicts,
    worries,
    open.length,
  ]);
  if (wanted === totalsShown) return;
  totalsShown = wanted;
  const rows = worries.slice(0, MOST_WORRIES_LISTED).map(({ room, text }) => worryRow(room, text));
  fill(
    find("div", "survey-totals"),
    rooms.length > 0 &&
      buttons(
        ...verdicts.map((verdict) => total(verdict, having(verdict).length)),
        open.length > 0 && button(`Try the ${count(open.length, "open room")} again`, () => survey(open)),
      ),
    open.length > 0 &&
      paragraph("An open room only ran out of time. Choose a longer time, and try it again.", "muted"),
    worries.length > 0 && make("h3", {}, count(worries.length, "worry", "worries")),
    worries.length > 0 && make("ul", { className: "worries" }, ...rows),
  );
}

go.onclick = once(() => survey([]));
hold.addEventListener("open", () => (totalsShown = ""));
hold.addEventListener("change", () => {
  showProgress();
  showTotals();
});
