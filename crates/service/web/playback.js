// Steps or plays through a solution. Its frames come from the server, a few dozen at a time.

import { post } from "./client.js";
import { desk } from "./desk.js";
import { attempt, count, make, pause } from "./dom.js";
import { redraw } from "./stage.js";

/** @import {View} from "./board.js" */
/** @import {Film, Frame, Rendering} from "./types.js" */

/** As many as the server sends at once. */
const REEL = 50;
const MOST_REELS = 20;

/** How things stand after a step. @param {Frame} frame */
export function standing({ cuts, babies, left }) {
  if (desk.draft.model === "blobs") return `${count(left, "blob")} left`;
  return `${count(cuts, "cut")}, ${count(babies, "baby", "babies")}, ${left} left`;
}

export class Playback {
  #request;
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
    oninput: () => this.#seek(this.#slider.valueAsNumber),
  });
  #speed = make(
    "select",
    { ariaLabel: "Speed" },
    ...[1, 3, 10].map((it) => make("option", { value: `${it}` }, `${it}×`)),
  );
  #caption = make("output", { className: "caption", ariaLabel: "Now showing" });
  #bar;

  /** @param {string} puzzle @param {string} solution */
  static async of(puzzle, solution) {
    const request = { puzzle, solution };
    const [film, overview] = await Promise.all([
      post("play", { ...request, from: 0 }),
      post("render", request),
    ]);
    return new Playback(request, film, overview);
  }

  /** @param {object} request @param {Film} film @param {Rendering} overview */
  constructor(request, film, overview) {
    this.#request = request;
    this.film = film;
    this.overview = overview;
    this.#reels.set(0, Promise.resolve(film));
    this.#slider.max = `${film.steps}`;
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
        control("«", "To the start", () => this.#seek(0)),
        control("‹", "Step back", () => this.#seek(this.#wanted - 1)),
        control("›", "Step on", () => this.#seek(this.#wanted + 1)),
        control("»", "To the end", () => this.#seek(film.steps)),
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
    };
  }

  pause() {
    this.#playing = null;
    this.#toggle.textContent = "Play";
  }

  /** @param {KeyboardEvent} event */
  #key({ key }) {
    const step = { ArrowLeft: this.#wanted - 1, ArrowRight: this.#wanted + 1, Home: 0, End: this.film.steps }[
      key
    ];
    if (step !== undefined) this.#seek(step);
    else if (key === " ") this.#playOrPause();
    return step !== undefined || key === " ";
  }

  #showAll() {
    this.pause();
    this.#wanted = 0;
    this.#show(null);
    redraw();
  }

  /** @param {number} step */
  #seek(step) {
    this.pause();
    void attempt(() => this.#goTo(step));
  }

  #playOrPause() {
    if (this.#playing) return this.pause();
    const run = (this.#playing = {});
    this.#toggle.textContent = "Pause";
    const play = async () => {
      await this.#goTo(this.#wanted < this.film.steps ? this.#wanted : 0);
      while (this.#wanted < this.film.steps) {
        await pause((desk.draft.model === "turns" ? 250 : 600) / Number(this.#speed.value));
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
      if (this.#reels.size >= MOST_REELS) this.#reels.clear();
      const reel = post("play", { ...this.#request, from });
      this.#reels.set(from, reel);
      reel.catch(() => this.#reels.delete(from));
    }
    const film = await this.#reels.get(from);
    if (!film || wanted !== this.#wanted) return;
    this.#show(film.frames[wanted - from]);
    redraw();
  }

  /** @param {Frame | null} frame */
  #show(frame) {
    const [{ steps }, isTurns] = [this.film, desk.draft.model === "turns"];
    this.#frame = frame;
    this.#slider.value = `${frame?.step ?? 0}`;
    const action = frame?.action ? ` (${isTurns ? "key " : ""}${frame.action})` : "";
    this.#caption.value = frame
      ? `${isTurns ? "Turn" : "Step"} ${frame.step} of ${steps}${action}: ${standing(frame)}`
      : `The whole solution: ${count(steps, isTurns ? "turn" : "step")}`;
  }
}
