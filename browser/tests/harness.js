// Starts the real program and a real Chromium. TARSTUFF and CHROMIUM say where they are, if not as usual.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
const program =
  process.env.TARSTUFF ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tarstuff");

export const STRIP = "TTTTT\nTTTTT\n";
/** No search proves the fewest turns for so much tar, so its job runs until its time limit. */
export const ENDLESS = `model: turns\nstarts: 0,0\n${".".repeat(17)}\n${`.${"T".repeat(15)}.\n`.repeat(13)}`;

export class Server {
  folder = mkdtempSync(join(tmpdir(), "tarstuff-"));
  address = "127.0.0.1:0";

  /** Starting it again keeps its address and its jobs. */
  async start(...flags) {
    const words = [
      "serve",
      "--listen",
      this.address,
      "--database",
      `sqlite://${join(this.folder, "jobs.sqlite")}`,
    ];
    this.process = spawn(program, [...words, ...flags], { stdio: ["ignore", "pipe", "ignore"] });
    await once(this.process, "spawn");
    for await (const line of createInterface(this.process.stdout)) {
      this.address = /http:\/\/(\S+)/.exec(line)[1];
      this.url = `http://${this.address}/`;
      return this;
    }
    throw new Error("the server did not start");
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}

export function launch() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, "install Chromium, or set CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** What a user does on the page. */
export class Bench {
  constructor(page, server) {
    Object.assign(this, { page, server });
  }

  async visit(url = this.server.url) {
    await this.page.goto(url);
    await this.page.locator("body.ready").waitFor({ state: "attached" });
  }

  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  tab = (name) => this.page.getByRole("tab", { name }).click();
  sees = (text) => this.page.getByText(text).filter({ visible: true }).first().waitFor();

  async enter(text) {
    await this.press("Text");
    await this.page.locator("#text").fill(text);
    await this.press("Use this text");
    await this.page.locator("#text-dialog").waitFor({ state: "hidden" });
  }

  async choose(menu, name) {
    await this.press(menu);
    await this.press(name);
    await this.page.locator("#gallery").waitFor({ state: "hidden" });
  }

  async solve() {
    await this.tab("Solve");
    await this.press("Solve");
  }

  /** The middle of a square on the screen, by its column and row in the picture. */
  point(x, y) {
    return this.page.evaluate(
      ([x, y]) => {
        const at = new DOMPoint(10 * x + 5, 10 * y + 5).matrixTransform(
          document.querySelector("#board > svg").getScreenCTM(),
        );
        return [at.x, at.y];
      },
      [x, y],
    );
  }

  async click(x, y) {
    await this.page.mouse.click(...(await this.point(x, y)));
  }

  async drag(...squares) {
    await this.page.mouse.move(...(await this.point(...squares[0])));
    await this.page.mouse.down();
    for (const square of squares.slice(1)) await this.page.mouse.move(...(await this.point(...square)));
    await this.page.mouse.up();
  }

  /** Waits until the board has a tile on just these columns and rows. */
  async shows(tile, squares) {
    const read = ([tile, wanted]) => {
      const paths = document.querySelectorAll(`#board path[fill="url(#ts-${tile})"]:not([hidden])`);
      const found = [];
      for (let y = 0; y < 40; y++) {
        for (let x = 0; x < 40; x++) {
          if ([...paths].some((path) => path.isPointInFill(new DOMPoint(10 * x + 5, 10 * y + 5))))
            found.push(`${x},${y}`);
        }
      }
      return wanted === undefined ? found.join(" ") : found.join(" ") === wanted;
    };
    await this.page.waitForFunction(read, [tile, squares], { polling: 50 }).catch(() => {});
    assert.equal(await this.page.evaluate(read, [tile]), squares, tile);
  }

  async save(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }

  async drop(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.page.dispatchEvent("body", "drop", { dataTransfer });
  }
}

/** Gives a `test` for a file. Each gets a server and a new visitor, and fails on any error in the page. */
export function suite() {
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser?.close());
  return (name, body, { flags = [], visits = true, ...device } = {}) =>
    test(name, async (t) => {
      const [server, faults] = [await new Server().start(...flags), []];
      const context = await browser.newContext({ viewport: { width: 1280, height: 760 }, ...device });
      t.after(() => context.close().finally(() => server.remove()));
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on("console", (it) => it.text().includes("Content Security Policy") && faults.push(it.text()));
      context.on("request", (it) => it.url().includes(server.address) || faults.push(it.url()));
      const bench = new Bench(await context.newPage(), server);
      if (visits) await bench.visit();
      await body(bench, bench.page);
      assert.deepEqual(faults, []);
    });
}
