// What the page says must be true of the puzzle that it shows.

import assert from "node:assert/strict";
import { setTimeout as pause } from "node:timers/promises";
import { Bench, sample, STRIP, suite } from "./harness.js";

const test = suite();

const CAVEAT = "The proof may not hold in the game, which also has tar mothers.";
const MOTHER =
  "name: Nest\nmodel: turns\nstarts: 0,0 S\nmonsters: tar mother 2,1; tar mother 3,1\n.....\n..TT.\n..TT.\n";

test("text that cannot be read keeps its dialog open, at the line and the cause", async (bench, page) => {
  await bench.enter(STRIP);
  const square = "; mine\nmap:\n#TT\n.TT\n";
  const faults = [
    [`starts: 1,33\n${square}`, /Line 1: .*1,33/, "starts: 1,33"],
    [`name: a\nswords: 0\n${square}`, /Line 2: .*swords/, "swords: 0"],
    [`swords: 5\n${square}`, /Line 1: .*swords/, "swords: 5"],
    [`format: 2\n${square}`, /Line 1: .*only format 1/, "format: 2"],
    [`game: tarstuf\n${square}`, /Line 1: unknown game/, "game: tarstuf"],
    [`starts: 0,0\n${square}`, /Line 1: .*0,0/, "starts: 0,0"],
    [`${square}..M\n`, /Line 5, column 3: .*unstable/, "M"],
  ];
  const text = page.locator("#text");
  await bench.press("Text");
  for (const [typed, fault, selected] of faults) {
    await text.fill(typed);
    await bench.press("Use this text");
    await page.locator("#text-problem").getByText(fault).waitFor();
    assert.equal(await text.inputValue(), typed);
    assert.equal(await text.evaluate((it) => it.value.slice(it.selectionStart, it.selectionEnd)), selected);
  }
  assert.equal(await page.locator("#line-numbers").innerText(), "1\n2\n3\n4\n5\n6");

  await bench.press("Mend it with the brushes");
  await bench.shows("unstable", "2,2");
  await page.mouse.click(...(await bench.point(2, 2)), { button: "right" });
  await bench.lacks("unstable");
  assert.match((await bench.save("Download")).text, /^; mine\n/);

  await bench.drop("outside.room", faults[0][0]);
  await bench.sees(/^outside\.room cannot be read: line 1: /);
  assert.equal(await text.inputValue(), faults[0][0]);
});

test("a room's assumptions travel with it and with its job, until it is edited", async (bench, page) => {
  await bench.openRoom(bench.server.holdOf(MOTHER), "nest");
  await bench.press("Open it in the cut model");
  await bench.sees("Left out: tar mothers");
  await bench.solve();
  await bench.sees(CAVEAT);

  const { text } = await bench.save("Download");
  const link = await bench.link();
  const stranger = new Bench(await page.context().browser().newPage(), bench.server);
  await stranger.visit();
  await stranger.goTo("Jobs");
  await stranger.press("Open: Nest Entrance");
  await stranger.sees(CAVEAT);
  const ways = [
    () => stranger.page.goto(link),
    () => stranger.drop("nest.room", text),
    () => stranger.enter(text),
  ];
  for (const arrive of ways) {
    await stranger.choose("Examples", "Strip");
    await stranger.lacks("Left out: tar mothers");
    await arrive();
    await stranger.sees("Left out: tar mothers");
  }
  await stranger.page.close();

  await bench.tab("Paint");
  await bench.press("Wall");
  await bench.click(0, 1);
  await bench.sees("This room has been edited");
  await bench.lacks("carry over");
  assert.doesNotMatch((await bench.save("Download")).text, /origin/);
  await bench.press("Undo");
  await bench.sees("Left out: tar mothers");
  await bench.enter(text.replace("@.", "@#"));
  await bench.sees("This room has been edited");
});

test("an audit is of the solution in the field, and of no other", async (bench, page) => {
  await bench.enter(`solution: 1,0 3,1\n${STRIP}`);
  await bench.tab("Audit");
  await bench.press("Audit");
  await bench.sees("No shortcut");
  await page.locator("#intended").fill("2,0");
  await bench.lacks("No shortcut");
  await bench.type("Enter");
  await bench.sees("The intended solution is broken");
  await bench.press("Undo");
  await bench.sees("No shortcut");
  assert.equal(await page.locator("#intended").inputValue(), "1,0 3,1");
  await bench.press("Redo");
  await bench.lacks("No shortcut");
});

test("a proof that was cut short speaks of its bound, and is never a bare room", async (bench, page) => {
  // As if the search had been cancelled with its bound proven, and no solution as good.
  const whole = JSON.parse(sample("certificates/most-targets-defined.cert.json"));
  const { bound } = whole;
  await bench.drop(
    "cut-short.cert.json",
    JSON.stringify({ ...whole, status: "feasible", value: 0, solution: "" }),
  );
  await bench.sees(`no play uncovers more than ${bound} target`);
  await bench.lacks("does better");
  assert.equal(await page.getByRole("button", { name: "Proof" }).getAttribute("aria-pressed"), "true");

  await bench.drop("unmarked.cert.json", sample("certificates/clear.cert.json"));
  await bench.sees("The picture shows the knots");

  await bench.drop("cases.cert.json", sample("certificates/reach-by-cases.cert.json"));
  await bench.sees("Whatever the player does");
  assert.ok(await page.locator("#board .mark-no").isVisible());
  assert.ok(await page.locator(".case .mark-stab").first().isVisible());
});

test(
  "a cancel that the server never heard is not called one",
  async (bench) => {
    await bench.startEndless();
    await bench.server.kill();
    await bench.press("Cancel");
    await bench.sees("The job could not be cancelled, and goes on.");
    await bench.server.start("--takeover", "3");
    const [{ id }] = (await bench.server.ask("jobs")).jobs;
    const isTakenOver = async () => (await bench.server.ask(`jobs/${id}`)).running[0]?.attempt > 1;
    while (!(await isTakenOver())) await pause(100);
    await bench.press("Cancel again");
    await bench.sees("Cancelled. No solution is better than the bound.");
  },
  { flags: ["--takeover", "3"] },
);

test("play tells the cuts that remain", async (bench) => {
  await bench.enter(STRIP);
  await bench.tab("Play");
  await bench.sees("the best ending takes 2 more cuts");
  await bench.click(1, 0);
  await bench.sees("the best ending takes 1 more cut.");
});

test("an audit that is cut short says so, and has only a best found", async (bench, page) => {
  const tar = `.${"T".repeat(15)}\n`.repeat(13);
  await bench.enter(`goal: conquer\nstarts: 0,0 N\nmonsters: tar mother 12,9\nsolution: 5\n${tar}`);
  await bench.tab("Audit");
  await page.locator("#audit-time").selectOption("2");
  await bench.press("Audit");
  await bench.sees("The time ran out.");
  await page.getByRole("button", { name: "Watch: The best found" }).waitFor();
  await bench.lacks("The best solution");

  await page.locator("#audit-time").selectOption("600");
  await bench.press("Audit");
  await bench.sees("Searching");
  await bench.press("Cancel");
  await page.locator("#audit-result .card").getByText("Cancelled.").waitFor();
});

test("unstable mud is not marked as cuttable", async (bench) => {
  await bench.choose("New", "A small room");
  await bench.press("Mud");
  await bench.drag([1, 1], [3, 1]);
  await bench.shows("unstable", "1,1 2,1 3,1");
  await bench.shows("cuttable", "");
});

test("a tie-break's result gives its cuts, and Jobs gives each goal and model", async (bench, page) => {
  await bench.enter(`goal: most-babies\n${STRIP}`);
  await bench.tab("Solve");
  await page.getByLabel("Then in the fewest cuts").check();
  await bench.press("Solve");
  assert.equal(await page.locator("#solve-result .figures div", { hasText: "Cuts" }).textContent(), "Cuts2");
  await bench.goTo("Jobs");
  await bench.sees("Most babies, in cuts");
});

test(
  "a file that is too large is named, with the flag to raise",
  async (bench) => {
    await bench.drop("my rooms.room", `${STRIP}---\n`.repeat(1000));
    await bench.sees(/^my rooms\.room is too large: .* --max-body 1M\.$/);
  },
  { flags: ["--max-body", "12K"] },
);
