// A certificate, and its argument in words.

import { post, request } from "./client.js";
import { desk } from "./desk.js";
import { button, buttons, download, make, paragraph } from "./dom.js";
import { parse, swatch } from "./svg.js";

/** @import {Argument, Checked, Figure} from "./types.js" */

/** @param {string} path As a result gives it. */
export const fetchCertificate = async (path) => (await request(path)).blob();

/** Has the server check a certificate, wherever it came from. @param {Blob} certificate @returns {Promise<Checked>} */
export const check = (certificate) => post("explain", certificate);

/** @param {string} path As a result gives it. */
export async function fetchArgument(path) {
  const { proof, reason } = await check(await fetchCertificate(path));
  if (!proof) throw new Error(reason);
  return proof;
}

/** @param {Figure} figure */
const illustration = ({ title, picture, paragraphs }) =>
  make(
    "figure",
    { className: "stack case" },
    make("figcaption", {}, title),
    parse(picture.svg),
    make("ul", {}, ...picture.legend.map(({ tile, meaning }) => make("li", {}, swatch(tile), meaning))),
    ...paragraphs.map((it) => paragraph(it)),
  );

/** @param {Argument} argument */
export const inWords = ({ paragraphs, figures, file }) =>
  make(
    "section",
    { className: "stack why" },
    make("h3", {}, "Why"),
    ...paragraphs.map((it) => paragraph(it)),
    ...figures.map(illustration),
    buttons(button("Save the picture", () => download(desk.draft.name, ".svg", file))),
  );
