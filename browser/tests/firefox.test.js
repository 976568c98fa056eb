// The main path in Firefox. Playwright drives only its own build of that, so this uses Puppeteer.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import puppeteer from "puppeteer-core";
import { installed, sample, Server } from "./harness.js";

/** What a user does on the page. */
const handsOn = (page) => ({
  sees: (text) =>
    page.waitForFunction((text) => document.body.innerText.includes(text), { polling: 50 }, text),
  shows: (tile) => page.waitForSelector(`#board path[fill="url(#ts-${tile})"]`),

  async press(name) {
    const find = (name) =>
      [...document.querySelectorAll("button:enabled")].find(
        (it) => (it.ariaLabel ?? it.innerText) === name && it.checkVisibility() && !it.matches("[role=tab]"),
      );
    await (await page.waitForFunction(find, { polling: 50 }, name)).click();
  },

  drop: (name, content) =>
    page.evaluate(
      (name, bytes) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
      },
      name,
      [...content],
    ),
});

/** Firefox makes an empty file first, and fills it later. */
async function downloaded(path) {
  for (let tries = 0; tries < 600; tries++) {
    if (existsSync(path) && readFileSync(path).length > 0) return readFileSync(path);
    await pause(50);
  }
  throw new Error(`${path} was not saved`);
}

test("in Firefox, a dropped hold leads to a saved demo that verify passes", async (t) => {
  const server = await new Server().start();
  t.after(() => server.remove());
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: installed("FIREFOX", "firefox", "firefox-esr"),
    defaultViewport: { width: 1280, height: 760 },
    extraPrefsFirefox: { "browser.download.folderList": 2, "browser.download.dir": server.folder },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  const { sees, shows, press, drop } = handsOn(page);
  await page.goto(server.url);
  await page.waitForSelector("body.ready");

  const hold = sample("holds/tar-and-mud.hold");
  await drop("tar-and-mud.hold", hold);
  await sees("1 level and 2 rooms");
  await page.select("#survey-time", "2");
  await press("Survey");
  await sees("2 beaten");
  await press("First Level 1E, beaten, 1 demo");
  await sees("Demo 2 wins in 21 turns");
  await shows("mud");

  await page.click("#tab-solve");
  await page.select("#solve-time", "2");
  await press("Solve");
  await sees("The solution wins in");
  const keys = await page.$eval("#solve .steps", (it) => it.innerText);
  await press("Play");
  await sees(`Turn ${keys.length} of ${keys.length}`);
  await press("Save the demo");
  await downloaded(join(server.folder, "first-level-1e.demo"));
  const { status, lines } = server.run("verify --json first-level-1e.demo", { "my.hold": hold });
  assert.deepEqual([status, lines[0].victory, lines[0].keys], [0, true, keys]);

  await page.click("#tab-hand");
  await sees("0 turns");
  await page.keyboard.type("oow");
  await sees("3 turns");
  await page.reload();
  await sees("3 turns");
  await page.click("#tab-room");
  await sees("Beaten");
  assert.deepEqual(faults, []);
});
