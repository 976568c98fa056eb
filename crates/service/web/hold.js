// The open hold: its rooms, the demos that were dropped for it, and what its surveys have found.

import { checkSize, get, inBase64, post, Refused } from "./client.js";
import { attempt, FileError, toast } from "./dom.js";
import { follow, isGone } from "./job.js";
import { storedHold, storeHold } from "./trunk.js";

/** @import {StoredHold} from "./trunk.js" */
/** @import {Asked, Atlas, CheckedDemo, Job, MappedRoom, Summary, Surveyed} from "./types.js" */

/** @typedef {{job: string, result: Surveyed}} Report */
/** @typedef {{in_cuts?: boolean, mastered?: boolean, level_complete?: boolean}} Reading */

/** What the other fields of a request may add to its files. */
const SPARE_BYTES = 1024;

/** Puts a file's name before the server's cause for refusing it. @param {string} name */
const naming = (name) => (/** @type {unknown} */ error) => {
  const isItsFault = error instanceof Refused && error.status === 400;
  throw isItsFault ? new FileError(name, `cannot be read: ${error.message}`) : error;
};

/** Every change is stored before it is shown, or a quick reload would lose it. @param {StoredHold} stored */
async function store(stored) {
  if (!(await storeHold(stored))) toast("This browser will not keep the hold through a reload.", true);
}

/** Tells of `open` when it is another hold, and of `change` for anything. */
class Hold extends EventTarget {
  /** @type {Atlas | null} */
  atlas = null;
  /** @type {StoredHold} */
  stored = { fileName: "", bytes: null, surveys: [], dropped: [] };
  /** The last that was heard of the survey under way, if there is one. @type {{id: string, event: {name: string, data: Summary}} | null} */
  running = null;
  /** By the rooms' sources. @type {Map<string, Report>} */
  #reports = new Map();
  #stop = new AbortController();

  /** @param {string} fileName @param {Blob} file */
  async open(fileName, file) {
    /** @type {Atlas} */
    const atlas = await post("atlas", file).catch(naming(fileName));
    const bytes = await file.arrayBuffer();
    const { surveys, dropped } = isSame(bytes, this.stored.bytes)
      ? this.stored
      : { surveys: [], dropped: [] };
    await this.#replace(atlas, { fileName, bytes, surveys, dropped });
  }

  /** Shows a survey on the open hold if it is of that, and else by itself. @param {string} id */
  async openSurvey(id) {
    if (this.stored.surveys.includes(id)) return;
    /** @type {Atlas} */
    const atlas = await get(`jobs/${id}/atlas`);
    const isOfOpenHold = atlas.rooms.every(({ place, source }) => this.roomAt(place)?.source === source);
    if (isOfOpenHold && this.stored.bytes) return this.#add(id);
    await this.#replace(atlas, { fileName: "", bytes: null, surveys: [id], dropped: [] });
  }

  /** Goes on with the hold that was open before a reload. */
  async restore() {
    const stored = await storedHold();
    if (!stored) return;
    const { bytes, surveys } = stored;
    const asked = bytes ? post("atlas", new Blob([bytes])) : get(`jobs/${surveys[0]}/atlas`);
    const atlas = await asked.catch((error) => (isGone(error) ? null : Promise.reject(error)));
    if (atlas && !this.atlas) this.#take(atlas, stored);
  }

  /** @param {string | null | undefined} place */
  roomAt = (place) => this.atlas?.rooms.find((room) => room.place === place);

  /** @param {MappedRoom} room */
  reportOn = (room) => this.#reports.get(room.source);

  /** A room's text, and its demos checked. @param {MappedRoom} room @param {Reading} reading @returns {Promise<{puzzle: string, demos: CheckedDemo[]}>} */
  async read(room, reading) {
    const { bytes } = this.stored;
    if (bytes) {
      const flags = Object.entries(reading).map(([name, value]) => `&${name}=${value}`);
      return post(`room?place=${room.place}${flags.join("")}`, new Blob([bytes]));
    }
    const asked = await this.askedOf(room);
    const demos = asked.demos.map(({ name, puzzle, fault }) => ({
      number: Number(/\d+/.exec(name)?.[0]),
      place: room.place,
      puzzle,
      verdict: fault ? "broken" : "works",
      outcome: fault ? `is broken: ${fault}` : "plays as it was recorded",
    }));
    return { puzzle: asked.puzzle, demos };
  }

  /** The room as its survey had it. @param {MappedRoom} room @returns {Promise<Asked>} */
  askedOf(room) {
    const report = this.reportOn(room);
    const job = report?.job ?? this.stored.surveys[0];
    return get(`jobs/${job}/puzzles/${report?.result.index ?? room.index}`);
  }

  /** @param {object} scope Fields of the request. */
  async survey(scope) {
    const hold = await this.#inBase64();
    checkSize(this.stored.fileName, hold.length + JSON.stringify(scope).length + SPARE_BYTES);
    const { id } = await post("survey", { ...scope, hold });
    await this.#add(id);
  }

  /** Checks the demos of a file, and gives the room of the first. @param {string} name @param {Blob} file */
  async addDemos(name, file) {
    if (!this.stored.bytes)
      throw new FileError(name, "is a demo. Open its hold first, or drop both together");
    const request = { hold: await this.#inBase64(), demo: await inBase64(file) };
    checkSize(`${name} with its hold`, request.hold.length + request.demo.length + SPARE_BYTES);
    /** @type {{demos: CheckedDemo[]}} */
    const { demos } = await post("demos", request).catch(naming(name));
    const titled = demos.map((it) => ({
      ...it,
      title: demos.length > 1 ? `${name}, demo ${it.number}` : name,
    }));
    const others = this.stored.dropped.filter(
      (old) => !titled.some((it) => JSON.stringify(it) === JSON.stringify(old)),
    );
    this.stored.dropped = [...titled, ...others];
    await store(this.stored);
    this.#tell();
    return this.roomAt(demos[0].place);
  }

  #inBase64() {
    if (!this.stored.bytes) throw new Error("open the hold's own file first");
    return inBase64(new Blob([this.stored.bytes]));
  }

  /** @param {Atlas} atlas @param {StoredHold} stored */
  async #replace(atlas, stored) {
    await store(stored);
    this.#take(atlas, stored);
  }

  /** @param {Atlas} atlas @param {StoredHold} stored */
  #take(atlas, stored) {
    this.#stop.abort();
    this.#stop = new AbortController();
    this.atlas = atlas;
    this.stored = stored;
    this.running = null;
    this.#reports = new Map();
    this.dispatchEvent(new Event("open"));
    this.#tell();
    const { signal } = this.#stop;
    void attempt(async () => {
      for (const id of [...stored.surveys]) await this.#watch(id, signal);
    });
  }

  /** @param {string} id */
  async #add(id) {
    const { signal } = this.#stop;
    this.stored.surveys = [...this.stored.surveys, id];
    await store(this.stored);
    void attempt(() => this.#watch(id, signal));
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #watch(id, signal) {
    try {
      for await (const event of follow(id, signal)) {
        if (event.name === "progress") continue;
        /** @type {Job | null} */
        const job = event.name === "state" ? await get(`jobs/${id}`).catch(() => null) : event.data;
        if (signal.aborted) return;
        for (const result of job?.results ?? []) this.#file({ job: id, result });
        const isUnderWay = !job || job.state === "queued" || job.state === "running";
        this.running = isUnderWay ? { id, event: job ? { name: "state", data: job } : event } : null;
        this.#tell();
      }
    } catch (error) {
      // The server may have forgotten an old survey.
      if (!isGone(error)) throw error;
    }
  }

  /** A later try replaces an earlier one, unless it settled less. @param {Report} report */
  #file(report) {
    const { source, verdict } = report.result;
    const before = this.#reports.get(source)?.result.verdict;
    if (verdict !== "open" || (before !== "beaten" && before !== "unbeatable"))
      this.#reports.set(source, report);
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

/** @param {ArrayBuffer} one @param {ArrayBuffer | null} other */
function isSame(one, other) {
  if (one.byteLength !== other?.byteLength) return false;
  const bytes = new Uint8Array(other);
  return new Uint8Array(one).every((byte, at) => byte === bytes[at]);
}

export const hold = new Hold();
