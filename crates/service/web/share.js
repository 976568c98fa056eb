// Links that hold a puzzle: its text, deflated, after the `#`, where no server sees it.

import { post } from "./client.js";
import { desk } from "./desk.js";
import { attempt, download, find, toast } from "./dom.js";

const PREFIX = "#room=";
const MOST_BYTES = 4 << 20;

/** @param {string} text */
async function pack(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** @param {string} packed */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed.replaceAll("-", "+").replaceAll("_", "/")), (it) =>
    it.charCodeAt(0),
  );
  let size = 0;
  const limit = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
  });
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream.pipeThrough(limit)).text();
}

/** The puzzle in a link, or null if the text is no such link. @param {string} text */
export async function linkedText(text) {
  const packed = new RegExp(`^(?:https?://\\S*)?${PREFIX}(\\S*)$`).exec(text.trim())?.[1];
  if (packed === undefined) return null;
  return unpack(packed).catch(() => Promise.reject(new Error("this link is damaged, perhaps cut short")));
}

const link = find("input", "link");
find("button", "share").onclick = () =>
  attempt(async () => {
    link.value = location.origin + location.pathname + PREFIX + (await pack(desk.text));
    find("dialog", "share-dialog").showModal();
    link.select();
  });
find("button", "copy").onclick = async () => {
  link.select();
  try {
    await navigator.clipboard.writeText(link.value);
    toast("The link is copied.");
  } catch {
    toast("The link is selected. Press Ctrl+C to copy it.");
  }
};
find("button", "save-picture").onclick = () =>
  attempt(async () =>
    download(desk.draft.name, ".svg", (await post("render", { puzzle: await desk.checkedText() })).file),
  );
