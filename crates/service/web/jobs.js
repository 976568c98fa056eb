// The Jobs page: batches and jobs with their progress, kept up to date while it is open.

import { showAudit } from "./audit.js";
import { connection, get, post } from "./client.js";
import { desk } from "./desk.js";
import {
  attempt,
  button,
  buttonFor,
  buttons,
  capital,
  causeOf,
  count,
  fill,
  find,
  make,
  paragraph,
} from "./dom.js";
import { hold } from "./hold.js";
import { isGone } from "./job.js";
import { goTo, pages } from "./pages.js";
import { titleOf } from "./progress.js";
import { openRoom } from "./room.js";
import { showSolve } from "./solve.js";
import { GOALS } from "./stage.js";

/** @import {Child} from "./dom.js" */
/** @import {Asked, Batch, Job, Result, Summary} from "./types.js" */

const PAGE = 25;
const MOST_RESULTS = 200;
const POLL_MILLISECONDS = 1500;

const page = find("main", "jobs-page");
/** Empty for the jobs of no batch. */
let batch = "";
/** Where each page after the first begins. @type {string[]} */
let cursors = [];
/** The job whose results are shown. */
let opened = "";
/** What the page was last made from. */
let shown = "";
let timer = 0;
/** Counts the refreshes, so that a slow one gives way to a later one. */
let latest = 0;

/** What each job asks of its first puzzle, in words. That never changes. @type {Map<string, string>} */
const tasks = new Map();

/** @param {Summary} job */
async function learnTask({ id }) {
  if (tasks.has(id)) return;
  try {
    /** @type {Asked} */
    const { model, goal } = await get(`jobs/${id}/puzzles/0`);
    const label = GOALS[model].find(([value]) => value === goal)?.[1] ?? goal;
    tasks.set(id, model === "blobs" ? label : `${label}, in ${model}`);
  } catch (error) {
    // A puzzle that could not be read asks nothing.
    if (isGone(error)) tasks.set(id, "");
  }
}

/** Shows one puzzle of a job with its result, or else the whole of a survey. @param {Summary} job @param {number} [index] */
async function open({ id, kind }, index) {
  if (kind === "survey") return openSurvey(id, index);
  const ticket = { id, index: index ?? 0 };
  /** @type {Asked} */
  const { puzzle, intended } = await get(`jobs/${id}/puzzles/${ticket.index}`);
  if (puzzle !== desk.text) await desk.load(puzzle);
  goTo("bench");
  if (kind === "audit") showAudit(ticket, intended);
  else showSolve(ticket);
}

/** @param {string} id @param {number} [index] */
async function openSurvey(id, index) {
  await hold.openSurvey(id);
  if (index === undefined) return goTo("hold");
  /** @type {Asked} */
  const { puzzle } = await get(`jobs/${id}/puzzles/${index}`);
  const { origin } = await post("recast", { puzzle });
  const room = hold.roomAt(origin?.place);
  if (room) await openRoom(room);
}

/** @param {string[]} headings @param {HTMLElement[]} rows */
const table = (headings, rows) =>
  make(
    "table",
    {},
    make("thead", {}, make("tr", {}, ...headings.map((it) => make("th", {}, it)))),
    make("tbody", {}, ...rows),
  );

/** @param {Child[]} cells */
const row = (...cells) => make("tr", {}, ...cells.map((cell) => make("td", {}, cell)));

/** @param {string} state */
const chip = (state) => make("span", { className: `chip ${state}` }, state);

/** @param {{finished: number, puzzles: number}} work */
const progress = ({ finished, puzzles }) =>
  make(
    "label",
    { className: "meter" },
    make("progress", { value: finished, max: puzzles || 1 }),
    `${finished} of ${puzzles}`,
  );

/** @param {number} time */
const when = (time) =>
  make("time", {}, new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));

/** @param {string} label @param {() => unknown} change */
const control = (label, change, className = "") =>
  button(
    label,
    async () => {
      await change();
      await refresh();
    },
    className,
  );

/** @param {string} name */
function pickBatch(name) {
  batch = name;
  cursors = [];
  opened = "";
}

/** @param {Batch} it */
function batchRow(it) {
  const states = /** @type {const} */ (["running", "queued", "failed"]).filter((state) => it[state] > 0);
  const doing =
    states.map((state) => `${it[state]} ${state}`).join(", ") ||
    (it.finished < it.puzzles ? "stopped" : "finished");
  return row(
    control(it.name, () => pickBatch(it.name), "link"),
    doing,
    progress(it),
    when(it.changed),
  );
}

/** @param {Job} job @param {Result} result */
function resultRow(job, { index, name, status, verdict, value, bound, error }) {
  const title = name || `Puzzle ${index + 1}`;
  const view = buttonFor("Open", title, () => open(job, index));
  // A puzzle that could not be read has only its error.
  return row(
    title,
    chip(verdict ?? status),
    error ?? worth({ value, bound }),
    (!error || job.state === "failed") && view,
  );
}

/** @param {{value?: number | null, bound?: number | null}} it */
const worth = ({ value, bound }) =>
  Object.entries({ value, bound })
    .flatMap(([name, it]) => (typeof it === "number" ? [`${name} ${it}`] : []))
    .join(", ");

/** @param {Job} job */
function details(job) {
  const { running, results } = job;
  const rows = [
    ...running.map((it) =>
      row(
        titleOf(it.name),
        chip("running"),
        worth(it),
        buttonFor("Open", titleOf(it.name), () => open(job, it.index)),
      ),
    ),
    ...results.slice(0, MOST_RESULTS).map((result) => resultRow(job, result)),
  ];
  const more =
    results.length > MOST_RESULTS &&
    paragraph(`And ${count(results.length - MOST_RESULTS, "more result")}.`, "muted");
  const content =
    rows.length > 0 ? table(["Puzzle", "Status", "Found", ""], rows) : paragraph("No results.", "muted");
  return make("tr", { className: "details" }, make("td", { colSpan: 6 }, content, more));
}

/** @param {Summary} job @param {Job | null} whole */
function jobRows(job, whole) {
  const kind = job.kind === "solve" ? "" : `${capital(job.kind)} of `;
  const others = job.puzzles > 1 ? ` and ${job.puzzles - 1} more` : "";
  const name = kind + titleOf(job.name) + others;
  const toggle = control(name, () => (opened = opened === job.id ? "" : job.id), "link");
  toggle.ariaExpanded = `${whole?.id === job.id}`;
  const cancel =
    ["queued", "running"].includes(job.state) && control("Cancel", () => post(`jobs/${job.id}/cancel`));
  const view = buttonFor("Open", name, () => open(job));
  const task = job.kind === "survey" ? "Win each room, in turns" : tasks.get(job.id);
  return [
    row(toggle, task, chip(job.state), progress(job), when(job.created), buttons(task && view, cancel)),
    ...(whole?.id === job.id ? [details(whole)] : []),
  ];
}

/** @param {Batch[]} batches @param {{jobs: Summary[], next: string | null}} list @param {Job | null} whole */
function render(batches, { jobs, next }, whole) {
  // The rows are made anew, and whoever uses the keyboard should keep their place.
  const focus = [...page.querySelectorAll("button")].findIndex((it) => it === document.activeElement);
  fill(
    page,
    make("h2", {}, "Batches"),
    batches.length > 0
      ? table(["Batch", "Doing", "Progress", "Changed"], batches.map(batchRow))
      : paragraph(
          "No batches yet. They come from tarstuff batch with --database, or from jobs sent with a batch name.",
          "empty",
        ),
    make(
      "div",
      { className: "spread" },
      make("h2", {}, batch ? `Jobs of ${batch}` : "Jobs"),
      batch && control("Other jobs", () => pickBatch("")),
    ),
    jobs.length > 0
      ? table(
          ["Job", "Goal", "State", "Progress", "Sent", ""],
          jobs.flatMap((job) => jobRows(job, whole)),
        )
      : paragraph("No jobs yet. Every solve, audit and survey in the workbench is one.", "empty"),
    make(
      "div",
      { className: "buttons" },
      cursors.length > 0 && control("Newer", () => cursors.pop()),
      next && control("Older", () => cursors.push(next)),
    ),
  );
  page.querySelectorAll("button")[focus]?.focus({ preventScroll: true });
}

async function refresh() {
  const asked = ++latest;
  clearTimeout(timer);
  if (page.hidden) return;
  const query = new URLSearchParams({ batch, limit: `${PAGE}`, after: cursors.at(-1) ?? "" });
  try {
    const [{ batches }, list, whole] = await Promise.all([
      get("batches"),
      get(`jobs?${query}`),
      opened ? get(`jobs/${opened}`) : null,
    ]);
    await Promise.all(list.jobs.map(learnTask));
    if (asked !== latest) return;
    const state = JSON.stringify([batches, list, whole, batch, tasks.size]);
    if (state !== shown) render(batches, list, whole);
    shown = state;
    timer = setTimeout(refresh, POLL_MILLISECONDS);
  } catch (error) {
    shown = "";
    opened = "";
    fill(page, paragraph(causeOf(error), "problem"), make("div", {}, button("Try again", refresh)));
  }
}

pages.addEventListener("turn", () => attempt(refresh));
connection.addEventListener("back", () => attempt(refresh));
