// The puzzle being worked on: its history, its safekeeping, and what the server says about it.

import { connection, post, Refused, Unreachable } from "./client.js";
import { causeOf, sentence, toast } from "./dom.js";
import { blank, fromText, isOriginLine } from "./draft.js";
import { keep, keptRooms, newId, setCurrentRoom } from "./shelf.js";
import { commentText, fullText, puzzleText } from "./writing.js";

/** @import {Draft} from "./draft.js" */
/** @import {Kept} from "./shelf.js" */
/** @import {Inspection} from "./types.js" */

const MOST_UNDOS = 500;

/** Text that the desk cannot take without losing some of it. */
export class Unreadable extends Error {}

/** With its line, as the server says it of text that it refuses. @param {Inspection} inspection */
export const faultOf = ({ problem, line, column }) =>
  `line ${line}${column ? `, column ${column}` : ""}: ${problem}`;

/** Has the server read a text, which may be an unfinished room. @param {string} text */
export async function read(text) {
  /** @type {Inspection} */
  const inspection = await post("inspect", { puzzle: text }).catch((error) => {
    throw error instanceof Refused && error.status === 400 ? new Unreadable(error.message) : error;
  });
  if (inspection.problem && !inspection.layout) throw new Unreadable(faultOf(inspection));
  return { draft: fromText(text, inspection), inspection };
}

/** Tells of `change` for anything, and before that of `puzzle` if its identity has changed. */
class Desk extends EventTarget {
  draft = blank("cuts", 12, 10);
  /** The latest answer, which may be about an earlier draft. @type {{draft: Draft, inspection: Inspection} | null} */
  seen = null;
  /** Why the draft cannot be solved. */
  problem = "";
  /** Whether the server failed to draw the draft. */
  isUndrawn = false;
  /** What results and plays are filed under. It is null while the draft is not known to be a puzzle. @type {string | null} */
  identity = null;
  /** @type {Draft[]} */
  past = [];
  /** @type {Draft[]} */
  future = [];
  /** Where each puzzle is kept, by its id, and what this tab last saw there. @type {Map<string, Kept>} */
  #places = new Map();
  /** @type {Promise<void> | null} */
  #inspecting = null;
  #hasWarned = false;

  /** @param {Partial<Draft>} change @param {boolean} continues Whether one undo also takes back the last edit. */
  edit(change, continues = false) {
    if (!continues) this.#note();
    this.#set({ ...this.draft, ...change, typed: null });
    this.keep();
  }

  /** Puts another puzzle on the desk. Undo brings back the old one. @param {Draft} draft @param {Inspection} [inspection] */
  replace(draft, inspection) {
    this.#note();
    if (inspection) this.#see(draft, inspection);
    this.#set(draft);
  }

  /** @param {string} text */
  async load(text) {
    const { draft, inspection } = await read(text);
    this.replace(draft, inspection);
  }

  /** Goes on with a puzzle, so that its changes are kept in the same place. @param {Kept} room @param {string} kept */
  async resume({ id, text }, kept = text) {
    const { draft, inspection } = await read(text);
    this.#places.set(id, { id, text: kept });
    this.replace({ ...draft, id }, inspection);
  }

  /** Makes this draft the first that undo can go back to. */
  forget() {
    this.past = [];
    this.#tell();
  }

  undo = () => this.#travel(this.past, this.future);
  redo = () => this.#travel(this.future, this.past);

  /** What results mean for the game, as long as the room is the one from its hold. */
  get origin() {
    return (!this.isUndrawn && this.seen?.inspection.origin) || null;
  }

  /** Whether it came from a hold, and is now another room. */
  get hasLostOrigin() {
    return Boolean(this.identity) && !this.origin && this.draft.comments.some(isOriginLine);
  }

  /** The server's clean text below the draft's comments if there is one, and else our own. */
  get text() {
    const clean = this.seen?.draft === this.draft && this.seen.inspection.text;
    if (!clean) return fullText(this.draft);
    return commentText(this.draft.comments.filter((line) => this.origin || !isOriginLine(line))) + clean;
  }

  /** The text to solve, once the server has seen it. Throws if it is no puzzle yet. */
  async checkedText() {
    await (this.#inspecting ?? (this.isUndrawn && this.inspect()));
    if (this.problem) throw new Error(this.problem);
    if (this.isUndrawn) throw new Unreachable();
    return this.text;
  }

  /** Keeps one request in flight, however fast the brush is. */
  inspect() {
    return (this.#inspecting ??= this.#catchUp().finally(() => (this.#inspecting = null)));
  }

  /** If another tab has changed the kept room meanwhile, this tab's goes beside it. */
  keep() {
    const place = this.#places.get(this.draft.id);
    const stored = keptRooms().find(({ id }) => id === place?.id);
    const isTaken = stored && stored.text !== place?.text;
    const room = { id: isTaken ? newId() : (place?.id ?? this.draft.id), text: fullText(this.draft) };
    const isKept = keep(room);
    if (isKept) this.#places.set(this.draft.id, room);
    this.#rememberInTab();
    if (isKept || this.#hasWarned) return;
    this.#hasWarned = true;
    toast("This browser will not keep your puzzle. Download it, or delete some under New.", true);
  }

  async #catchUp() {
    for (let asked; asked !== this.draft;) {
      asked = this.draft;
      try {
        const inspection = await post("inspect", { puzzle: fullText(asked) });
        if (asked.id !== this.draft.id) continue;
        this.#see(asked, inspection);
      } catch (error) {
        if (asked !== this.draft) continue;
        this.problem = error instanceof Unreachable ? "" : causeOf(error);
        this.isUndrawn = true;
      }
      this.#tell();
    }
  }

  /** @param {Draft} draft @param {Inspection} inspection */
  #see(draft, inspection) {
    this.seen = { draft, inspection };
    this.isUndrawn = false;
    // Only typed text has lines that its user knows.
    const problem = inspection.problem && (draft.typed ? faultOf(inspection) : inspection.problem);
    this.problem = problem ? sentence(problem) : "";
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
    if (isSamePuzzle) this.keep();
  }

  /** @param {Draft} draft */
  #set(draft) {
    this.draft = draft;
    this.#rememberInTab();
    if (this.seen?.draft !== draft || this.isUndrawn) void this.inspect();
    this.#tell();
  }

  #rememberInTab() {
    const place = this.#places.get(this.draft.id);
    setCurrentRoom({ id: place?.id ?? this.draft.id, text: fullText(this.draft), kept: place?.text });
  }

  #tell() {
    const { seen, draft } = this;
    const identity = seen && puzzleText(seen.draft) === puzzleText(draft) ? seen.inspection.identity : null;
    if (identity !== this.identity) {
      this.identity = identity;
      this.dispatchEvent(new Event("puzzle"));
    }
    this.dispatchEvent(new Event("change"));
  }
}

export const desk = new Desk();
connection.addEventListener("back", () => desk.isUndrawn && desk.inspect());
