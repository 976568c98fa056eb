// The server's catalogue of the game's elements.

import { get } from "./client.js";

/** @import {GameElement} from "./types.js" */

/** The blob puzzle's one element, which the game lacks. @type {GameElement} */
const BLOB = {
  name: "blob",
  layer: "thing",
  tile: "blob",
  symbol: "O",
  key: null,
  word: null,
  facings: [],
  is_in_cuts: false,
  can_be_covered: false,
  is_door: false,
};

/** By name, from the ground up. @type {Map<string, GameElement>} */
export const elements = new Map();

export async function learnElements() {
  /** @type {{elements: GameElement[]}} */
  const catalogue = await get("elements");
  for (const element of [...catalogue.elements, BLOB]) elements.set(element.name, element);
}

/** @param {{name: string}} piece */
export function elementOf({ name }) {
  const element = elements.get(name);
  if (!element) throw new Error(`the server knows no element called ${name}; reload the page`);
  return element;
}
