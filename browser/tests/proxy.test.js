// The page behind real nginx, with the flags and settings of docs/service.md. Only ports and folders differ.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { Bench, installed, launch, root, Server, STRIP } from "./harness.js";

const NAME = "tar.example";
const manual = readFileSync(join(root, "docs/service.md"), "utf8");
const flags = /^ExecStart=\S+ serve (.*)$/m.exec(manual)[1].split(" ");
const site = /```nginx\r?\n([^`]*)```/.exec(manual)[1];

/** @returns {Promise<number>} */
async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** Starts nginx in the server's folder. @param {Server} server @param {number} port */
async function startNginx({ folder, address }, port) {
  const request = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${NAME} -keyout ${NAME}.key -out ${NAME}.pem`;
  execFileSync("openssl", request.split(" "), { cwd: folder, stdio: "ignore" });
  const here = site
    .replace("listen 443", `listen 127.0.0.1:${port}`)
    .replace("127.0.0.1:8080", address)
    .replaceAll("/etc/nginx", folder);
  const spools = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((it) => `${it}_temp_path ${it};`);
  const settings = `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${spools.join(" ")} ${here} }`;
  writeFileSync(join(folder, "nginx.conf"), settings);
  // Debian puts it where only root looks.
  const program = installed("NGINX", "nginx", "../sbin/nginx");
  const nginx = spawn(program, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  while (!existsSync(join(folder, "nginx.pid"))) {
    assert.equal(nginx.exitCode, null, "nginx did not start");
    await setTimeout(20);
  }
  return nginx;
}

test("the page works through nginx as the manual sets it up", async (t) => {
  const server = await new Server().start(...flags, "--token", "sesame");
  t.after(() => server.remove());
  const port = await freePort();
  const nginx = await startNginx(server, port);
  t.after(() => nginx.kill("SIGKILL"));
  const browser = await launch(`--host-resolver-rules=MAP ${NAME} 127.0.0.1`, "--no-proxy-server");
  t.after(() => browser.close());
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  const bench = new Bench(page, server);
  const streams = [];
  page.on("response", (response) => response.url().endsWith("/events") && streams.push(response.status()));

  await page.goto(`https://${NAME}:${port}/`);
  await page.getByLabel("Token", { exact: true }).fill("sesame");
  await bench.press("Continue");
  await page.locator("body.ready").waitFor({ state: "attached" });

  // This job does not end by itself, so its progress shows only if nginx passes each event on.
  await bench.startEndless();
  await bench.press("Cancel");
  await bench.sees("Cancelled.");
  assert.deepEqual(streams, [200]);

  // nginx alone would refuse a body of more than a megabyte.
  const body = JSON.stringify({ puzzle: STRIP }).padEnd(2 << 20);
  const init = { method: "POST", headers: { Authorization: "Bearer sesame" }, body };
  assert.equal(await page.evaluate(async (init) => (await fetch("api/v1/jobs", init)).status, init), 202);
});
