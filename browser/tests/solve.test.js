import assert from "node:assert/strict";
import { sample, STRIP, suite } from "./harness.js";

const test = suite();

test("a painted room is solved, and its solution stepped through", async (bench, page) => {
  await bench.choose("New", "A small room");
  await bench.shows("mud", "");
  await page.getByLabel("Stroke").selectOption("box");
  await bench.drag([1, 1], [6, 6], [3, 2]);
  await bench.press("Wall");
  await bench.drag([0, 0], [11, 0]);
  await bench.press("Pit");
  await bench.drag([0, 3], [0, 9]);
  await bench.solve();
  await bench.sees("The solution clears the room in 1 cut");
  assert.equal(await page.locator("#board .numbers").textContent(), "1");

  await bench.press("Step on");
  await bench.sees(/Step 1 of 1 \(2,[12]\): 1 cut, 5 babies, 0 left/);
  const cut = await page.locator("#solve .steps").innerText();
  await bench.shows(
    "tar-baby",
    "1,1 2,1 3,1 1,2 2,2 3,2"
      .split(" ")
      .filter((it) => it !== cut)
      .join(" "),
  );
  await bench.press("Step back");
  await bench.shows("tar-baby", "");

  await bench.tab("Paint");
  await bench.click(8, 8);
  await bench.tab("Solve");
  await bench.sees("Solve finds the best solution");
});

test("a whole room plays through to its end", async (bench, page) => {
  await bench.choose("Examples", "Cavern");
  await page.locator("#solve-time").selectOption("600", { force: true });
  await bench.solve();
  await page.getByLabel("Speed").selectOption("10");
  await page.getByLabel("Step", { exact: true }).fill("45");
  await bench.sees("Step 45 of 79");
  await bench.press("Play");
  await bench.sees(/Step 79 of 79 .* 0 left/);
});

test("an impossible room shows why, and its certificate can be checked", async (bench) => {
  await bench.choose("Examples", "Even square");
  await bench.solve();
  await bench.sees("Impossible");
  await bench.shows("ring", "1,1 3,1 2,2 1,3 3,3");
  await bench.shows("plus", "2,1 1,2 3,2 2,3");
  await bench.sees("knots that outnumber their partners");
  const { name, text } = await bench.save("Save the certificate");
  assert.equal(name, "even-square.cert.json");

  await bench.enter(STRIP);
  await bench.drop(name, text.replace(".TTTT.\\n.TTTT.", "......\\n.TTTT."));
  await bench.sees("The certificate is not valid");
  await bench.drop(name, text);
  await bench.sees("The certificate is valid");
  await bench.shows("plus", "2,1 1,2 3,2 2,3");
});

test("a solution of the turn model plays with player, sword and monsters", async (bench) => {
  await bench.enter("goal: conquer\nmodel: turns\nstarts: 0,0 E\nmonsters: roach 5,0\n......");
  await bench.solve();
  await bench.sees("conquers the room in 3 turns");
  await bench.press("To the start");
  await bench.shows("roach", "5,0");
  await bench.shows("sword", "1,0");
  await bench.press("Step on");
  await bench.shows("roach", "4,0");
  await bench.shows("player", "1,0");
  await bench.press("To the end");
  await bench.shows("roach", "");
});

test("an audit draws a shortcut", async (bench, page) => {
  await bench.choose("Examples", "Long way round");
  await bench.tab("Audit");
  await bench.press("Audit");
  await bench.sees("There is a shortcut");
  await bench.shows("cuttable", "2,3 3,3 4,3 5,3");
  await bench.shows("ring", "6,3");
  await page.getByRole("checkbox", { name: "The best solution" }).uncheck();
  await bench.shows("ring", "");
  await bench.press("Watch: The best solution");
  await bench.sees("The whole solution: 1 step");

  await page.getByLabel("Intended solution", { exact: true }).fill("2,2");
  await bench.press("Audit");
  await bench.sees("Step 1 is illegal: 2,2 is a corner of the tar");
});

test("the arrow keys step straight after Solve or a step button, and the focus is never dropped", async (bench, page) => {
  await bench.solve();
  await bench.sees("The whole solution: 5 steps");
  assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  await bench.type("ArrowRight");
  await bench.sees("Step 1 of 5");
  await bench.press("Step on");
  await bench.type("ArrowRight");
  await bench.sees("Step 3 of 5");
});

test("on a laptop a whole room is legible, with its assumptions in sight under every tab", async (bench, page) => {
  await bench.openRoom(sample("holds/v509-squares6.hold"), "1N2E");
  await bench.press("Open it in the cut model");
  await bench.sees("Assumed in the player's favour");
  for (const tab of ["Paint", "Solve", "Audit", "Play"]) {
    await bench.tab(tab);
    assert.ok(await bench.isInSight(page.locator("#assumptions p").last()), tab);
  }
  const [[left], [right]] = [await bench.point(0, 0), await bench.point(1, 0)];
  assert.ok(right - left >= 16 && (await bench.isInSight(page.locator("#board > svg"))));
});

test("a long solution is stepped through across its reels, which are fetched ahead", async (bench, page) => {
  await bench.enter(`goal: win\nstarts: 0,0 S\nleave-by: stairs\nexits:\n${".".repeat(120)}>`);
  await bench.solve();
  await bench.sees("wins in 120 turns");
  const ahead = page.waitForRequest((it) => it.url().endsWith("/play") && it.postDataJSON().from === 100);
  await page.getByLabel("Step", { exact: true }).fill("49");
  await bench.press("Step on");
  await bench.sees("Turn 50 of 120");
  await ahead;
});
