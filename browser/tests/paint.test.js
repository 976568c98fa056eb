import assert from "node:assert/strict";
import { Bench, sample, STRIP, suite } from "./harness.js";

const test = suite();

test("painting shows knots, balances and cuttable squares, and says what is wrong", async (bench, page) => {
  await bench.choose("New", "A small room");
  await bench.sees("Drag on the board");
  await bench.drag([1, 1], [4, 1]);
  await bench.sees("The tar at 1,1 is unstable");
  await bench.shows("unstable", "1,1 2,1 3,1 4,1");
  await bench.drag([1, 2], [4, 2]);
  await bench.shows("light", "1,1 3,1");
  await bench.shows("dark", "2,1");
  await bench.shows("cuttable", "2,1 3,1 2,2 3,2");
  assert.equal(await page.locator("#board .value").textContent(), "+1");
  assert.ok(await page.locator("#problem").isHidden());
  await page.getByLabel("Cuttable").uncheck();
  await bench.shows("cuttable", "");
});

test("the keyboard paints every element of the cut model, and each stroke can be undone", async (bench, page) => {
  await bench.enter("......\n......\n......\n");
  await page.locator("#board").focus();
  await bench.type(
    "# t Shift+ArrowRight Shift+ArrowDown Shift+ArrowLeft x ArrowDown @ ArrowRight 1 ArrowRight 2 ArrowRight 3",
  );
  await bench.type("ArrowRight * ! ArrowRight _ ArrowUp e ArrowUp g Delete");
  const whole =
    "goal: clear\nstarts: 5,1 0,2\nforbid: 4,2\nmap:\nTT....\nTT....\n.123*_\nfloor:\n#.....\nx.....\n....._\n";
  await bench.shows("light", "0,0");
  await bench.enter((await bench.save("Download")).text);
  assert.equal((await bench.save("Download")).text, whole);

  await page.locator("#board").focus();
  await bench.type("Control+z Control+z");
  assert.match(await bench.map(), /^TT\.\.\.G\n/);
  await bench.type("Control+Shift+z");
  assert.match(await bench.map(), /^TT\.\.\.\.\n/);
});

test(
  "a finger paints on a narrow screen",
  async (bench, page) => {
    await bench.choose("New", "Blobs");
    await bench.shows("tar", "");
    for (const x of [2, 3]) await page.touchscreen.tap(...(await bench.point(x, 4)));
    await bench.shows("blob", "2,4 3,4");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 380);
    await bench.solve();
    await bench.sees("exterminates the blobs in 1 move");
  },
  { viewport: { width: 380, height: 760 }, hasTouch: true },
);

test("an unfinished room survives a reload, another puzzle, and a link", async (bench, page) => {
  await bench.enter(STRIP);
  await page.getByLabel("Name", { exact: true }).fill("Ünfinished");
  await bench.press("Mud");
  await bench.click(4, 1);
  await bench.reload();
  await bench.shows("unstable", "4,0 4,1");

  await bench.choose("Examples", "Plug");
  await bench.reload();
  await bench.choose("New", "Ünfinished");
  const link = await bench.link();

  const friend = new Bench(await page.context().browser().newPage(), bench.server);
  await friend.visit(link);
  assert.equal(await friend.map(), "TTTTT\nTTTTM\n");
  assert.equal(await friend.page.getByLabel("Name", { exact: true }).inputValue(), "Ünfinished");
  await friend.page.goto(link.slice(0, -9));
  await friend.sees("This link is damaged");
  await friend.page.close();
});

test("what cannot be read is refused with its cause, and the room stays", async (bench, page) => {
  await bench.enter(STRIP);
  await bench.drop("short.hold", sample("holds/tar-and-mud.hold").subarray(0, 300));
  await bench.sees("hold cannot be read");
  await bench.press("Text");
  await page.locator("#text").fill("TT\nT?");
  await bench.press("Use this text");
  await bench.sees("Line 2, column 2: unknown symbol");
  await bench.press("Close");
  assert.equal(await bench.map(), STRIP);
});

test("a name full of HTML is only ever text", async (bench, page) => {
  const name = `<img src=x onerror="document.body.remove()"></title></svg><b class="injected">&amp;../`;
  await bench.drop(`${name}.room`, `name: ${name}\n${STRIP}---\nname: ${name}\n?`);
  await bench.press(name);
  await bench.solve();
  await bench.sees("Optimal");
  assert.equal(await page.getByLabel("Name", { exact: true }).inputValue(), name);
  assert.equal(await page.title(), `${name} – tarstuff`);

  const picture = await bench.save("Save the picture");
  assert.match(picture.name, /^[a-z-]+\.svg$/);
  const title = (svg) =>
    new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title").textContent;
  assert.equal(await page.evaluate(title, picture.text), name);

  await page.request.post(`${bench.server.url}api/v1/jobs`, { data: { puzzle: STRIP, batch: name } });
  await page.getByRole("link", { name: "Jobs" }).click();
  await page.getByRole("button", { name, exact: true }).nth(1).click();
  await page.locator(".details").getByText(name, { exact: true }).waitFor();
  assert.equal(await page.locator(".injected, img[src=x]").count(), 0);
});
