// A certificate, and its argument in words.

import { post, request } from "./client.js";
import { desk } from "./desk.js";
import { button, buttons, download, make, paragraph } from "./dom.js";

/** @import {Argument, Checked} from "./types.js" */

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

/** @param {Argument} argument */
export const inWords = ({ paragraphs, file }) =>
  make(
    "section",
    { className: "stack why" },
    make("h3", {}, "Why"),
    ...paragraphs.map((it) => paragraph(it)),
    buttons(button("Save the picture", () => download(desk.draft.name, ".svg", file))),
  );
