// One play of one puzzle by hand. The server judges each step, and then looks whether the goal is still in reach.

import { post } from "./client.js";
import { desk } from "./desk.js";
import { causeOf, toast } from "./dom.js";
import { Drawer } from "./shelf.js";

/** @import {Film, Outlook} from "./types.js" */

/** By the identity of their puzzles. @type {Drawer<{steps: string[], undone: string[], start: number}>} */
const plays = new Drawer("plays", 500);
let hasWarned = false;

export class Game {
  /** @type {string[]} */
  steps = [];
  /** What was taken back, the next step first. @type {string[]} */
  undone = [];
  /** In the turn model, which of the film's starts it is played from. */
  start = 0;
  /** @type {Film | null} */
  film = null;
  /** The outlook after each number of steps, as far as it was asked for. @type {(Outlook | undefined)[]} */
  outlooks = [];
  /** Why the last look ahead came to nothing. */
  blindness = "";
  /** Why the last step was not taken. */
  refusal = "";
  /** How many steps wait for the server. */
  waiting = 0;
  #identity = desk.identity;
  #isTurns = desk.draft.model === "turns";
  #onChange;
  /** Steps are played in order, however slow the server. */
  #queue = Promise.resolve();
  /** @type {Promise<void> | null} */
  #looking = null;

  /** It goes on with the last play of the puzzle on the desk. @param {(game: Game) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
    Object.assign(this, plays.get(`${this.#identity}`));
  }

  /** @param {string[]} steps */
  written(steps = this.steps) {
    return steps.join(this.#isTurns ? "" : " ");
  }

  /** @param {string} solution */
  split(solution) {
    return solution.match(this.#isTurns ? /\[.*?\]|\{.*?\}|\S/g : /\S+/g) ?? [];
  }

  /** Where the player came in, for the server. */
  get entrance() {
    const [start, facing] = this.film?.starts[this.start]?.split(" facing ") ?? [];
    return { start, facing };
  }

  get outlook() {
    return this.outlooks[this.steps.length];
  }

  show = () => this.#change(() => ({}));
  takeBack = () => this.#change(() => this.#backTo(this.steps.length - 1));
  restart = () => this.#change(() => this.#backTo(0));
  redo = () => this.add(() => this.undone.slice(0, 1));

  /** @param {number} start */
  startAt = (start) => this.#change(() => ({ ...this.#backTo(0), start }));

  /** @param {() => string[]} next Gives the steps to add, once it is their turn. */
  add(next) {
    return this.#change(() => {
      const more = next();
      const isRedone = more.every((step, at) => step === this.undone[at]);
      return { steps: [...this.steps, ...more], undone: isRedone ? this.undone.slice(more.length) : [] };
    });
  }

  /** @param {number} length */
  #backTo(length) {
    const kept = Math.max(0, length);
    return { steps: this.steps.slice(0, kept), undone: [...this.steps.slice(kept), ...this.undone] };
  }

  /** @param {() => {steps?: string[], undone?: string[], start?: number}} next */
  #change(next) {
    this.waiting += 1;
    this.#queue = this.#queue.then(async () => {
      try {
        const puzzle = await desk.checkedText();
        if (desk.identity === this.#identity) await this.#play(puzzle, next());
      } catch (error) {
        this.refusal = causeOf(error);
      }
      this.waiting -= 1;
      this.#onChange(this);
    });
    return this.#queue;
  }

  /** @param {string} puzzle @param {{steps?: string[], undone?: string[], start?: number}} change */
  async #play(puzzle, { steps = this.steps, undone = this.undone, start = this.start }) {
    // The verdict says already why no key does anything now.
    if (this.film?.has_ended && steps.length > this.steps.length) return;
    /** @type {Film} */
    const film = await post("play", { puzzle, solution: this.written(steps), start });
    if (film.steps < steps.length) {
      if (this.film) throw new Error(film.verdict.reason);
      // A kept play that the rules no longer allow goes as far as it can.
      undone = [...steps.slice(film.steps), ...undone];
      steps = steps.slice(0, film.steps);
    }
    this.outlooks.length = Math.min(steps.length, this.steps.length) + 1;
    Object.assign(this, { steps, undone, start, film, refusal: "" });
    this.#keep();
    void this.lookAhead();
  }

  #keep() {
    const { steps, undone, start } = this;
    const isBegun = steps.length + undone.length + start > 0;
    if (plays.set(`${this.#identity}`, isBegun ? { steps, undone, start } : undefined)) return;
    if (isBegun && !hasWarned) toast("This browser will not keep your play.", true);
    hasWarned ||= isBegun;
  }

  lookAhead() {
    return (this.#looking ??= this.#catchUp().finally(() => {
      this.#looking = null;
      this.#onChange(this);
    }));
  }

  /** First finds the best from the start, to hold later play against. */
  async #catchUp() {
    this.blindness = "";
    try {
      while (!this.#isTurns && desk.identity === this.#identity && !(this.outlooks[0] && this.outlook)) {
        const steps = this.outlooks[0] ? this.steps : [];
        const request = {
          puzzle: desk.text,
          solution: this.written(steps),
          standard: this.outlooks[0]?.value,
        };
        const outlook = await post("outlook", request);
        if (steps.every((step, at) => step === this.steps[at])) this.outlooks[steps.length] = outlook;
      }
    } catch (error) {
      this.blindness = causeOf(error);
    }
  }
}
