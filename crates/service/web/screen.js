// Puts one exhibit at a time on the board for a tab: a solution to watch, or a picture with words.

import { board } from "./board.js";
import { button, fill, make } from "./dom.js";
import { Playback } from "./playback.js";
import { inWords } from "./proof.js";
import { redraw } from "./stage.js";

/** @import {View} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Argument, Route} from "./types.js" */

export class Screen {
  /** What there is to say about the exhibit. Its tab finds a place for it. */
  element = make("div", { className: "stack exhibit" });
  /** @type {Playback | null} */
  #playback = null;
  /** @type {View | null} */
  #still = null;
  #back;
  /** Rises whenever what was asked for before no longer matters. */
  #era = 0;

  /** @param {string} [back] The label of a button that ends the exhibit, if there is to be one. */
  constructor(back) {
    this.#back = back;
  }

  /** @returns {View | null} */
  view() {
    return this.#playback?.view() ?? this.#still;
  }

  pause() {
    this.#playback?.pause();
  }

  clear() {
    this.#era += 1;
    this.#put(null, null);
  }

  /** @param {string} subject @param {string} puzzle @param {Route} route @param {number} [step] Without it, all steps show at once. */
  async play(subject, puzzle, route, step) {
    const era = ++this.#era;
    const playback = await Playback.of(puzzle, route);
    if (era !== this.#era) return;
    this.#put(playback, null, playback.details(subject));
    if (step !== undefined) playback.seek(step);
  }

  /** @param {() => Promise<Argument>} fetch */
  async prove(fetch) {
    const era = ++this.#era;
    const argument = await fetch();
    if (era === this.#era) this.#put(null, { picture: argument.picture }, inWords(argument));
  }

  /** @param {View} view @param {Child[]} words */
  show(view, ...words) {
    this.#era += 1;
    this.#put(null, view, ...words);
  }

  /** @param {Playback | null} playback @param {View | null} still @param {Child[]} words */
  #put(playback, still, ...words) {
    this.pause();
    this.#playback = playback;
    this.#still = still;
    const back = this.view() && this.#back && button(this.#back, () => this.clear());
    fill(this.element, ...words, back);
    redraw();
    if (!back) return;
    // The button that asked for it may be far from the board.
    this.element.scrollIntoView({ block: "nearest" });
    board.scrollIntoView({ block: "nearest" });
  }
}
