// Nothing that a user typed, painted, played or started may be lost.

import assert from "node:assert/strict";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Bench, sample, STRIP, suite } from "./harness.js";

const test = suite();

async function newTab(bench) {
  const tab = new Bench(await bench.page.context().newPage(), bench.server);
  await tab.visit();
  return tab;
}

async function keptNames(bench) {
  await bench.press("New");
  const names = await bench.page.locator(".kept .title").allTextContents();
  await bench.press("Close");
  return names;
}

test("typed text outlasts its tab, as it was typed, whether it was used or not", async (bench, page) => {
  const typed = "; for later\nName: Mine\nttt\nttt";
  await bench.enter(typed);
  const second = await newTab(bench);
  await page.close();
  await second.press("Text");
  assert.equal(await second.page.locator("#text").inputValue(), typed);
  await second.page.locator("#text").fill("half a thought");

  const third = await newTab(second);
  await second.page.close();
  await third.press("Text");
  assert.equal(await third.page.locator("#text").inputValue(), "half a thought");
  await third.press("Close");
  await third.choose("Examples", "Strip");
  await third.press("Text");
  await third.press("Bring back what I typed");
  assert.equal(await third.page.locator("#text").inputValue(), "half a thought");
});

test("a room is kept once however often it is reloaded, and can be deleted", async (bench) => {
  await bench.enter(`name: Other\n${STRIP}`);
  await bench.enter("name: Mine\n....\n....");
  for (const x of [0, 1, 2]) {
    await bench.reload();
    await bench.click(x, 0);
  }
  assert.deepEqual(await keptNames(bench), ["Mine", "Other"]);

  // Two tabs that change one room must not overwrite each other.
  const second = await newTab(bench);
  await second.page.locator("#name").fill("Theirs");
  await bench.page.bringToFront();
  await bench.click(3, 0);
  assert.deepEqual(await keptNames(bench), ["Mine", "Theirs", "Other"]);

  await bench.press("New");
  await bench.press("Delete: Theirs");
  await bench.press("Bring it back");
  await bench.press("Delete: Other");
  await bench.press("Close");
  assert.deepEqual(await keptNames(bench), ["Theirs", "Mine"]);
});

test("a server that fails during a reload costs no room", async (bench, page) => {
  await bench.enter(STRIP);
  await page.route("**/inspect", (route) => route.fulfill({ status: 503, json: { error: "it is away" } }));
  for (let times = 0; times < 2; times++) {
    await page.reload();
    await bench.sees("The workbench could not start. It is away.");
  }
  await page.unroute("**/inspect");
  await bench.press("Try again");
  assert.equal(await bench.map(), STRIP);
});

test("a play outlasts Undo, a reload, the Jobs page and an edit", async (bench, page) => {
  await bench.enter("TTTTTTT\nTTTTTTT");
  await bench.tab("Play");
  await bench.sees("0 steps");
  await bench.click(1, 0);
  await bench.click(3, 1);
  await bench.sees("2 steps");
  await bench.press("Undo");
  await bench.sees("1 step:");
  await bench.reload();
  await bench.sees("1 step:");
  await bench.press("Redo");
  await bench.sees("1,0 3,1");

  await bench.goTo("Jobs");
  await bench.sees("No jobs yet");
  await bench.type("Control+z");
  await bench.goTo("Workbench");
  await page.locator("#goal").selectOption("least-left");
  await bench.sees("0 steps");
  await page.locator("#goal").selectOption("clear");
  await bench.sees("2 steps");
});

/** Keeps the store of holds busy for a while, as a slow disk would. */
const stallStore = (page) =>
  page.evaluate(async () => {
    const opening = indexedDB.open("tarstuff");
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const store = opening.result.transaction("holds", "readwrite").objectStore("holds");
    const end = Date.now() + 2000;
    const ask = () => Date.now() < end && (store.count().onsuccess = ask);
    ask();
  });

test("a hold and its survey outlast a reload from the moment that they show", async (bench, page) => {
  const hold = bench.server.holdOf("@TTT\n.TTT\n");
  await stallStore(page);
  await bench.drop("typed.hold", hold);
  await bench.sees("1 with tarstuff");
  await bench.reload();
  await bench.sees("1 with tarstuff");

  await stallStore(page);
  await bench.press("Survey");
  await page.locator("#survey-totals .chip").waitFor();
  await bench.reload();
  await page.locator("#survey-totals .chip").waitFor();
});

test("a solve of keys and an audit open again from Jobs, in any browser", async (bench, page) => {
  await bench.server.ask("jobs", {
    puzzle: "name: Duel\ngoal: conquer\nstarts: 0,0 E\nmonsters: roach 5,0\n......",
  });
  await bench.server.ask("audit", { puzzle: `name: Strip\n${STRIP}`, solution: "2,0" });
  await bench.goTo("Jobs");
  await bench.press("Open: Duel");
  await bench.sees("conquers the room in 3 turns. It starts at 0,0 facing E.");
  await bench.goTo("Jobs");
  await bench.press("Open: Audit of Strip");
  await bench.sees("The intended solution is broken");
  assert.equal(await page.locator("#intended").inputValue(), "2,0");
});

test(
  "a running solve outlasts other work and a reload, and the next one says what it waits for",
  async (bench) => {
    await bench.solve();
    await bench.sees("Optimal");
    await bench.startEndless();
    await bench.drop("bad.cert.json", "{}");
    await bench.sees("The certificate is not valid");
    await bench.reload();
    await bench.sees("Searching");
    assert.ok(await bench.page.locator("#solve-go").isDisabled());

    await bench.goTo("Jobs");
    await bench.press("Open: Two plates");
    await bench.sees("Optimal");
    await bench.press("Solve");
    await bench.sees("A worker is busy with the solve of Endless.");
    assert.equal((await bench.server.ask("jobs?state=cancelled")).jobs.length, 0);
    await bench.press("Stop it: the solve of Endless");
    await bench.sees("Optimal");
    await bench.press("Undo");
    await bench.sees("Cancelled. No solution is better than the bound.");
  },
  { flags: ["--workers", "1"] },
);

test("a typed width counts on clicking the board, and shrinking erases nothing", async (bench, page) => {
  await bench.enter(STRIP);
  await page.getByLabel("Width").fill("3");
  await bench.click(0, 0);
  await bench.sees("That cuts off 4 painted squares");
  assert.equal(await bench.map(), "TTT\nTTT\n");
  await page.getByLabel("Width").fill("6");
  await bench.type("Enter");
  assert.equal(await bench.map(), "TTTTT.\nTTTTT.\n");
});

test(
  "neither a pinch nor a double click paints, or opens anything twice",
  async (bench, page) => {
    await bench.press("New");
    const tile = await page.getByRole("button", { name: "A whole room" }).boundingBox();
    await page.mouse.dblclick(tile.x + 70, tile.y + 100, { delay: 30 });
    await bench.shows("tar", "");

    const touch = await page.context().newCDPSession(page);
    const finger = async (id, ...square) => {
      const [x, y] = await bench.point(...square);
      return { id, x, y };
    };
    const send = (type, ...touchPoints) => touch.send("Input.dispatchTouchEvent", { type, touchPoints });
    const [one, two] = [await finger(0, 10, 10), await finger(1, 20, 10)];
    await send("touchStart", one);
    await send("touchStart", one, two);
    await send("touchMove", await finger(0, 8, 10), two);
    await send("touchEnd");
    await touch.send("Emulation.resetPageScaleFactor");
    assert.match(await bench.map(), /^[.\n]+$/);

    await bench.press("Examples");
    await page.getByLabel("Search by name").fill("str");
    assert.equal(await page.locator(".gallery > :visible").count(), 1);
    await page.getByRole("button", { name: "Strip" }).dblclick();
    await bench.sees("Tar at");
    await bench.press("Undo");
    assert.equal(await page.locator("#name").inputValue(), "");
  },
  { hasTouch: true },
);

/** Puts a frozen sample of what a browser had stored into this one. */
async function restore(bench, version) {
  const frozen = JSON.parse(sample(`frozen/workbench-${version}.json`));
  await bench.page.goto(`${bench.server.url}healthz`);
  await bench.page.evaluate(async ({ local, session, hold }) => {
    Object.assign(localStorage, local);
    Object.assign(sessionStorage, session);
    if (!hold) return;
    const opening = indexedDB.open("tarstuff", hold.version);
    const bytes = Uint8Array.from(atob(hold.record.bytes), (it) => it.charCodeAt(0)).buffer;
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore(hold.store).put({ ...hold.record, bytes }, hold.key);
    await new Promise((resolve) => (opening.onsuccess = resolve));
    opening.result.close();
  }, frozen);
  await bench.visit();
  return frozen;
}

test(
  "the release's kept rooms and share links open whole",
  async (bench, page) => {
    const { links } = await restore(bench, 1);
    assert.equal(await bench.map(), "TTTTT\nTTTTM\n");
    assert.deepEqual(await keptNames(bench), ["Ünfinished", "From a hold", "Duel"]);
    await bench.choose("New", "From a hold");
    await bench.sees("As read from its hold, before any edit:");
    await bench.sees("Assumed in the player's favour");
    await bench.click(0, 0);
    assert.deepEqual(await keptNames(bench), ["From a hold", "Ünfinished", "Duel"]);

    for (const { hash, name, map } of links) {
      await bench.paste(`http://127.0.0.1:8080/${hash}`);
      await page.waitForFunction((name) => document.title.startsWith(name), name);
      assert.equal(await bench.map(), map);
    }
    await bench.visit(bench.server.url + links[0].hash);
    await bench.shows("roach", "5,0");
  },
  { visits: false },
);

test(
  "version 2's kept rooms, play, typing, hold and link open whole",
  async (bench, page) => {
    const { links } = await restore(bench, 2);
    await bench.sees("3 turns");
    await bench.tab("Room");
    await bench.sees("✓ dropped.demo");
    await bench.tab("Audit");
    assert.equal(await page.locator("#intended").inputValue(), "66 and then?");
    await bench.press("Text");
    assert.equal(await page.locator("#text").inputValue(), "half a thought");
    await bench.press("Close");
    await bench.choose("New", "Mine");
    await bench.sees("for later");
    await page.goto(bench.server.url + links[0].hash);
    await bench.sees("As read from its hold");
  },
  { visits: false },
);

test("the jobs in a database of the release open again", async (bench, page) => {
  await bench.server.kill();
  for (const ending of ["-wal", "-shm"])
    rmSync(join(bench.server.folder, `jobs.sqlite${ending}`), { force: true });
  writeFileSync(join(bench.server.folder, "jobs.sqlite"), sample("service/version-1.sqlite"));
  await bench.server.start();
  const { jobs } = await bench.server.ask("jobs?batch=&state=done");
  await bench.goTo("Jobs");
  await page.locator("tr", { hasText: "done" }).getByRole("button", { name: /^Open/ }).last().click();
  const { results } = await bench.server.ask(`jobs/${jobs.at(-1).id}`);
  await bench.sees(results[0].solution);
});
