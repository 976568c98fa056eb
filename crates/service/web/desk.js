// The puzzle being worked on: its history, its safekeeping, and what the server says about it.

import { connection, post, Unreachable } from "./client.js";
import { causeOf, sentence, toast } from "./dom.js";
import { blank, fromInspection, fullText, puzzleText } from "./draft.js";
import { keep, painted, recall, remember } from "./shelf.js";

/** @import {Draft} from "./draft.js" */
/** @import {Inspection} from "./types.js" */

const MOST_UNDOS = 500;

/**
 * Tells of `change` for anything, and before that of `puzzle` if its solutions may have changed.
 */
class Desk extends EventTarget {
  draft = blank("cuts", 12, 10);
  /** The latest answer, which may be about an earlier draft. @type {{draft: Draft, inspection: Inspection} | null} */
  seen = null;
  /** Why the draft cannot be solved. */
  problem = "";
  /** Whether the server failed to draw the draft. */
  isUndrawn = false;
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  #puzzle = "";
  /** @type {Promise<void> | null} */
  #inspecting = null;
  #hasWarned = false;

  /** @param {Partial<Draft>} change @param {boolean} continues Whether one undo also takes back the last edit. */
  edit(change, continues = false) {
    if (!continues) this.#note();
    this.#set({ ...this.draft, ...change });
    this.#keep();
  }

  /** Puts another puzzle on the desk. Undo brings back the old one. @param {Draft} draft */
  replace(draft) {
    this.#note();
    this.#set(draft);
  }

  /** @param {string} text @param {string[]} notes */
  async load(text, notes = []) {
    /** @type {Inspection} */
    const inspection = await post("inspect", { puzzle: text });
    const draft = { ...fromInspection(inspection), notes };
    this.seen = { draft, inspection };
    this.replace(draft);
  }

  /** Goes on with this tab's puzzle, or else the last one painted. Gives false if there is none. */
  async restore() {
    const last = recall("sessionStorage", "current") ?? painted()[0];
    if (last) await this.load(last.text, last.notes);
    return Boolean(last);
  }

  /** Makes this draft the first that undo can go back to. */
  forget() {
    this.past = [];
    this.dispatchEvent(new Event("change"));
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  /** The server's clean text if there is one, and else our own. */
  get text() {
    return (this.seen?.draft === this.draft && this.seen.inspection.text) || fullText(this.draft);
  }

  /** The text to solve, once the server has seen it. Throws if it is no puzzle yet. */
  async checkedText() {
    await (this.#inspecting ?? (this.isUndrawn && this.inspect()));
    if (this.problem) throw new Error(this.problem);
    return this.text;
  }

  /** Keeps one request in flight, however fast the brush is. */
  inspect() {
    return (this.#inspecting ??= this.#catchUp().finally(() => (this.#inspecting = null)));
  }

  async #catchUp() {
    for (let asked; asked !== this.draft;) {
      asked = this.draft;
      try {
        /** @type {Inspection} */
        const inspection = await post("inspect", { puzzle: fullText(asked) });
        if (asked.id !== this.draft.id) continue;
        this.seen = { draft: asked, inspection };
        [this.problem, this.isUndrawn] = [inspection.problem ? sentence(inspection.problem) : "", false];
      } catch (error) {
        [this.problem, this.isUndrawn] = [error instanceof Unreachable ? "" : causeOf(error), true];
      }
      this.dispatchEvent(new Event("change"));
    }
  }

  #note() {
    this.past = [...this.past.slice(1 - MOST_UNDOS), this.draft];
    this.future = [];
  }

  /** @param {Draft[]} from @param {Draft[]} to */
  #travel(from, to) {
    const draft = from.pop();
    if (!draft) return;
    const isSamePuzzle = draft.id === this.draft.id;
    to.push(this.draft);
    this.#set(draft);
    if (isSamePuzzle) this.#keep();
  }

  /** @param {Draft} draft */
  #set(draft) {
    const puzzle = draft.id + puzzleText(draft);
    this.draft = draft;
    remember("sessionStorage", "current", { text: fullText(draft), notes: draft.notes });
    void this.inspect();
    if (puzzle !== this.#puzzle) this.dispatchEvent(new Event("puzzle"));
    this.#puzzle = puzzle;
    this.dispatchEvent(new Event("change"));
  }

  #keep() {
    const { id, notes } = this.draft;
    if (keep({ id, notes, text: fullText(this.draft) }) || this.#hasWarned) return;
    this.#hasWarned = true;
    toast("This browser will not keep your puzzle. Download it before you leave.", true);
  }
}

export const desk = new Desk();
connection.addEventListener("back", () => void desk.inspect());
