// Starts the real program and a real browser. TARSTUFF, CHROMIUM and FIREFOX say where they are, if not as usual.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { after, before, test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
const program =
  process.env.TARSTUFF ?? resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "debug/tarstuff");

export const STRIP = "TTTTT\nTTTTT\n";
/** No search proves the fewest turns for so much tar, so its job runs until its time limit. */
export const ENDLESS = `model: turns\nstarts: 0,0\n${".".repeat(17)}\n${`.${"T".repeat(15)}.\n`.repeat(13)}`;

export const sample = (path) => readFileSync(join(root, "data", path));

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
    // The browser that `--open` starts only notes its address.
    writeFileSync(join(this.folder, "browser.sh"), `echo "$1" >"$0.part" && mv "$0.part" "$0.url"`);
    const env = { ...process.env, BROWSER: `sh ${join(this.folder, "browser.sh")} %s` };
    this.process = spawn(program, [...words, ...flags], { env, stdio: ["ignore", "pipe", "ignore"] });
    await once(this.process, "spawn");
    for await (const line of createInterface(this.process.stdout)) {
      this.address = /http:\/\/(\S+)/.exec(line)[1];
      this.url = `http://${this.address}/`;
      return this;
    }
    throw new Error("the server did not start");
  }

  /** Waits for the address that `--open` gives the browser. @returns {Promise<string>} */
  async browsed() {
    const notes = join(this.folder, "browser.sh.url");
    while (!existsSync(notes)) await setTimeout(30);
    return readFileSync(notes, "utf8").trim();
  }

  /** Runs the program beside the server's database, with these files there, and gives its lines of JSON. */
  run(words, files = {}) {
    for (const [name, content] of Object.entries(files)) writeFileSync(join(this.folder, name), content);
    const { status, stdout, stderr } = spawnSync(program, words.split(" "), {
      cwd: this.folder,
      encoding: "utf8",
    });
    const lines = stdout.split("\n").filter((line) => line.startsWith("{"));
    return { status, stdout, stderr, lines: lines.map((line) => JSON.parse(line)) };
  }

  /** Typed rooms as a hold. */
  holdOf(rooms) {
    const { status, stderr } = this.run("export typed.room --out typed.hold", { "typed.room": rooms });
    assert.equal(status, 0, stderr);
    return readFileSync(join(this.folder, "typed.hold"));
  }

  async ask(route, data) {
    const init = data && { method: "POST", body: JSON.stringify(data) };
    return (await fetch(`${this.url}api/v1/${route}`, init)).json();
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, maxRetries: 5 });
  }
}

export function installed(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    names.map((name) => join(folder, name)),
  );
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `install ${names[0]}, or set ${variable}`);
  return path;
}

/** @param {string[]} flags */
export function launch(...flags) {
  const executablePath = installed("CHROMIUM", "chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", ...flags] });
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

  async reload() {
    await this.page.reload();
    await this.page.locator("body.ready").waitFor({ state: "attached" });
  }

  goTo = (name) => this.page.getByRole("link", { name }).click();
  press = (name) => this.page.getByRole("button", { name, exact: true }).click();
  tab = (name) => this.page.getByRole("tab", { name }).click();
  sees = (text) => this.page.getByText(text).filter({ visible: true }).first().waitFor();

  /** Waits until the text is nowhere in sight. */
  lacks = (text) =>
    this.page.getByText(text).filter({ visible: true }).first().waitFor({ state: "detached" });

  async type(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
  }

  async offer(text) {
    await this.press("Text");
    await this.page.locator("#text").fill(text);
    await this.press("Use this text");
  }

  async enter(text) {
    await this.offer(text);
    await this.page.locator("#text-dialog").waitFor({ state: "hidden" });
  }

  async choose(menu, name) {
    await this.press(menu);
    await this.press(name);
    await this.page.locator("#gallery").waitFor({ state: "hidden" });
  }

  /** Drops a hold, and opens the first room that a search finds. */
  async openRoom(hold, search) {
    await this.drop("my.hold", hold);
    await this.page.getByLabel("Search", { exact: true }).fill(search);
    await this.type("Enter");
    await this.page.locator("#board").waitFor();
  }

  async link() {
    await this.press("Share");
    await this.page.locator("#link").waitFor();
    const link = await this.page.locator("#link").inputValue();
    await this.press("Close");
    return link;
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
  }

  /** Starts a search that goes on until it is cancelled. */
  async startEndless() {
    await this.enter(`name: Endless\n${ENDLESS}`);
    await this.solve("600");
    await this.page.locator("#solve-job dd", { hasText: /\d/ }).first().waitFor();
  }

  async isInSight(locator) {
    const { x, y, width, height } = await locator.boundingBox();
    const screen = this.page.viewportSize();
    return x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
  }

  async solve(seconds) {
    await this.tab("Solve");
    if (seconds) await this.page.locator("#solve-time").selectOption(seconds);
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
    const bytes = readFileSync(await download.path());
    return { name: download.suggestedFilename(), text: bytes.toString(), bytes };
  }

  /** The rows of the map, and any floor below them. */
  async map() {
    return (await this.save("Download")).text.split("map:\n")[1];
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
      context.on(
        "request",
        (it) => it.url().includes(server.address) || /^data:/.test(it.url()) || faults.push(it.url()),
      );
      const bench = new Bench(await context.newPage(), server);
      if (visits) await bench.visit();
      await body(bench, bench.page);
      assert.deepEqual(faults, []);
    });
}
