import assert from "node:assert/strict";
import { sample, STRIP, suite } from "./harness.js";

const test = suite();

test("play by hand tells when the goal is lost, and becomes the intended solution", async (bench, page) => {
  await bench.enter(STRIP);
  await bench.tab("Play");
  await bench.sees("The goal is in reach");
  await bench.click(0, 0);
  await bench.sees("0,0 is a corner of the tar");
  await bench.click(2, 0);
  await bench.sees("The goal is out of reach");
  await bench.sees("It was lost at step 1");

  await page.keyboard.press("Control+z");
  await bench.click(1, 0);
  await bench.shows("tar-baby", "0,0 0,1 1,1");
  await bench.press("Hint");
  await bench.sees(/Try 3,[01]/);
  await bench.click(3, 1);
  await bench.sees("The goal is met");
  await bench.press("Use as the intended solution");
  await bench.sees("No shortcut");
  assert.equal(await page.locator("#intended").inputValue(), "1,0 3,1");
  assert.match((await bench.save("Download")).text, /^solution: 1,0 3,1$/m);
});

test("a detour is told apart from a loss", async (bench) => {
  await bench.choose("Examples", "Long way round");
  await bench.tab("Play");
  await bench.sees("The goal is in reach");
  await bench.click(2, 3);
  await bench.sees("The best, 1 cut, is out of reach");
});

test("double stabs, switchers and bombs are played by clicks", async (bench, page) => {
  await bench.enter("swords: 2\nTTTT.TT\nTTTT.TT\n1......\n.......\n......*");
  await bench.tab("Play");
  await page.getByLabel("Stab several at once").check();
  await bench.click(1, 0);
  await bench.click(2, 0);
  await bench.press("Strike");
  await page.getByLabel("Stab several at once").uncheck();
  await bench.click(0, 2);
  await bench.click(6, 4);
  await bench.sees("1,0+2,0 switch:tar-mud bomb:6,4");
  await bench.sees("The goal is met");
});

test("blobs are poked and provoked, beyond their map too", async (bench) => {
  await bench.enter("OO.O");
  await bench.tab("Play");
  // The picture has a margin of one square.
  await bench.shows("blob", "1,1 2,1 4,1");
  await bench.click(1, 1);
  await bench.click(2, 1);
  await bench.click(4, 1);
  await bench.sees("provoke:0,0/1,0 poke:3,0");
  await bench.shows("blob", "4,1 3,2 5,2 4,3");
  await bench.sees("It has been so from the start");
});

test("the turn model is played with keys", async (bench, page) => {
  await bench.enter("goal: conquer\nmodel: turns\nstarts: 0,0 S\nmonsters: roach 2,0\n...\n...");
  await bench.tab("Play");
  await bench.press("Wait");
  await bench.press("Wait");
  await bench.sees("The player died");
  await bench.press("Take back");
  await bench.press("Take back");
  await page.locator("#board").focus();
  await page.keyboard.type("qq");
  await bench.sees("conquers the room in 2 turns");
});

test("a death is told once, whatever is pressed next", async (bench, page) => {
  await bench.enter("goal: conquer\nstarts: 0,0 S\nmonsters: roach 2,0\n...\n...");
  await bench.tab("Play");
  await bench.type("5 5 5 6");
  await bench.sees("The player died");
  assert.equal(await page.getByText("dies on turn 2").count(), 1);
  await bench.type("Backspace");
  await bench.sees("1 turn:");
  await bench.type("r");
  await bench.sees("0 turns:");
});

test("doubles are placed with the game's keys or a click, and clones switched to", async (bench) => {
  await bench.enter("goal: win\nstarts: 0,0 S 0,1 N\npotions: 1,1 clone 2,1 mimic\n.....\n.....\n.....");
  await bench.tab("Play");
  await bench.shows("way-in", "0,1");
  await bench.click(0, 1);
  await bench.type("o");
  await bench.sees("Place the clone");
  await bench.type("l Numpad6 i");
  await bench.shows("player", "3,2");
  await bench.type("c ArrowRight");
  await bench.sees("Place the mimic");
  await bench.click(3, 2);
  await bench.sees("The mimic cannot be placed on 3,2");
  await bench.click(4, 1);
  await bench.click(3, 2);
  await bench.sees("6[3,2]{1,1}6[4,1]{3,2}");
  await bench.shows("player", "3,2");
});

test("a play is finished from where it stands, and saves as a demo", async (bench, page) => {
  const hold = sample("holds/tar-and-mud.hold");
  await bench.openRoom(hold, "1E");
  await bench.tab("Play");
  await page.getByLabel("Facing at the start").selectOption("SE");
  await page.locator("#board").focus();
  await bench.type("6 6 q");
  await bench.sees("3 turns");
  await page.locator("#hand-time").selectOption("2");
  await bench.press("Finish from here");
  await bench.press("Watch the finish");
  await bench.sees(/Turn 3 of \d+ \(key q\)/);
  await bench.press("Play it for me");
  await bench.sees("The goal is met");

  const { bytes } = await bench.save("Save the demo");
  const [line] = bench.server.run("verify --json my.demo", { "my.demo": bytes, "my.hold": hold }).lines;
  assert.deepEqual(
    [line.victory, line.start, line.facing, line.keys.slice(0, 3)],
    [true, "0,15", "SE", "66q"],
  );
});

test("at any point, the page tells whether the tar can still be cleared", async (bench, page) => {
  await bench.enter("goal: win\nstarts: 2,3 N\nTTTTT\nTTTTT\n.....\n.....");
  await bench.tab("Play");
  await bench.press("Can the tar still be cleared?");
  await bench.sees("The best way takes 2 more cuts.");
  await bench.sees("These cuts may fail in the game");
  await bench.type("8");
  await bench.lacks("The tar can still be cleared");
  await bench.press("Can the tar still be cleared?");
  await bench.sees("The tar cannot be cleared from here");
  await bench.press("Show why");
  await page.getByRole("heading", { name: "Why" }).waitFor();
  await bench.press("Back to my play");
  await bench.press("Take back");
  await bench.sees("The tar can still be cleared");

  await bench.enter("goal: conquer\nstarts: 1,3 N\nmonsters: tar mother 1,1\nTTT\nTTT\n...\n...");
  await bench.press("Wait");
  await bench.sees("1 turn:");
  await bench.press("Can the tar still be cleared?");
  await bench.sees("while a mother lives");

  await bench.enter(STRIP);
  await bench.sees("0 steps");
  await bench.click(1, 0);
  await bench.sees("1 step:");
  await bench.press("Finish from here");
  await bench.press("Play it for me");
  await bench.sees("The goal is met");
});

test("a hint outlives a failed look ahead and marks a switcher, and the end of Most babies is told", async (bench, page) => {
  await bench.enter("goal: most-babies\nGGG.\nGGG2");
  await page.route("**/outlook", (route) => route.fulfill({ status: 429, json: { error: "it is busy" } }));
  await bench.tab("Play");
  await bench.sees("Could not look ahead");
  await page.unroute("**/outlook");
  await bench.press("Hint");
  await bench.sees("Try switch:tar-gel");
  await bench.shows("ring", "3,1");
  await bench.click(3, 1);
  await bench.click(1, 0);
  await bench.sees("You have finished");
});

test(
  "on a narrow screen the verdicts and the keys are in sight of the board, and nothing is too wide",
  async (bench, page) => {
    const headline = page.locator("#headline");
    await bench.tab("Play");
    await page.evaluate(() => scrollTo(0, 0));
    await headline.getByText("The goal is in reach").waitFor();
    assert.ok((await bench.isInSight(headline)) && (await bench.isInSight(page.locator("#board"))));
    await bench.tab("Audit");
    await bench.press("Audit");
    await headline.getByText("The solver's solution").waitFor();
    assert.ok(await bench.isInSight(headline));

    const fits = async () =>
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 390);
    await bench.openRoom(sample("holds/v509-squares6.hold"), "entrance");
    for (const tab of ["Room", "Paint", "Solve", "Audit", "Play"]) await bench.tab(tab).then(fits);
    await bench.sees("0 turns");
    await page.evaluate(() => scrollTo(0, 0));
    assert.ok(await bench.isInSight(page.locator(".keypad")));
    await bench.goTo("Hold").then(fits);
    await bench.goTo("Jobs");
    await bench.sees("Audit of").then(fits);
  },
  { viewport: { width: 390, height: 780 }, hasTouch: true },
);
