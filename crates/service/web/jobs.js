// The Jobs page: batches and jobs with their progress, kept up to date while it is open.

import { get, post } from "./client.js";
import { attempt, button, capital, causeOf, count, fill, find, make, paragraph } from "./dom.js";
import { fetchCertificate } from "./proof.js";
import { openCertificate } from "./solve.js";

/** @import {Child} from "./dom.js" */
/** @import {Batch, Job, Result, Summary} from "./types.js" */

const PAGE = 25;
const MOST_RESULTS = 200;
const POLL_MILLISECONDS = 1500;

const page = find("main", "jobs");
/** Empty for the jobs of no batch. */
let batch = "";
/** Where each page after the first begins. @type {string[]} */
let cursors = [];
/** The job whose results are shown. */
let opened = "";
let [shown, timer, latest] = ["", 0, 0];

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
const pickBatch = (name) => ([batch, cursors, opened] = [name, [], ""]);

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

/** @param {Result} result */
function resultRow({ name, source, status, verdict, value, bound, error, certificate }) {
  const view =
    certificate && button("Open", async () => openCertificate(await fetchCertificate(certificate)));
  return row(name || source, chip(verdict ?? status), error ?? worth({ value, bound }), view);
}

/** @param {{value?: number | null, bound?: number | null}} it */
const worth = ({ value, bound }) =>
  Object.entries({ value, bound })
    .flatMap(([name, it]) => (typeof it === "number" ? [`${name} ${it}`] : []))
    .join(", ");

/** @param {Job} job */
function details({ running, results }) {
  const rows = [
    ...running.map((it) => row(it.name || "Untitled", chip("running"), worth(it), null)),
    ...results.slice(0, MOST_RESULTS).map(resultRow),
  ];
  const more =
    results.length > MOST_RESULTS &&
    paragraph(`And ${count(results.length - MOST_RESULTS, "more result")}.`, "muted");
  const content =
    rows.length > 0 ? table(["Puzzle", "Status", "Found", ""], rows) : paragraph("No results.", "muted");
  return make("tr", { className: "details" }, make("td", { colSpan: 5 }, content, more));
}

/** @param {Summary} job @param {Job | null} whole */
function jobRows(job, whole) {
  const name = `${job.kind === "solve" ? "" : `${capital(job.kind)} of `}${job.name || "Untitled"}${job.puzzles > 1 ? ` and ${job.puzzles - 1} more` : ""}`;
  const toggle = control(name, () => (opened = opened === job.id ? "" : job.id), "link");
  toggle.ariaExpanded = `${whole?.id === job.id}`;
  const cancel =
    ["queued", "running"].includes(job.state) && control("Cancel", () => post(`jobs/${job.id}/cancel`));
  return [
    row(toggle, chip(job.state), progress(job), when(job.created), cancel),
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
          ["Job", "State", "Progress", "Sent", ""],
          jobs.flatMap((job) => jobRows(job, whole)),
        )
      : paragraph("No jobs yet. Every solve and audit in the workbench is one.", "empty"),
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
    if (asked !== latest) return;
    const state = JSON.stringify([batches, list, whole, batch]);
    if (state !== shown) render(batches, list, whole);
    shown = state;
    timer = setTimeout(refresh, POLL_MILLISECONDS);
  } catch (error) {
    [shown, opened] = ["", ""];
    fill(page, paragraph(causeOf(error), "problem"), make("div", {}, button("Try again", refresh)));
  }
}

/** Shows the page that the address names. */
export function showPage() {
  const isJobs = location.hash === "#jobs";
  [page.hidden, find("main", "bench").hidden] = [!isJobs, isJobs];
  [find("a", "to-jobs").ariaCurrent, find("a", "to-bench").ariaCurrent] = isJobs
    ? ["page", null]
    : [null, "page"];
  void attempt(refresh);
}
