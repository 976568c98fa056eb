// Talks to the server: sends the token, asks for it when needed, and notices when the server is away.

import { FileError, find, pause } from "./dom.js";
import { recall, remember } from "./shelf.js";

/** The server did not answer at all. */
export class Unreachable extends Error {
  constructor() {
    super("the server does not answer");
  }
}

/** The server answered, and said no. */
export class Refused extends Error {
  /** @param {number} status @param {string} cause */
  constructor(status, cause) {
    super(cause);
    this.status = status;
  }
}

/** The most that the server takes. */
export const limits = { body: Infinity, time_limit: Infinity, threads: 1 };

const banner = find("p", "offline");
/** Tells of `back` when the server answers again. */
export const connection = new EventTarget();

let token = recall("sessionStorage", "token") ?? "";
/** @type {Promise<boolean> | null} */
let asking = null;

/** One dialog serves every request that is waiting. Gives false if the user declines. */
function askForToken() {
  return (asking ??= new Promise((resolve) => {
    const [dialog, input] = [find("dialog", "token-dialog"), find("input", "token")];
    find("p", "token-problem").hidden = !token;
    dialog.returnValue = input.value = "";
    dialog.onclose = () => {
      if (dialog.returnValue) remember("sessionStorage", "token", (token = input.value));
      asking = null;
      resolve(Boolean(dialog.returnValue));
    };
    dialog.showModal();
  }));
}

const isUp = () =>
  fetch("healthz").then(
    (response) => response.ok,
    () => false,
  );

async function awaitServer() {
  if (!banner.hidden) return;
  banner.hidden = false;
  do await pause(1000);
  while (!(await isUp()));
  banner.hidden = true;
  connection.dispatchEvent(new Event("back"));
}

/**
 * Paths are relative, so the page also works below a prefix.
 * @param {string} path
 * @param {RequestInit} init
 * @returns {Promise<Response>}
 */
export async function request(path, init = {}) {
  const sent = token;
  const headers = { ...init.headers, ...(sent && { Authorization: `Bearer ${sent}` }) };
  const response = await fetch(path.replace(/^\//, ""), { ...init, headers }).catch((error) => {
    if (init.signal?.aborted) throw error;
    void awaitServer();
    throw new Unreachable();
  });
  if (response.status === 401 && (token !== sent || (await askForToken()))) return request(path, init);
  if (response.ok) return response;
  const problem = await response.json().catch(() => ({}));
  throw new Refused(response.status, problem.error ?? `the server answered ${response.status}`);
}

/** @param {string} route */
export const get = async (route) => (await request(`api/v1/${route}`)).json();

/** @param {string} route @param {object} body A file is sent as it is, and anything else as JSON. */
export async function post(route, body = {}) {
  const [type, content] = body instanceof Blob ? ["octet-stream", body] : ["json", JSON.stringify(body)];
  const headers = { "Content-Type": `application/${type}` };
  return (await request(`api/v1/${route}`, { method: "POST", headers, body: content })).json();
}

export const learnLimits = async () => Object.assign(limits, await get("limits"));

/** Throws if a request of this size, for this file, is more than the server takes. @param {string} name @param {number} bytes */
export function checkSize(name, bytes) {
  if (bytes <= limits.body) return;
  const needed = `${Math.ceil(bytes / 2 ** 20)}M`;
  const excess = `it comes to ${bytes} bytes, and this server takes ${limits.body}`;
  throw new FileError(name, `is too large: ${excess}. Start the server with --max-body ${needed}`);
}

/** @param {Blob} file @returns {Promise<string>} */
export const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).replace(/^.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/**
 * Server-sent events, until the stream ends or breaks. `EventSource` could not send the token.
 * @param {string} route
 * @param {AbortSignal} signal
 */
export async function* events(route, signal) {
  const response = await request(`api/v1/${route}`, { signal });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let pending = "";
  for (let chunk; (chunk = await reader?.read().catch(() => undefined))?.value !== undefined;) {
    const blocks = (pending + chunk?.value).split("\n\n");
    pending = blocks.pop() ?? "";
    for (const block of blocks) {
      const [name, data] = [/^event: ?(.*)/m, /(?:^|\n)data: ?([^\n]*)/].map((it) => it.exec(block)?.[1]);
      if (name && data) yield { name, data: JSON.parse(data) };
    }
  }
}
