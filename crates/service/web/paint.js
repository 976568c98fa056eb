// The Paint tab: brushes, the room's settings, and the corners and values that the server finds.

import { desk } from "./desk.js";
import { capital, count, figures, fill, find, make, paragraph } from "./dom.js";
import { resized } from "./draft.js";
import { addPanel, GOALS, redraw } from "./stage.js";
import { SIDE, swatch } from "./svg.js";
import { between, box, ERASER, sketch, stroked, TOOLS } from "./tools.js";

/** @import {Square, View} from "./board.js" */
/** @import {Grid} from "./draft.js" */
/** @import {Tool} from "./tools.js" */
/** @import {Inspection, Picture} from "./types.js" */

const MOST_BLOBS_LISTED = 8;

const [width, height] = [find("input", "width"), find("input", "height")];
const [model, swords, stabs] = ["model", "swords", "stabs"].map((id) => find("select", id));
const aids = find("fieldset", "aids");

/** With none, a finger scrolls the board. @type {Tool | null} */
let tool = TOOLS[0];

const buttons = [...TOOLS, null].map((own) => {
  const icon = own ? swatch(own.tile) : make("span", { className: "swatch", ariaHidden: "true" }, "✥");
  const key = own && make("kbd", { ariaHidden: "true" }, own.key);
  return { own, button: make("button", { onclick: () => pick(own) }, icon, own?.label ?? "Scroll", key) };
});
fill(find("div", "tools"), ...buttons.map(({ button }) => button));

/** @param {Tool | null} next */
function pick(next) {
  tool = next;
  showSettings();
  redraw();
}

/** @param {Square} first @param {boolean} erases */
function stroke(first, erases) {
  const [before, brush] = [desk.draft, erases ? ERASER : tool];
  const isBox = find("select", "shape").value === "box" && brush?.key !== "@";
  let [trail, last, latest] = [[first], first, before];
  const paint = () => {
    // An undo or another puzzle in mid-stroke ends it.
    if (!before.grid || !brush || desk.draft !== latest) return;
    const grid = stroked(before.grid, brush, trail);
    if (grid !== desk.draft.grid) desk.edit({ grid }, latest !== before);
    latest = desk.draft;
  };
  paint();
  return (/** @type {Square} */ next) => {
    if (next.x === last.x && next.y === last.y) return;
    trail = isBox ? box(first, next) : [...trail, ...between(last, next)];
    last = next;
    paint();
  };
}

/** @param {KeyboardEvent} event @param {Square} square */
function key(event, square) {
  const erases = event.key === "Delete" || event.key === "Backspace";
  const named = TOOLS.find(
    (it) => it.key === event.key.toUpperCase() && it.models.includes(desk.draft.model),
  );
  if (named) pick(named);
  if (named || erases) stroke(square, erases);
  return Boolean(named) || erases;
}

/** Stands in while the server is away. @param {Grid} grid @returns {Picture} */
function emptyPicture({ width, height }) {
  const [columns, rows] = [width, height].map((length) => [...Array(length).keys()]);
  const svg = `<svg viewBox="0 0 ${width * SIDE} ${height * SIDE}"></svg>`;
  return { svg, columns, rows, legend: [], notes: [] };
}

/** @returns {View} */
function view() {
  const [{ grid }, drawn] = [desk.draft, desk.seen?.draft.grid];
  const picture = desk.seen?.inspection.picture;
  const hidden = [...aids.querySelectorAll("input")].flatMap((it) => (it.checked ? [] : it.value.split(" ")));
  if (!grid) return { picture };
  const controls = { hidden, key, stroke: tool ? stroke : undefined };
  if (desk.isUndrawn) return { ...controls, picture: emptyPicture(grid), layers: sketch(grid, null) };
  const fits = drawn?.width === grid.width && drawn.height === grid.height;
  return { ...controls, picture, layers: fits ? sketch(grid, drawn) : [] };
}

function showSettings() {
  const { draft } = desk;
  if (tool && !tool.models.includes(draft.model))
    tool = TOOLS.find((it) => it.models.includes(draft.model)) ?? null;
  for (const { own, button } of buttons) {
    [button.ariaPressed, button.hidden] = [`${own === tool}`, own?.models.includes(draft.model) === false];
  }
  find("p", "unpaintable").hidden = Boolean(draft.grid);
  find("div", "painting").hidden = find("details", "paint-keys").hidden = !draft.grid;
  find("div", "room-fields").hidden = aids.hidden = draft.model === "blobs";
  swords.disabled = stabs.disabled = draft.model !== "cuts";
  [model.value, swords.value, stabs.value] = [
    draft.model,
    `${draft.swords}`,
    draft.stabsAnywhere ? "anywhere" : "",
  ];
}

/** @param {Inspection} inspection */
function tally({ model, grid, light, dark, cuttable, blobs }) {
  if (model !== "blobs" && !grid) return [];
  if (light.length + dark.length === 0) {
    const what =
      model === "blobs"
        ? "Click the board to put down blobs"
        : "Drag on the board to paint tarstuff, at least 2x2";
    return [paragraph(`${what}, or start from an example.`, "empty")];
  }
  if (model === "blobs") {
    return [
      figures([
        ["On light", light.length],
        ["On dark", dark.length],
        ["Difference", light.length - dark.length],
      ]),
    ];
  }
  const rows = blobs
    .slice(0, MOST_BLOBS_LISTED)
    .map(({ kind, at, corners, value }) =>
      make(
        "li",
        {},
        swatch(kind),
        `${capital(kind)} at ${at}: ${count(corners, "corner")}, value ${value > 0 ? "+" : ""}${value}`,
      ),
    );
  return [
    figures([
      ["Light corners", light.length],
      ["Dark corners", dark.length],
      ["Cuttable", cuttable.length],
    ]),
    make(
      "ul",
      { className: "list" },
      ...rows,
      blobs.length > rows.length && make("li", {}, `and ${blobs.length - rows.length} more`),
    ),
    paragraph("A value is light corners less dark ones. No cut in tar changes it.", "muted"),
  ];
}

const showSize = () =>
  ([width.value, height.value] = [`${desk.draft.grid?.width ?? ""}`, `${desk.draft.grid?.height ?? ""}`]);

width.onchange = height.onchange = () => {
  if (width.reportValidity() && height.reportValidity()) {
    desk.edit({ grid: resized(desk.draft.grid, width.valueAsNumber, height.valueAsNumber) });
  }
};
width.onblur = height.onblur = showSize;
model.onchange = () => {
  const next = model.value === "turns" ? "turns" : "cuts";
  const goal = GOALS[next].some(([goal]) => goal === desk.draft.goal) ? desk.draft.goal : "clear";
  // A solution of one model means nothing in the other.
  desk.edit({ model: next, goal, solution: "" });
};
swords.onchange = () => desk.edit({ swords: Number(swords.value) });
stabs.onchange = () => desk.edit({ stabsAnywhere: Boolean(stabs.value) });
aids.onchange = redraw;

desk.addEventListener("puzzle", showSize);
desk.addEventListener("change", () => {
  showSettings();
  fill(find("div", "tally"), ...(desk.seen && !desk.isUndrawn ? tally(desk.seen.inspection) : []));
});
addPanel("paint", { view });
