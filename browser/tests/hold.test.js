import assert from "node:assert/strict";
import { gunzipSync, gzipSync } from "node:zlib";
import { ENDLESS, sample, suite } from "./harness.js";

const test = suite();

/** The orb opens the door to the roach, and the tar is in the way of the stairs. */
const keep = (name) => `name: ${name}
goal: win
starts: 1,2 N
monsters: roach 4,1
orbs: 1,4 open 3,2
map:
##########
#..#.#TT##
#..Y..TT>#
#..#.#TT##
#O########
`;

async function survey(bench, seconds = "2") {
  await bench.page.getByLabel("Time for each room").selectOption(seconds);
  await bench.press("Survey");
}

test("a dropped hold leads to a saved demo that verify passes", async (bench, page) => {
  const hold = sample("holds/tar-and-mud.hold");
  await bench.drop("tar-and-mud.hold", hold);
  await bench.sees("1 level and 2 rooms, 2 with tarstuff");
  await page.getByLabel("Time for each room").selectOption("2");
  await bench.press("Survey");
  await bench.sees("2 beaten");
  await bench.press("First Level 1E, beaten, 1 demo");
  await bench.sees("Demo 2 wins in 21 turns");

  await bench.solve("2");
  await bench.sees(/The solution wins in \d+ turns\. It starts at \d+,\d+ facing [NESW]+\./);
  const keys = await page.locator("#solve .steps").innerText();
  await bench.press("To the start");
  await bench.sees(`Turn 0 of ${keys.length}: the start, at`);
  await page.getByLabel("Speed").selectOption("3");
  await bench.press("Play");
  await bench.sees(`Turn ${keys.length} of ${keys.length}`);

  const demo = await bench.save("Save the demo");
  assert.equal(demo.name, "first-level-1e.demo");
  const { status, lines } = bench.server.run("verify --json my.demo", {
    "my.demo": demo.bytes,
    "my.hold": hold,
  });
  assert.equal(status, 0);
  const [{ name, victory, refused_by_game, keys: played }] = lines;
  assert.deepEqual([name, victory, refused_by_game, played], ["First Level 1E", true, false, keys]);

  await bench.reload();
  await bench.sees("The solution wins in");
  await bench.tab("Room");
  await bench.sees("Beaten");
});

test("a hold's levels are maps, which a search narrows and the keyboard walks", async (bench, page) => {
  await bench.drop("sample.hold", sample("holds/v509-squares6.hold"));
  await bench.sees("1 level and 5 rooms, 4 with tarstuff");
  const tile = (place) => page.getByRole("button", { name: new RegExp(`^Première Level ${place}(,|$)`) });
  const [entrance, north, west] = await Promise.all(
    ["Entrance", "1N", "1W"].map((it) => tile(it).boundingBox()),
  );
  assert.ok(north.x === entrance.x && north.y < entrance.y && west.y === entrance.y && west.x < entrance.x);
  assert.equal(await page.locator(".map svg").count(), 5);

  const search = page.getByLabel("Search", { exact: true });
  await search.fill("première 1n");
  await bench.sees("1 room matches");
  assert.ok((await tile("1N").isEnabled()) && (await tile("1N1E").isDisabled()));
  await search.fill("ninth");
  await bench.sees("No room matches");
  await search.fill("");
  await page.locator("#which-rooms").selectOption("demos");
  await bench.sees("1 room matches");
  await page.locator("#which-rooms").selectOption("");

  await bench.reload();
  await tile("1N").focus();
  await bench.type("ArrowDown ArrowLeft Enter");
  await bench.shows("tar-mother", "5,5 6,5");
  assert.equal(await page.locator("#name").inputValue(), "Première Level 1W");
});

test("a survey fills the maps, and each finding can be watched", async (bench, page) => {
  const rooms = [
    keep("Shut").replace("open 3,2", "close 3,2"),
    keep("Gap").replace("#..#.#TT##\n#O", "#....#TT##\n#O"),
    "name: Gate\ngoal: win\nstarts: 1,1 N\nmodel: turns\n########\n#..>TTB#\n#...TT.#\n########\n",
  ];
  await bench.drop("typed.hold", bench.server.holdOf(rooms.join("---\n")));
  await survey(bench);
  await bench.sees("2 beaten");
  await bench.sees("1 unbeatable");
  const shut = page.getByRole("button", { name: "Shut Entrance, unbeatable" });
  assert.equal(await shut.locator(".badge").innerText(), "✗");
  await bench.sees("the yellow door at 3,2 stays shut");

  await page.getByRole("button", { name: "Gap Entrance, beaten, 1 worry" }).click();
  await page.getByRole("button", { name: /^Watch: .*never strikes the orb at 1,4/ }).click();
  await bench.sees(/This play wins in \d+ turns\. It starts at 1,2 facing N/);
  await bench.press("To the end");
  await bench.shows("roach", "");
  await bench.shows("yellow-closed", "3,2");

  await bench.goTo("Hold");
  await page.locator(".worries").getByRole("button", { name: "Gate Entrance" }).click();
  await page.getByRole("button", { name: /^Show: .*gate/ }).click();
  await page.getByRole("heading", { name: "Why" }).waitFor();
});

test("verdicts come while the survey runs, which a reload and Jobs find again", async (bench, page) => {
  const endless = `name: Endless\nmonsters: tar mother 5,5; tar mother 6,5\n${ENDLESS}>\n`;
  const hold = bench.server.holdOf(`${keep("Shut").replace("open 3,2", "close 3,2")}---\n${endless}`);
  await bench.drop("typed.hold", hold);
  await survey(bench, "600");
  await bench.sees("1 unbeatable");
  await bench.reload();
  await bench.sees("Surveying: 1 of 2 rooms done");
  await bench.press("Cancel");
  await bench.lacks("Surveying");

  await bench.drop("other.hold", sample("holds/tar-and-mud.hold"));
  await bench.sees("Tar and Mud");
  await bench.goTo("Jobs");
  await page.getByRole("button", { name: /^Open: Survey of Shut/ }).click();
  await bench.sees("These are the rooms of a survey");
  await page.getByRole("button", { name: "Shut Entrance, unbeatable" }).click();
  await bench.sees("It cannot be won");
  await bench.shows("yellow-closed", "3,2");
});

test("a room shows its doors and what works them, its arrows, and facings", async (bench, page) => {
  const room = keep("Keep").replace("roach 4,1", "evil eye 4,1 SW; mimic 2,1 E\narrows: 5,2 W");
  await bench.openRoom(bench.server.holdOf(room), "keep");
  await bench.shows("yellow-closed", "3,2");
  await bench.shows("opens", "3,2");
  await bench.shows("sword", "1,1 3,1");
  const turn = (tile) => page.locator(`#board path[fill="url(#ts-${tile})"]`).getAttribute("transform");
  assert.match(await turn("eye"), /^rotate\(225 /);
  assert.match(await turn("arrow"), /^rotate\(270 /);
  await page.mouse.move(...(await bench.point(1, 4)));
  await bench.sees("1,4: orb; the orb at 1,4 opens the door at 3,2");
  assert.equal(await page.locator("#board .link.lit").count(), 1);
});

test("a hold's demo is checked, watched and shortened, and the shorter one can be dropped", async (bench) => {
  const hold = sample("holds/tar-and-mud.hold");
  await bench.drop("lone.demo", sample("holds/tar-and-mud.demo"));
  await bench.sees("lone.demo is a demo. Open its hold first");
  await bench.openRoom(hold, "1E");
  await bench.drop("notes.demo", "some words");
  await bench.sees("notes.demo cannot be read: it is no demo");
  await bench.press("Watch: Demo 2");
  await bench.sees("The demo wins in 21 turns. It starts at 0,15 facing E.");
  await bench.press("To the end");
  await bench.shows("player", "14,15");

  await bench.page.locator("#solve-time").selectOption("2", { force: true });
  await bench.press("Shorten: Demo 2");
  await bench.sees(/The keys that it started from came to 21 turns\. This is better by \d+\./);
  const { bytes } = await bench.save("Save the demo");
  const [{ turns, victory }] = bench.server.run("verify --json my.demo", {
    "my.demo": bytes,
    "my.hold": hold,
  }).lines;
  assert.ok(victory && turns > 1 && turns < 21);

  await bench.choose("Examples", "Strip");
  await bench.drop("shorter.demo", bytes);
  await bench.sees(`✓ shorter.demo wins in ${turns} turns`);
  await bench.sees(`Turn 0 of ${turns}`);
  await bench.reload();
  await bench.sees("✓ shorter.demo");
  await bench.sees("✓ Demo 2");

  await bench.drop("other.hold", sample("holds/mimic-and-bomb.hold"));
  await bench.sees("Mimic and Bomb");
  await bench.drop("shorter.demo", bytes);
  await bench.sees('shorter.demo cannot be read: its room is not in "Mimic and Bomb"');
});

test("a broken demo is told as such, and its finding plays it", async (bench, page) => {
  const whole = bench.server.holdOf(`solution: 28\n${keep("Keep")}`);
  // As if the entrance had moved since the demo was made.
  const edited = gzipSync(gunzipSync(whole).toString().replace("StartRoomX='1'", "StartRoomX='2'"));
  await bench.openRoom(edited, "demo");
  await bench.sees("✗ Demo 1 is broken: the game's test refuses a demo that starts at 2,2");
  await page.locator("#survey-time").selectOption("2", { force: true });
  await bench.press("Survey this room");
  await page
    .getByRole("button", { name: /^Watch: Demo \d is broken/ })
    .first()
    .click();
  await bench.sees("Turn 0 of");
});

test("a hold's room with no way in opens, to be given one", async (bench) => {
  const walledIn = "name: Gates\nmodel: turns\nstarts: 1,1\n#####\n#.L>#\n#####\n";
  await bench.drop("gates.hold", bench.server.holdOf(walledIn));
  await bench.page.getByRole("button", { name: /^Gates \d/ }).click();
  await bench.sees("the turn model needs a player");
  await bench.click(1, 1);
  await bench.lacks("the turn model needs a player");
  await bench.sees("As read from its hold");
});
