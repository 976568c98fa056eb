import assert from "node:assert/strict";
import { ENDLESS, STRIP, suite } from "./harness.js";

const test = suite();

test("a search shows its progress, and can be cancelled", async (bench) => {
  await bench.startEndless();
  await bench.press("Cancel");
  await bench.sees("Cancelled. No solution is better than the bound.");
});

test(
  "when the server goes away in mid-solve, the page says so and picks up again",
  async (bench, page) => {
    await bench.startEndless();
    await bench.server.kill();
    await bench.sees("Lost the server");
    await bench.sees("The server does not answer");

    await bench.server.start("--takeover", "3");
    await bench.sees("Searching");
    await page.locator("#offline").waitFor({ state: "hidden" });
    await bench.press("Cancel");
    await bench.sees("Cancelled.");
  },
  { flags: ["--takeover", "3"] },
);

test("painting and saving go on without the server", async (bench) => {
  await bench.enter(".....\n.....");
  await bench.server.kill();
  await bench.click(0, 0);
  await bench.sees("The server does not answer");
  await bench.drag([1, 0], [1, 1], [0, 1]);
  await bench.shows("tar", "0,0 1,0 0,1 1,1");
  assert.match((await bench.save("Download")).text, /TT\.\.\.\nTT\.\.\./);
  await bench.server.start();
  await bench.shows("light", "0,0");
});

test("jobs and batches are listed with their progress", async (bench, page) => {
  await page.getByRole("link", { name: "Jobs" }).click();
  await bench.sees("No jobs yet");
  const data = { puzzle: `name: quick\n${STRIP}---\n${ENDLESS}`, batch: "tonight", time_limit: 600 };
  await page.request.post(`${bench.server.url}api/v1/jobs`, { data });
  await bench.sees("1 of 2");
  await bench.press("tonight");
  await bench.press("Cancel");
  await bench.sees("cancelled");
  await bench.press("quick and 1 more");
  await page.locator(".details").getByRole("button", { name: "Open: quick" }).click();
  await bench.sees("clears the room in 2 cuts");
});

test(
  "a server with a token is asked for it until it is right",
  async (bench, page) => {
    await page.goto(bench.server.url);
    for (const token of ["wrong", "sesame"]) {
      await page.getByLabel("Token", { exact: true }).fill(token);
      await bench.press("Continue");
      if (token === "wrong") await bench.sees("That token was refused");
    }
    await bench.solve();
    await bench.sees("Optimal");
    assert.match((await bench.save("Save the certificate")).text, /"status":"optimal"/);
  },
  { flags: ["--token", "sesame"], visits: false },
);
