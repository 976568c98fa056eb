// The Room tab: what a hold and its survey say about the room on the desk.

import { catchFocus } from "./board.js";
import { desk } from "./desk.js";
import {
  attempt,
  button,
  buttonFor,
  buttons,
  capital,
  card,
  causeOf,
  count,
  fill,
  find,
  make,
  paragraph,
  sentence,
} from "./dom.js";
import { hold } from "./hold.js";
import { goTo } from "./pages.js";
import { pick } from "./palette.js";
import { fetchArgument } from "./proof.js";
import { Screen } from "./screen.js";
import { solve } from "./solve.js";
import { addPanel, offerPanel, openPanel, plainView, redraw } from "./stage.js";
import { survey, worryList } from "./survey.js";
import { PLAYER } from "./tools.js";

/** @import {Child} from "./dom.js" */
/** @import {CheckedDemo, Finding, MappedRoom, Surveyed, Way, Win} from "./types.js" */

const screen = new Screen("Back to the room");

/** The hold's own demos of each room that was opened, or why they cannot be had. @type {Map<MappedRoom, CheckedDemo[] | string>} */
const ownDemos = new Map();
/** @type {MappedRoom | undefined} */
let roomShown;
let stateShown = "";

const reading = () => ({
  mastered: find("input", "mastered").checked,
  level_complete: find("input", "level-complete").checked,
});

/** @param {MappedRoom} room */
export async function openRoom(room, inCuts = false) {
  const { puzzle, demos } = await hold.read(room, { ...reading(), in_cuts: inCuts });
  ownDemos.set(room, demos);
  await desk.load(puzzle);
  goTo("bench");
  screen.clear();
  openPanel(desk.origin ? "room" : "paint");
  // Such a room lacks only a start.
  if (desk.problem) pick(PLAYER);
  catchFocus();
}

/** Opens the room of a demo's file, and plays the demo. @param {string} name @param {Blob} file */
export async function openDemo(name, file) {
  const room = await hold.addDemos(name, file);
  if (!room) return;
  await openRoom(room);
  const [{ puzzle }] = hold.stored.dropped;
  if (puzzle) await screen.play("The demo", puzzle, { solution: null }, 0);
}

/** @param {string} text @param {Child[]} actions */
const row = (text, ...actions) => make("li", {}, make("span", {}, text), buttons(...actions));

/** Plays a win in the room as the survey had it. @param {MappedRoom} room @param {Win} win */
async function watch(room, win, subject = "This play") {
  const asked = await hold.askedOf(room);
  await screen.play(subject, (win.needs_level_complete && asked.once_complete) || asked.puzzle, win, 0);
}

/** @param {string} text @param {string[]} squares */
function pointOut(text, squares) {
  const layers = [{ tile: "warning", squares, meaning: "the finding" }];
  screen.show({ ...plainView(), layers }, paragraph(text));
}

/** Each finding is shown by the best that it has: a play, a demo, a proof, or its squares. @param {MappedRoom} room @param {Surveyed} result @param {Finding} finding */
async function showFinding(room, { findings = [], certificate }, finding) {
  const { kind, text, solution, squares } = finding;
  if (kind.startsWith("demo-")) {
    const { demos } = await hold.askedOf(room);
    const demo = demos.filter(({ name }) => text.startsWith(`${name} `)).at(-1);
    if (demo) return screen.play(solution ? "The shorter win" : "The demo", demo.puzzle, finding, 0);
  }
  if (solution) return watch(room, finding);
  const isProven = certificate && finding === findings.find((it) => it.kind === "gate-never-opens");
  if (isProven) return screen.prove(() => fetchArgument(certificate));
  pointOut(text, squares);
}

/** @param {MappedRoom} room @param {Way} way @param {string} title @returns {HTMLElement[]} */
function wayRows(room, way, title) {
  const { squares, verdict, value, solution, ways_out = [] } = way;
  const where = squares.length > 1 ? `${squares[0]} to ${squares.at(-1)}` : squares[0];
  const text = `${title} ${where}: ${verdict}${value === null ? "" : ` in ${count(value, "move")}`}`;
  const action = solution
    ? buttonFor("Watch", text, () => watch(room, way))
    : buttonFor("Show", text, () => pointOut(text, squares));
  return [row(text, action), ...ways_out.flatMap((out) => wayRows(room, out, "… and out by"))];
}

/** @param {MappedRoom} room @param {Surveyed} result @returns {Child[]} */
function surveyed(room, result) {
  const {
    verdict = "error",
    error,
    reason,
    furthest,
    findings = [],
    ways_in = [],
    dependencies = [],
  } = result;
  const furthestPlay = furthest && { ...furthest, solution: furthest.keys, value: null };
  const findingRows = findings.map((finding) => {
    const label = finding.solution || finding.kind.startsWith("demo-") ? "Watch" : "Show";
    const show = buttonFor(label, finding.text, () => showFinding(room, result, finding));
    return row(`${finding.worry ? "Worry: " : ""}${finding.text}`, show);
  });
  const ways = ways_in.flatMap((way) => wayRows(room, way, "In by"));
  return [
    card(
      verdict,
      capital(verdict),
      paragraph(sentence(error ?? reason)),
      result.solution &&
        paragraph(desk.draft.model === "turns" ? (desk.origin?.if_solved ?? "") : "", "caveat"),
      buttons(
        result.solution && button("Watch the win", () => watch(room, result, "The win")),
        furthestPlay &&
          button("Watch the furthest attempt", () => watch(room, furthestPlay, "The furthest attempt")),
      ),
    ),
    findings.length > 0 && make("h3", {}, "Findings"),
    make("ul", { className: "rows" }, ...findingRows),
    ...dependencies.map(({ text }) => paragraph(text, "muted")),
    ways.length > 0 &&
      make("details", {}, make("summary", {}, "Ways in"), make("ul", { className: "rows" }, ...ways)),
  ];
}

/** @param {MappedRoom} room @returns {Child[]} */
function unsurveyed(room) {
  if (hold.running)
    return [paragraph("A survey is under way. If it takes this room, its verdict will show here.", "empty")];
  const canSurvey = Boolean(hold.stored.bytes);
  return [
    paragraph("This room has not been surveyed.", "muted"),
    buttons(canSurvey && button("Survey this room", () => survey([room]))),
  ];
}

/** The search starts from the demo's keys, so its answer is never worse. @param {string} puzzle */
async function shorten(puzzle) {
  await desk.load(puzzle);
  await solve();
}

/** @param {CheckedDemo & {title?: string}} demo */
function demoRow({ number, title = `Demo ${number}`, puzzle, verdict, outcome }) {
  const sign = { works: "✓", broken: "✗" }[verdict] ?? "?";
  return row(
    sentence(`${sign} ${title} ${outcome}`),
    puzzle && buttonFor("Watch", title, () => screen.play("The demo", puzzle, { solution: null }, 0)),
    puzzle && buttonFor("Shorten", title, () => shorten(puzzle)),
  );
}

/** @param {MappedRoom} room @returns {Child[]} */
function demosOf(room) {
  const own = ownDemos.get(room) ?? [];
  const dropped = hold.stored.dropped.filter(({ place }) => place === room.place);
  const all = [...dropped, ...(typeof own === "string" ? [] : own)];
  return [
    make("h3", {}, "Demos"),
    typeof own === "string" && paragraph(own, "problem"),
    make("ul", { className: "rows" }, ...all.map(demoRow)),
    all.length + room.demos === 0 &&
      paragraph("It has none. Drop a .demo file on the page to check it.", "muted"),
  ];
}

/** After a reload, the room is on the desk without having been opened. @param {MappedRoom} room */
async function fetchDemos(room) {
  ownDemos.set(room, []);
  ownDemos.set(room, await hold.read(room, reading()).then(({ demos }) => demos, causeOf));
  render();
}

function render() {
  const room = hold.roomAt(desk.origin?.place);
  offerPanel("room", Boolean(room));
  if (room !== roomShown) screen.clear();
  const isOther = room !== roomShown;
  roomShown = room;
  if (!room) return;
  if (!ownDemos.has(room) && room.demos > 0) void fetchDemos(room);
  const result = hold.reportOn(room)?.result;
  const isCuts = desk.draft.model === "cuts";
  // A survey tells of every room, and whoever uses the keyboard should keep their place in this one.
  const state = JSON.stringify([
    result,
    ownDemos.get(room),
    hold.stored.dropped.length,
    !hold.running,
    isCuts,
  ]);
  if (state === stateShown && !isOther) return;
  stateShown = state;
  const otherModel = button(isCuts ? "Open it as in the game" : "Open it in the cut model", () =>
    openRoom(room, !isCuts),
  );
  fill(
    find("div", "room"),
    screen.element,
    ...(result ? surveyed(room, result) : unsurveyed(room)),
    ...demosOf(room),
    buttons(Boolean(hold.stored.bytes) && otherModel),
  );
  redraw();
}

worryList.addEventListener("pick", (event) => {
  if (event instanceof CustomEvent) void attempt(() => openRoom(event.detail));
});
hold.addEventListener("open", () => ownDemos.clear());
hold.addEventListener("change", render);
desk.addEventListener("change", render);
addPanel("room", { view: () => screen.view() ?? plainView(), leave: () => screen.pause() });
