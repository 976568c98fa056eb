// The server draws the pictures and owns the tiles. This puts them in the page, and lays single tiles.

import { request } from "./client.js";
import { find } from "./dom.js";

/** The side of a square, in a picture's units. */
export const SIDE = 10;

/** For the server's markup, which never holds a user's words. @param {string} markup */
export function parse(markup) {
  const svg = new DOMParser().parseFromString(markup, "text/html").querySelector("svg");
  if (!svg) throw new Error("the server sent no picture");
  return document.importNode(svg, true);
}

export async function loadTiles() {
  find("div", "tiles").replaceChildren(parse(await (await request("tiles.svg")).text()));
}

/** @param {string} tag @param {Record<string, string>} attributes */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The outline of some squares, given as column and row. @param {number[][]} places */
export const outline = (places) =>
  places.map(([x, y]) => `M${x * SIDE} ${y * SIDE}h${SIDE}v${SIDE}h${-SIDE}z`).join("");

/** @param {string} tile @param {number[][]} places */
export const tiled = (tile, places) =>
  shape("path", { class: `layer-${tile}`, fill: `url(#ts-${tile})`, d: outline(places) });

/**
 * Gives one group the children of another, and leaves in place those that are the same. From one move to the next,
 * that is far less for the browser to draw again.
 * @param {Element} shown
 * @param {Element} wanted
 */
export function morph(shown, wanted) {
  const stale = new Set(shown.children);
  const children = [...wanted.children].map((child) => {
    const same = [...stale].find((old) => old.isEqualNode(child));
    if (same) stale.delete(same);
    return same ?? child;
  });
  for (const old of stale) old.remove();
  for (const [at, child] of children.entries()) {
    if (shown.children[at] !== child) shown.insertBefore(child, shown.children[at] ?? null);
  }
}

/** One tile on a square of floor. @param {string} tile */
export function swatch(tile) {
  const svg = shape("svg", { class: "swatch", viewBox: `0 0 ${SIDE} ${SIDE}`, "aria-hidden": "true" });
  for (const name of ["floor", tile])
    svg.append(shape("path", { fill: `url(#ts-${name})`, d: outline([[0, 0]]) }));
  return svg;
}
