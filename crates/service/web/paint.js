// The Paint tab: strokes on the board, and the knots and balances that the server finds.

import { desk } from "./desk.js";
import { capital, count, figures, fill, find, make, paragraph, toast } from "./dom.js";
import { sizeOf } from "./draft.js";
import { endKeyStroke, strokeWithKeys } from "./gestures.js";
import { link, linkLayers } from "./links.js";
import { manner, pick, tool, toolWithKey, turnBrush } from "./palette.js";
import { toModel } from "./settings.js";
import { addPanel, describe, redraw } from "./stage.js";
import { SIDE, swatch } from "./svg.js";
import { between, box, eraser, LINK, PLAYER, sketch, stroked } from "./tools.js";
import { puzzleText } from "./writing.js";

/** @import {Square, View} from "./board.js" */
/** @import {Grid} from "./draft.js" */
/** @import {Inspection, Picture} from "./types.js" */

const MOST_BLOBS_LISTED = 8;

const aids = find("fieldset", "aids");

/** @param {Square} first @param {boolean} erases */
function stroke(first, erases) {
  const before = desk.draft;
  const brush = erases ? eraser() : tool;
  const isBox = find("select", "shape").value === "box" && brush !== PLAYER && brush?.tile !== "serpent";
  const change = brush?.models.includes(before.model) ? {} : toModel("turns");
  let trail = [first];
  let last = first;
  let latest = before;
  const paint = () => {
    // An undo or another puzzle in mid-stroke ends it.
    if (!before.grid || !brush || desk.draft !== latest) return;
    const grid = stroked(before.grid, brush, trail, manner());
    if (puzzleText({ ...latest, ...change, grid }) === puzzleText(latest)) return;
    desk.edit({ ...change, grid }, latest !== before);
    if (desk.draft.model !== latest.model)
      toast(`The cut model has no ${brush.label.toLowerCase()}, so the room is now in the turn model.`);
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
  const pressed = event.key.toUpperCase();
  const named = toolWithKey(pressed);
  if (named) {
    pick(named);
    if (named === LINK) link(square);
    else strokeWithKeys(square);
  } else if (pressed === "DELETE" || pressed === "BACKSPACE") {
    stroke(square, true);
    endKeyStroke();
  } else if (pressed === "Q" || pressed === "W") {
    turnBrush(pressed === "Q" ? -1 : 1);
  } else {
    return false;
  }
  return true;
}

/** Stands in while the server is away. @param {Grid} grid @returns {Picture} */
function emptyPicture({ width, height }) {
  const [columns, rows] = [width, height].map((length) => [...Array(length).keys()]);
  const svg = `<svg viewBox="0 0 ${width * SIDE} ${height * SIDE}"><g></g></svg>`;
  return { svg, columns, rows, legend: [], notes: [] };
}

/** @returns {View} */
function view() {
  const { grid } = desk.draft;
  const drawn = desk.seen?.draft.grid;
  const picture = desk.seen?.inspection.picture;
  if (!grid) return { picture };
  const hidden = [...aids.querySelectorAll("input")].flatMap((it) => (it.checked ? [] : it.value.split(" ")));
  const pointer = tool === LINK ? { click: link } : { stroke: tool ? stroke : undefined };
  const controls = { ...pointer, hidden, key, describe };
  const marks = tool === LINK ? linkLayers() : [];
  if (desk.isUndrawn) {
    return { ...controls, picture: emptyPicture(grid), layers: [...sketch(grid, null), ...marks] };
  }
  const fits = drawn && sizeOf(drawn) === sizeOf(grid);
  return { ...controls, picture, layers: fits ? [...sketch(grid, drawn), ...marks] : [] };
}

/** @param {Inspection} inspection */
function tally({ model, layout, light, dark, cuttable, blobs }) {
  if (model !== "blobs" && !layout) return [];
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
        `${capital(kind)} at ${at}: ${count(corners, "knot")}, balance ${value > 0 ? "+" : ""}${value}`,
      ),
    );
  return [
    figures([
      ["Light knots", light.length],
      ["Dark knots", dark.length],
      ["Cuttable", cuttable.length],
    ]),
    make(
      "ul",
      { className: "list" },
      ...rows,
      blobs.length > rows.length && make("li", {}, `and ${blobs.length - rows.length} more`),
    ),
    paragraph(
      "A knot is where four squares of one kind meet. A balance is light knots less dark ones. No cut in tar changes it.",
      "muted",
    ),
  ];
}

/** A room of the turn model begins as it looks in the game, without the cut model's aids. */
function resetAids() {
  const { model } = desk.draft;
  if (aids.dataset.model === model) return;
  aids.dataset.model = model;
  aids.hidden = model === "blobs";
  find("label", "links-aid").hidden = model !== "turns";
  for (const box of aids.querySelectorAll("input")) box.checked = model !== "turns" || box.value === "link";
  redraw();
}

aids.onchange = redraw;
desk.addEventListener("change", () => {
  resetAids();
  fill(find("div", "tally"), ...(desk.seen && !desk.isUndrawn ? tally(desk.seen.inspection) : []));
});
addPanel("paint", { view });
