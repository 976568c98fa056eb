import assert from "node:assert/strict";
import { join } from "node:path";
import { root, suite } from "./harness.js";

const test = suite();

/** @param {string[]} paths */
const opening = (...paths) => ({
  flags: ["--open", ...paths.map((path) => join(root, "data", path))],
  visits: false,
});

test(
  "the address that the browser is given opens the hold, and only once",
  async (bench, page) => {
    await bench.visit(await bench.server.browsed());
    await bench.sees("1 level and 2 rooms, 2 with tarstuff");
    assert.equal(page.url(), `${bench.server.url}#hold`);

    await bench.drop("other.hold", bench.server.holdOf("@TTT\n.TTT\n"));
    await bench.sees("1 with tarstuff");
    await bench.reload();
    await bench.sees("1 with tarstuff");
  },
  opening("holds/tar-and-mud.hold"),
);

test(
  "a demo that is given before its hold is still checked",
  async (bench) => {
    await bench.visit(await bench.server.browsed());
    await bench.sees("tar-and-mud.demo");
    await bench.sees(/wins in \d+ turns/);
  },
  opening("holds/tar-and-mud.demo", "holds/tar-and-mud.hold"),
);
