// Painting the turn model's elements.

import assert from "node:assert/strict";
import { suite } from "./harness.js";

const test = suite();

const piecesOf = async (bench, puzzle) => (await bench.server.ask("inspect", { puzzle })).layout.pieces;

test("every element of the catalogue can be painted, and comes back from text and from a hold", async (bench, page) => {
  const { elements } = await bench.server.ask("elements");
  const painted = elements.filter(({ name }) => name !== "floor");
  await bench.enter(`starts: 0,15\n${`${".".repeat(20)}\n`.repeat(16)}`);
  const squares = painted.map((_, at) => [2 * (at % 10), Math.floor(at / 10)]);
  for (const [at, { name, tile }] of painted.entries()) {
    // A brush is pressed without its group, which is tested below, since seventy more clicks are slow.
    const brush = page.locator("#tools button", { has: page.locator(`[fill="url(#ts-${tile})"]`) });
    await brush.dispatchEvent("click");
    const [x, y] = squares[at];
    await (name === "serpent" ? bench.drag([x, y], [x + 1, y]) : bench.click(x, y));
  }
  await bench.sees("no seep in a room with a brain");
  const wanted = painted.map(({ name }, at) => `${name} ${squares[at]}`);
  const listed = async (text) => (await piecesOf(bench, text)).map(({ name, square }) => `${name} ${square}`);
  assert.deepEqual(await listed((await bench.save("Download")).text), wanted);

  const brain = wanted.findIndex((it) => it.startsWith("brain "));
  await bench.reload();
  await page.mouse.click(...(await bench.point(...squares[brain])), { button: "right" });
  const { bytes } = await bench.save("Save as a hold");
  await bench.sees("Saved, with warnings");
  const back = await listed(
    bench.server.run("export all.hold --all-rooms --room Entrance", { "all.hold": bytes }).stdout,
  );
  const missing = wanted.filter((it) => !back.includes(it)).map((it) => it.replace(/ \S+$/, ""));
  assert.deepEqual(missing, ["awake evil eye", "brain", "rubble"]);
});

test("each element has a drawing of its own, even without colour", async (bench, page) => {
  const { elements } = await bench.server.ask("elements");
  const shapeOf = (tile) =>
    document.getElementById(`ts-${tile}`).innerHTML.replace(/ (fill|stroke)="#\w+"/g, "");
  const shapes = await Promise.all(elements.map(({ tile }) => page.evaluate(shapeOf, tile)));
  assert.equal(new Set(shapes).size, elements.length);
});

test("orbs and plates are linked by clicking, and the room saves as a hold with its demo", async (bench, page) => {
  await bench.enter("name: Lock\n.......\n.......\n.......");
  await bench.press("Doors");
  await bench.press("Yellow door");
  await bench.drag([3, 0], [3, 2]);
  await bench.sees("the room is now in the turn model");
  await bench.press("Orb");
  await bench.click(0, 0);
  await bench.press("Plate");
  await bench.drag([5, 2], [6, 2]);
  await bench.press("Link");
  await bench.click(0, 0);
  await bench.click(3, 1);
  await bench.shows("toggles", "3,1");
  await bench.click(3, 2);
  await bench.sees("It opens the door at 3,1");
  await bench.click(5, 2);
  await bench.click(3, 0);
  await bench.click(6, 2);
  await page.getByLabel("The plate fires").selectOption("once");

  await bench.press("Ground");
  await bench.press("Stairs");
  await bench.click(6, 0);
  await bench.press("Force arrow");
  await page.locator("#facing").selectOption("E");
  await bench.click(4, 0);
  await page.locator("#board").focus();
  await page.mouse.move(...(await bench.point(1, 1)));
  await bench.type("@ w @");
  await page.locator("#goal").selectOption("win");
  await bench.tab("Solve");
  await page.getByLabel("Leave by").selectOption("stairs");
  const { text } = await bench.save("Download");
  for (const line of [
    "starts: 1,1 SE",
    "arrows: 4,0 E",
    "orbs: 0,0 open 3,1",
    "plates: 5,2 once toggle 3,0",
  ]) {
    assert.ok(text.includes(`${line}\n`), `${line} in ${text}`);
  }

  await bench.press("Solve");
  const { name, bytes } = await bench.save("Save as a hold with this demo");
  const { status, lines } = bench.server.run(`verify --json ${name}`, { [name]: bytes });
  assert.deepEqual([name, status, lines[0].victory], ["lock.hold", 0, true]);
});

test("a hold's room is written out again as it was read", async (bench, page) => {
  const room = `name: All sorts
goal: win
starts: 0,0 E
monsters: egg 1,2 2; serpent 2,2 3,2 3,1; mimic 4,2 NW
tunnels: 1,0 S
potions: 2,0 speed
mirrors: 3,0
plates: 5,1 onoff close 5,2 open 5,0
map:
...~.Y
t....p
>....y
`;
  await bench.openRoom(bench.server.holdOf(room), "sorts entrance");
  const { text } = await bench.save("Download");
  await bench.tab("Paint");
  await page.locator("#name").fill("Renamed");
  await bench.reload();
  assert.equal((await bench.save("Download")).text, text.replace("All sorts Entrance", "Renamed"));
  await bench.sees("As read from its hold");

  await page.locator("#model").selectOption("cuts");
  await bench.sees("monsters are gone");
  await bench.shows("egg", "");
  await bench.press("Undo");
  await bench.shows("egg", "1,2");
});

test("Shift and the arrows paint targets as a drag would", async (bench, page) => {
  await bench.enter("....\n....");
  await page.locator("#board").focus();
  await bench.type("x Shift+ArrowRight Shift+ArrowRight Shift+ArrowDown");
  await bench.shows("target", "0,0 1,0 2,0 2,1");
});
