// Runs the jobs of one tab. Each is filed under the question that it answers, so its progress or its result shows
// whenever that question is on the desk, and at no other time. Only its user ever cancels one.

import { catchFocus } from "./board.js";
import { events, get, limits, post, Refused, Unreachable } from "./client.js";
import { desk } from "./desk.js";
import { failure, figures, fill, find, make, paragraph, pause } from "./dom.js";
import { JobCard } from "./progress.js";
import { Drawer } from "./shelf.js";

/** @import {Job, Progress, Result} from "./types.js" */

/** One puzzle of a job, and anything that its tab wants to know again. @typedef {{id: string, index: number, about?: string}} Ticket */

/**
 * @typedef {object} Audience
 * @property {(...message: HTMLElement[]) => void} clear There is no result to show, but perhaps a message.
 * @property {(result: Result, ticket: Ticket, isCancelled: boolean) => unknown} present
 */

const TIME_LIMITS = [2, 10, 60, 600, 3600];
const USUAL_TIME = 10;

/** @type {Drawer<Ticket>} */
const tickets = new Drawer("jobs", 200);

/** Offers the time limits that this server allows. */
export function offerTimes() {
  const most = limits.time_limit;
  for (const select of document.querySelectorAll("select.time")) {
    const options = [...new Set(TIME_LIMITS.map((seconds) => Math.min(seconds, most)))].map((seconds) => {
      const label = seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
      return make("option", { value: `${seconds}`, selected: seconds === Math.min(USUAL_TIME, most) }, label);
    });
    fill(select, ...options);
  }
}

/** @param {unknown} error */
export const isGone = (error) => error instanceof Refused && error.status === 404;

/**
 * A job's events, up to its `end`. An accepted job outlives its server, so after a `lost` this waits for it.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function* follow(id, signal) {
  while (!signal.aborted) {
    try {
      for await (const event of events(`jobs/${id}/events`, signal)) {
        if (signal.aborted) return;
        yield event;
        if (event.name === "end") return;
      }
    } catch (error) {
      const mayPass = error instanceof Unreachable || (error instanceof Refused && error.status >= 429);
      if (!mayPass && !signal.aborted) throw error;
    }
    if (!signal.aborted) yield { name: "lost", data: null };
    await pause(1000);
  }
}

/** One puzzle may be opened with its origin or without, and its result is then told otherwise. */
const originOnDesk = () => JSON.stringify(desk.origin);

export class Runner {
  #tab;
  #audience;
  #card;
  /** @type {string | null | undefined} */
  #question;
  #origin = "";
  #stop = new AbortController();

  /** @param {"solve" | "audit" | "hand"} tab @param {Audience} audience */
  constructor(tab, audience) {
    this.#tab = tab;
    this.#audience = audience;
    this.#card = new JobCard(find("div", `${tab}-job`));
  }

  /** Shows the job of this question, if it has one. @param {string | null} question */
  turnTo(question) {
    if (question === this.#question && originOnDesk() === this.#origin) return;
    const signal = this.#begin(question);
    const ticket = question && tickets.get(`${this.#tab} ${question}`);
    if (ticket) void this.#watch(ticket, signal);
  }

  /** Makes an earlier job the answer to a question. @param {string} question @param {Ticket} ticket */
  adopt(question, ticket) {
    tickets.set(`${this.#tab} ${question}`, ticket);
    void this.#watch(ticket, this.#begin(question));
  }

  /** Makes way for another answer. A job that is still running goes on, and shows when it ends. */
  dropResult() {
    if (!this.#card.isOpen) this.#stop.abort();
    if (this.#stop.signal.aborted) this.#stop = new AbortController();
  }

  /** @param {() => Promise<{question: string, request: object, about?: string}>} prepare */
  async start(prepare) {
    let { signal } = this.#stop;
    try {
      const { question, request, about } = await prepare();
      if (question === this.#question && this.#card.isOpen) return;
      signal = this.#begin(question);
      this.#showRunning("");
      const time_limit = Number(find("select", `${this.#tab}-time`).value);
      const route = this.#tab === "audit" ? "audit" : "jobs";
      const { id } = await post(route, { ...request, time_limit, threads: limits.threads });
      const ticket = { id, index: 0, about };
      tickets.set(`${this.#tab} ${question}`, ticket);
      if (!signal.aborted) void this.#watch(ticket, signal);
    } catch (error) {
      if (!signal.aborted) this.#end(() => this.#audience.clear(failure(error)));
    }
  }

  /** Stops listening to the job before. @param {string | null} question */
  #begin(question) {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.#question = question;
    this.#origin = originOnDesk();
    this.#showIdle();
    this.#audience.clear();
    return this.#stop.signal;
  }

  /** @param {Ticket} ticket @param {AbortSignal} signal */
  async #watch(ticket, signal) {
    try {
      const job = await this.#awaitResult(ticket, signal);
      if (!job || signal.aborted) return;
      const result = job.results.find(({ index }) => index === ticket.index);
      if (result?.error) throw new Error(result.error);
      const cancelled = paragraph("Cancelled. No worker had it then, so it has no result.", "empty");
      await this.#end(() =>
        result
          ? this.#audience.present(result, ticket, job.state === "cancelled")
          : this.#audience.clear(cancelled),
      );
    } catch (error) {
      if (signal.aborted) return;
      // The server may have forgotten an old job.
      this.#end(() => (isGone(error) ? this.#audience.clear() : this.#audience.clear(failure(error))));
    }
  }

  /** Gives the job once it has ended, or has the ticket's result. @param {Ticket} ticket @param {AbortSignal} signal */
  async #awaitResult({ id, index }, signal) {
    let isShown = false;
    for await (const event of follow(id, signal)) {
      const { name, data } = event;
      if (name === "end") return /** @type {Job} */ (data);
      if (name === "state" && data.finished > 0) {
        /** @type {Job} */
        const job = await get(`jobs/${id}`);
        if (signal.aborted || job.results.some((result) => result.index === index)) return job;
      }
      if (!isShown) this.#showRunning(id);
      isShown = true;
      this.#card.hear(event, "Searching…");
      if (name === "progress" && data.index === index) this.#showProgress(data);
    }
    return null;
  }

  /** @param {() => unknown} show */
  #end(show) {
    this.#showIdle();
    const shown = show();
    catchFocus();
    return shown;
  }

  /** @param {string} id */
  #showRunning(id) {
    this.#audience.clear(make("div"));
    this.#card.open(id);
    this.#showProgress(null);
    this.#enable(false);
    catchFocus();
  }

  #showIdle() {
    this.#card.close();
    this.#enable(true);
  }

  /** @param {boolean} isEnabled */
  #enable(isEnabled) {
    for (const go of find("div", this.#tab).querySelectorAll("button.go"))
      go.toggleAttribute("disabled", !isEnabled);
  }

  /** @param {Progress | null} progress */
  #showProgress(progress) {
    const { value = null, bound = null } = progress ?? {};
    const { numbers, meter } = this.#card;
    fill(
      numbers,
      this.#tab !== "audit" &&
        figures([
          ["Best so far", value],
          ["Bound", bound],
        ]),
    );
    if (value === null || bound === null) meter.removeAttribute("value");
    else meter.value = value === bound ? 1 : Math.min(value, bound) / Math.max(value, bound);
  }
}
