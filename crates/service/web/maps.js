// The Hold page: a map of each level, which a search narrows and a survey fills with verdicts.

import { attempt, count, fill, find, make, once, paragraph } from "./dom.js";
import { ARROWS } from "./gestures.js";
import { hold } from "./hold.js";
import { openRoom } from "./room.js";
import { SIGNS, worriesOf } from "./survey.js";
import { parse } from "./svg.js";

/** @import {MappedRoom} from "./types.js" */

/** @typedef {{room: MappedRoom, button: HTMLButtonElement, badge: HTMLElement}} Tile */

const search = find("input", "search");
const which = find("select", "which-rooms");

/** @type {{section: HTMLElement, tiles: Tile[]}[]} */
let levels = [];

/** @param {MappedRoom} room */
const demosOf = (room) => room.demos + hold.stored.dropped.filter(({ place }) => place === room.place).length;

/** @param {MappedRoom} room */
function verdictOf(room) {
  const result = hold.reportOn(room)?.result;
  return result ? (result.verdict ?? "error") : "";
}

/** All that its tile shows, in words. @param {MappedRoom} room */
function labelOf(room) {
  const worries = worriesOf(room).length;
  const demos = demosOf(room);
  const facts = [
    verdictOf(room),
    worries && count(worries, "worry", "worries"),
    demos && count(demos, "demo"),
  ];
  return [room.name, ...facts.filter(Boolean)].join(", ");
}

/** @param {MappedRoom} room */
function isWanted(room) {
  const label = labelOf(room).toLowerCase();
  const own = label.split(/[\s,]+/);
  // "1N" is a room of its own, and not the start of "1N2E".
  const has = (/** @type {string} */ word) =>
    /^(\d+[nsew])+$/.test(word) ? own.includes(word) : label.includes(word);
  const kinds = {
    tarstuff: room.has_tarstuff,
    demos: demosOf(room) > 0,
    worries: worriesOf(room).length > 0,
  };
  const isOfKind = new Map(Object.entries(kinds)).get(which.value) ?? true;
  return (
    isOfKind &&
    search.value
      .toLowerCase()
      .split(/[\s/]+/)
      .every(has)
  );
}

/** @param {MappedRoom} room @returns {Tile} */
function tileOf(room) {
  const badge = make("span", { className: "badge" });
  const picture = room.thumbnail ? parse(room.thumbnail) : make("span", { className: "blank" });
  const onclick = once(() => openRoom(room));
  const button = make(
    "button",
    { onclick },
    picture,
    make("span", { className: "place" }, room.position),
    badge,
  );
  return { room, button, badge };
}

/** Rows and columns without a room are left out, so that a far-off room makes no huge map. @param {MappedRoom[]} rooms */
function levelOf(rooms) {
  const axis = (/** @type {number[]} */ all) => [...new Set(all)].sort((a, b) => a - b);
  const columns = axis(rooms.map(({ x }) => x));
  const rows = axis(rooms.map(({ y }) => y));
  const tiles = rooms.map(tileOf);
  for (const { room, button } of tiles) {
    button.style.gridArea = `${rows.indexOf(room.y) + 1} / ${columns.indexOf(room.x) + 1}`;
  }
  const map = make("div", { className: "map" }, ...tiles.map(({ button }) => button));
  map.style.setProperty("--columns", `${columns.length}`);
  map.onkeydown = (event) => moveFocus(event, tiles);
  return { section: make("section", {}, make("h3", {}, rooms[0].level), map), tiles };
}

/** Tab goes from level to level, and an arrow to the nearest room that way. @param {KeyboardEvent} event @param {Tile[]} tiles */
function moveFocus(event, tiles) {
  const arrow = ARROWS[event.key];
  const from = tiles.find(({ button }) => button === event.target)?.room;
  if (!arrow || !from) return;
  event.preventDefault();
  const along = (/** @type {Tile} */ { room }) => (room.x - from.x) * arrow[0] + (room.y - from.y) * arrow[1];
  const aside = (/** @type {Tile} */ { room }) =>
    Math.abs((room.x - from.x) * arrow[1] + (room.y - from.y) * arrow[0]);
  const ahead = tiles.filter((tile) => along(tile) > 0 && !tile.button.disabled);
  ahead.sort((a, b) => aside(a) - aside(b) || along(a) - along(b));
  ahead[0]?.button.focus();
}

function build() {
  const rooms = hold.atlas?.rooms ?? [];
  /** @type {Map<number, MappedRoom[]>} */
  const byLevel = new Map();
  for (const room of rooms) byLevel.set(room.level_id, [...(byLevel.get(room.level_id) ?? []), room]);
  levels = [...byLevel.values()].map(levelOf);
  search.value = which.value = "";
  find("div", "no-hold").hidden = true;
  find("div", "open-hold").hidden = false;
  find("h2", "hold-name").textContent = hold.atlas?.name || hold.stored.fileName || "A survey";
  const withTarstuff = rooms.filter((room) => room.has_tarstuff).length;
  const size = `${count(levels.length, "level")} and ${count(rooms.length, "room")}, ${withTarstuff} with tarstuff.`;
  const lack = hold.stored.bytes
    ? ""
    : " These are the rooms of a survey. Open the hold's file to see the others.";
  find("p", "hold-size").textContent = size + lack;
  fill(find("div", "maps"), ...levels.map(({ section }) => section));
}

/** @param {Tile} tile */
function showTile({ room, button, badge }) {
  const verdict = verdictOf(room);
  const worry = worriesOf(room).length > 0 && verdict !== "unbeatable" ? "!" : "";
  const label = labelOf(room);
  button.disabled = !isWanted(room);
  if (button.title === label) return;
  button.ariaLabel = button.title = label;
  button.className = `${verdict} ${worry && "worry"}`;
  badge.textContent = `${SIGNS[verdict] ?? ""}${worry}${demosOf(room) > 0 ? "▸" : ""}`;
}

/** The tiles stay, so that whoever uses the keyboard keeps their place. */
function update() {
  for (const { section, tiles } of levels) {
    tiles.forEach(showTile);
    const first = tiles.find(({ button }) => !button.disabled);
    for (const tile of tiles) tile.button.tabIndex = tile === first ? 0 : -1;
    section.hidden = !first;
  }
  const found = matches().length;
  const isNarrowed = Boolean(search.value.trim() || which.value);
  const said = found > 0 ? `${count(found, "room matches", "rooms match")}.` : "No room matches.";
  fill(find("div", "matches"), isNarrowed && paragraph(said, "muted"));
}

const matches = () => levels.flatMap(({ tiles }) => tiles).filter(({ button }) => !button.disabled);

search.oninput = which.onchange = update;
search.addEventListener("keydown", (event) => {
  const [first] = matches();
  if (event.key === "Enter" && first) void attempt(() => openRoom(first.room));
});
hold.addEventListener("open", build);
hold.addEventListener("change", update);
