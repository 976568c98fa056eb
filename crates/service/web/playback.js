// Steps or plays through a solution. Its frames come from the server, a few dozen at a time.

import { post } from "./client.js";
import { desk } from "./desk.js";
import {
  attempt,
  button,
  buttons,
  count,
  download,
  make,
  notation,
  option,
  paragraph,
  pause,
  sentence,
} from "./dom.js";
import { saveButton } from "./saving.js";
import { redraw } from "./stage.js";

/** @import {View} from "./board.js" */
/** @import {Film, Frame, Recast, Rendering, Route} from "./types.js" */

/** As many as the server sends at once. */
const REEL = 50;
const MOST_REELS = 40;
/** About the pace of the game with a key held down. */
const TURN_MILLISECONDS = 150;
const CUT_MILLISECONDS = 600;

/** How things stand after a step. @param {Frame} frame */
export function standing({ cuts, babies, left }) {
  if (desk.draft.model === "blobs") return `${count(left, "blob")} left`;
  return `${count(cuts, "cut")}, ${count(babies, "baby", "babies")}, ${left} left`;
}

export class Playback {
  #request;
  #origin;
  #isTurns;
  /** @type {Map<number, Promise<Film>>} */
  #reels = new Map();
  /** With none, the whole solution is shown, numbered. @type {Frame | null} */
  #frame = null;
  #wanted = 0;
  /** Stands for the run that is playing. @type {object | null} */
  #playing = null;

  #toggle = make("button", { className: "primary toggle", onclick: () => this.#playOrPause() }, "Play");
  #slider = make("input", {
    type: "range",
    min: "0",
    ariaLabel: "Step",
    oninput: () => this.seek(this.#slider.valueAsNumber),
  });
  #speed = make(
    "select",
    { ariaLabel: "Speed" },
    option("0.3", "Slow"),
    ...["1", "3", "10"].map((it) => option(it, `${it}×`)),
  );
  #caption = make("output", { className: "caption", ariaLabel: "Now showing" });
  #bar;

  /** Without a solution in the route, it plays the puzzle's own. @param {string} text @param {Route} route */
  static async of(text, { solution, start, facing }) {
    /** @type {Recast} */
    const { puzzle, origin } = await post("recast", { puzzle: text, start, facing });
    const request = { puzzle, solution: solution ?? /^solution: (.*)$/m.exec(puzzle)?.[1] ?? "" };
    const [film, overview] = await Promise.all([
      post("play", { ...request, from: 0 }),
      post("render", request),
    ]);
    return new Playback(request, origin, film, overview);
  }

  /** @param {{puzzle: string, solution: string}} request @param {Recast["origin"]} origin @param {Film} film @param {Rendering} overview */
  constructor(request, origin, film, overview) {
    this.#request = request;
    this.#origin = origin;
    this.#isTurns = film.starts.length > 0;
    this.film = film;
    this.overview = overview;
    this.#reels.set(0, Promise.resolve(film));
    this.#slider.max = `${film.steps}`;
    this.#speed.value = "1";
    /** @param {string} text @param {string} label @param {() => void} onclick */
    const control = (text, label, onclick) =>
      make("button", { ariaLabel: label, title: label, onclick }, text);
    this.#bar = make(
      "div",
      { className: "transport" },
      control("All", "All steps at once", () => this.#showAll()),
      make(
        "div",
        { className: "joined" },
        control("«", "To the start", () => this.seek(0)),
        control("‹", "Step back", () => this.seek(this.#wanted - 1)),
        control("›", "Step on", () => this.seek(this.#wanted + 1)),
        control("»", "To the end", () => this.seek(film.steps)),
      ),
      this.#toggle,
      this.#speed,
      this.#slider,
      this.#caption,
    );
    this.#show(null);
  }

  /** @returns {View} */
  view() {
    return {
      picture: (this.#frame ?? this.overview).picture,
      bar: this.#bar,
      key: (event) => this.#key(event),
      hearsFromAfar: true,
    };
  }

  /** What it does, its steps with their start, and ways to save it. @param {string} subject Such as "The solution". */
  details(subject) {
    const { verdict, outcome, starts } = this.film;
    const { solution } = this.#request;
    const deed = verdict.legal ? `${subject} ${outcome}` : `${subject} stops short: ${verdict.reason}`;
    return make(
      "div",
      { className: "stack" },
      paragraph(sentence(deed) + (this.#isTurns ? ` It starts at ${starts[0]}.` : "")),
      solution && notation(solution),
      buttons(
        this.#isTurns && solution && saveButton(this.#origin, () => this.#request),
        button("Save the picture", () => download(desk.draft.name, ".svg", this.overview.file)),
      ),
    );
  }

  pause() {
    this.#playing = null;
    this.#toggle.textContent = "Play";
  }

  /** @param {number} step */
  seek(step) {
    this.pause();
    void attempt(() => this.#goTo(step));
  }

  /** @param {KeyboardEvent} event */
  #key({ key }) {
    const step = { ArrowLeft: this.#wanted - 1, ArrowRight: this.#wanted + 1, Home: 0, End: this.film.steps }[
      key
    ];
    if (step !== undefined) this.seek(step);
    else if (key === " ") this.#playOrPause();
    return step !== undefined || key === " ";
  }

  #showAll() {
    this.pause();
    this.#wanted = 0;
    this.#show(null);
    redraw();
  }

  #playOrPause() {
    if (this.#playing) return this.pause();
    const run = (this.#playing = {});
    this.#toggle.textContent = "Pause";
    const play = async () => {
      await this.#goTo(this.#wanted < this.film.steps ? this.#wanted : 0);
      let due = performance.now();
      while (this.#wanted < this.film.steps) {
        const beat = (this.#isTurns ? TURN_MILLISECONDS : CUT_MILLISECONDS) / Number(this.#speed.value);
        // The time spent on drawing is part of the beat, but a late step is not made up for.
        due = Math.max(due + beat, performance.now());
        await pause(due - performance.now());
        if (this.#playing !== run) return;
        await this.#goTo(this.#wanted + 1);
      }
    };
    void attempt(play).then(() => this.#playing === run && this.pause());
  }

  /** @param {number} step */
  async #goTo(step) {
    const wanted = (this.#wanted = Math.max(0, Math.min(this.film.steps, step)));
    const from = wanted - (wanted % REEL);
    if (!this.#reels.has(from)) {
      // A slider that is being dragged passes many reels that nobody wants.
      await pause(50);
      if (wanted !== this.#wanted) return;
    }
    const film = await this.#reel(from);
    if (wanted !== this.#wanted) return;
    this.#show(film.frames[wanted - from]);
    redraw();
    for (const near of [from + REEL, from - REEL]) {
      if (near >= 0 && near <= this.film.steps) void this.#reel(near);
    }
  }

  /** @param {number} from */
  #reel(from) {
    const known = this.#reels.get(from);
    if (known) return known;
    if (this.#reels.size >= MOST_REELS) this.#reels.delete([...this.#reels.keys()][0]);
    /** @type {Promise<Film>} */
    const reel = post("play", { ...this.#request, from });
    this.#reels.set(from, reel);
    reel.catch(() => this.#reels.delete(from));
    return reel;
  }

  /** @param {Frame | null} frame */
  #show(frame) {
    this.#frame = frame;
    this.#slider.value = `${frame?.step ?? 0}`;
    this.#caption.value = this.#captionOf(frame);
  }

  /** @param {Frame | null} frame */
  #captionOf(frame) {
    const { steps, starts } = this.film;
    if (!frame) return `The whole solution: ${count(steps, this.#isTurns ? "turn" : "step")}`;
    if (!this.#isTurns) {
      return `Step ${frame.step} of ${steps}${frame.action ? ` (${frame.action})` : ""}: ${standing(frame)}`;
    }
    if (!frame.action) return `Turn 0 of ${steps}: the start, at ${starts[0]}`;
    return `Turn ${frame.step} of ${steps} (key ${frame.action}): ${standing(frame)}`;
  }
}
