// Runs one job for a tab, and shows its best value and its bound closing in.

import { events, get, post, Unreachable } from "./client.js";
import { button, figures, fill, find, make, paragraph, pause } from "./dom.js";

/** @import {Job, Progress} from "./types.js" */

const TIME_LIMITS = [2, 10, 60, 600, 3600];
const USUAL_TIME = 10;

let threads = 1;

/** Offers the time limits that this server allows. */
export async function learnLimits() {
  /** @type {{time_limit: number, threads: number}} */
  const limits = await get("limits");
  threads = limits.threads;
  offerTimes(limits.time_limit);
}

function offerTimes(most = Infinity) {
  for (const id of ["solve-time", "audit-time"]) {
    const options = [...new Set(TIME_LIMITS.map((seconds) => Math.min(seconds, most)))].map((seconds) => {
      const label = seconds % 60 === 0 ? `${seconds / 60} min` : `${seconds} s`;
      return make("option", { value: `${seconds}`, selected: seconds === Math.min(USUAL_TIME, most) }, label);
    });
    fill(find("select", id), ...options);
  }
}
offerTimes();

export class Runner {
  #tab;
  /** @type {{id?: string, stop: AbortController} | null} */
  #run = null;
  #state = paragraph("", "working");
  #numbers = make("div");
  #meter = make("progress", { ariaLabel: "How near the best so far is to the bound" });

  /** @param {"solve" | "audit"} tab */
  constructor(tab) {
    this.#tab = tab;
    const cancel = button("Cancel", () => this.#cancel());
    const head = make("div", { className: "spread" }, this.#state, cancel);
    fill(find("div", `${tab}-job`), make("div", { className: "card" }, head, this.#numbers, this.#meter));
    this.#show(false);
  }

  /**
   * Gives the job's one result, or null if it was given up first.
   * @param {() => Promise<object>} prepare Makes the request.
   */
  async run(prepare) {
    this.abandon();
    /** @type {{id?: string, stop: AbortController}} */
    const run = (this.#run = { stop: new AbortController() });
    this.#state.textContent = "Sending…";
    this.#progress(null);
    this.#show(true);
    try {
      const time_limit = Number(find("select", `${this.#tab}-time`).value);
      const request = { ...(await prepare()), time_limit, threads };
      const { id } = await post(this.#tab === "solve" ? "jobs" : "audit", request);
      run.id = id;
      if (run.stop.signal.aborted) void post(`jobs/${id}/cancel`).catch(() => {});
      const result = (await this.#follow(id, run.stop.signal))?.results[0];
      if (result?.error) throw new Error(result.error);
      return result ?? null;
    } catch (error) {
      if (run.stop.signal.aborted) return null;
      throw error;
    } finally {
      if (this.#run === run) this.#show(false);
    }
  }

  /** Stops waiting, as when the puzzle has changed. A server that is away ends the job at its time limit. */
  abandon() {
    if (this.#run?.id) void post(`jobs/${this.#run.id}/cancel`).catch(() => {});
    this.#run?.stop.abort();
    this.#show(false);
  }

  /** The job then ends with its best so far. */
  async #cancel() {
    const run = this.#run;
    const isHeard = run?.id && (await post(`jobs/${run.id}/cancel`).catch(() => null));
    if (!isHeard && run === this.#run) this.abandon();
  }

  /** An accepted job outlives its server, so this waits for it to come back. @param {string} id @param {AbortSignal} signal */
  async #follow(id, signal) {
    while (!signal.aborted) {
      try {
        for await (const { name, data } of events(`jobs/${id}/events`, signal)) {
          if (signal.aborted) return null;
          if (name === "end") return /** @type {Job} */ (data);
          if (name === "progress") this.#progress(data);
          else this.#state.textContent = data.state === "queued" ? "Waiting for a worker…" : "Searching…";
        }
      } catch (error) {
        if (!(error instanceof Unreachable)) throw error;
      }
      if (!signal.aborted) this.#state.textContent = "Lost the server. The job goes on when it is back…";
      await pause(1000);
    }
    return null;
  }

  /** @param {Progress | null} progress */
  #progress(progress) {
    const { value = null, bound = null } = progress ?? {};
    fill(
      this.#numbers,
      this.#tab === "solve" &&
        figures([
          ["Best so far", value],
          ["Bound", bound],
        ]),
    );
    if (value === null || bound === null) this.#meter.removeAttribute("value");
    else this.#meter.value = value === bound ? 1 : Math.min(value, bound) / Math.max(value, bound);
  }

  /** @param {boolean} isRunning */
  #show(isRunning) {
    if (!isRunning) this.#run = null;
    find("div", `${this.#tab}-job`).hidden = !isRunning;
    find("button", `${this.#tab}-go`).disabled = isRunning;
  }
}
