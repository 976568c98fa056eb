// Saves files for the game, and says how it may take them otherwise than was meant.

import { post } from "./client.js";
import { desk } from "./desk.js";
import { button, download, fill, find, make, sentence, toast } from "./dom.js";

/** @import {Origin, Saved} from "./types.js" */
/** @typedef {{puzzle: string, solution?: string}} Wanted */

/** @param {string} route @param {Wanted} wanted @param {string} ending */
async function save(route, wanted, ending) {
  const { name } = desk.draft;
  /** @type {Saved} */
  const { file, summary, warnings } = await post(route, wanted);
  download(
    name,
    ending,
    Uint8Array.from(atob(file), (letter) => letter.charCodeAt(0)),
  );
  if (warnings.length === 0) return toast(summary);
  find("p", "saved-summary").textContent = summary;
  fill(find("ul", "saved-warnings"), ...warnings.map((it) => make("li", {}, sentence(it))));
  find("dialog", "saved-dialog").showModal();
}

/** @param {Wanted} wanted */
export const saveHold = (wanted) => save("export", wanted, ".hold");

/**
 * A demo is of a room that the game has. Any other room must come along with it.
 * @param {Origin | null} origin
 * @param {() => Wanted | Promise<Wanted>} keys
 */
export const saveButton = (origin, keys) =>
  origin?.place
    ? button("Save the demo", async () => save("demo", await keys(), ".demo"), "primary")
    : button("Save as a hold with this demo", async () => saveHold(await keys()));
