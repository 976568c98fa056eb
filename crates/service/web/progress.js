// What a running job is doing or waiting for, with a way to cancel it.

import { get, post } from "./client.js";
import { button, buttonFor, causeOf, fill, make, paragraph, pause } from "./dom.js";

/** @import {Summary} from "./types.js" */

export class JobCard {
  state = paragraph("", "working");
  numbers = make("div");
  meter = make("progress", { ariaLabel: "Progress" });
  #trouble = make("div", { className: "stack" });
  #ahead = make("div", { className: "list" });
  #cancel = button("Cancel", () => this.#askToCancel());
  #holder;
  #id = "";
  #isWaiting = false;

  /** @param {HTMLElement} holder */
  constructor(holder) {
    this.#holder = holder;
    const head = make("div", { className: "spread" }, this.state, this.#cancel);
    fill(
      holder,
      make("div", { className: "card" }, head, this.#trouble, this.#ahead, this.numbers, this.meter),
    );
    holder.hidden = true;
  }

  /** @param {string} id Empty while it is being sent. */
  open(id) {
    this.#id = id;
    this.#holder.hidden = false;
    this.#cancel.disabled = !id;
    this.#cancel.textContent = "Cancel";
    fill(this.#trouble);
    this.#say("Sending…");
  }

  get isOpen() {
    return !this.#holder.hidden;
  }

  close() {
    this.#holder.hidden = true;
    this.#say("");
  }

  /** @param {{name: string, data: Summary}} event @param {string} doing What to say while it runs. */
  hear({ name, data }, doing) {
    if (name === "lost") this.#say("Lost the server. The job goes on when it is back…");
    if (name !== "state") return;
    if (data.state !== "queued") return this.#say(doing);
    this.state.textContent = "Waiting for a worker…";
    void this.#showWhoIsAhead();
  }

  /** @param {string} text */
  #say(text) {
    this.state.textContent = text;
    this.#isWaiting = false;
    fill(this.#ahead);
  }

  async #showWhoIsAhead() {
    if (this.#isWaiting) return;
    this.#isWaiting = true;
    for (let shown = ""; ;) {
      await pause(500);
      /** @type {{jobs: Summary[]} | null} */
      const running = await get("jobs?state=running&limit=5").catch(() => null);
      if (!this.#isWaiting) return;
      const others = running?.jobs.filter(({ id }) => id !== this.#id) ?? [];
      const wanted = `[${others.map(({ id }) => id)}]`;
      if (wanted === shown) continue;
      shown = wanted;
      const idle = others.length === 0 && paragraph("No job is running. Does the server have a worker?");
      fill(this.#ahead, idle, ...others.map(busyWith));
    }
  }

  /** The job then ends with its best so far. */
  async #askToCancel() {
    try {
      await post(`jobs/${this.#id}/cancel`);
      fill(this.#trouble);
    } catch (error) {
      fill(
        this.#trouble,
        paragraph(`The job could not be cancelled, and goes on. ${causeOf(error)}`, "problem"),
      );
      this.#cancel.textContent = "Cancel again";
    }
  }
}

/** @param {Summary} job */
function busyWith({ id, kind, name }) {
  const what = `the ${kind} of ${titleOf(name)}`;
  const stop = buttonFor("Stop it", what, () => post(`jobs/${id}/cancel`));
  return make("div", { className: "spread" }, `A worker is busy with ${what}.`, stop);
}

/** The server calls a puzzle without a name by its place in the request. @param {string} name */
export const titleOf = (name) => (/^(puzzle:\d+)?$/.test(name) ? "Untitled" : name);
