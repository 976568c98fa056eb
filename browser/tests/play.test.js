import assert from "node:assert/strict";
import { STRIP, suite } from "./harness.js";

const test = suite();

test("play by hand tells when the goal is lost, and becomes the intended solution", async (bench, page) => {
  await bench.enter(STRIP);
  await bench.tab("Play");
  await bench.sees("The goal is in reach");
  await bench.click(0, 0);
  await bench.sees("0,0 is a corner of the tar");
  await bench.click(2, 0);
  await bench.sees("The goal is out of reach");
  await bench.sees("It was lost by step 1");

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
