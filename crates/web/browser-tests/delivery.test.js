// The ways in which the package reaches a page: through a bundler, or from another origin.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as vite from "vite";
import webpack from "webpack";
import { browser } from "../../board/browser-tests/support.js";
import { folder, installed, open, serve } from "./installed.js";

const PLAYER = "master:nodes=300";
const native = await open({ game: "star2" });
const write = (name, text) => writeFileSync(path.join(folder, name), text);

function writePage(from) {
  write("index.html", `<script type="module" src="./main.js"></script>`);
  write(
    "main.js",
    `import { open } from "${from}";
     window.moves = open({ game: "star2" }).then(async (game) =>
       [game.choose(game.start, "${PLAYER}", 1), await game.think(game.start, "${PLAYER}", { seed: 1 })]);`,
  );
}

async function assertPlays(context, origin) {
  const page = await browser.newPage();
  context.after(() => page.close());
  // Many pages carry such a stand-in for Node.
  await page.addInitScript("window.process = { env: {}, versions: {} }");
  await page.goto(`${origin}/index.html`);
  assert.deepEqual(await page.evaluate("window.moves"), Array(2).fill(native.choose(native.start, PLAYER, 1)));
}

test("Vite builds a page that plays master", async (context) => {
  writePage("halma-lab");
  await vite.build({ root: folder, logLevel: "error" });
  await assertPlays(context, (await serve(context, path.join(folder, "dist"))).origin);
});

test("Vite's development server plays master", async (context) => {
  writePage("halma-lab");
  const server = await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } });
  context.after(() => server.close());
  await server.listen();
  await assertPlays(context, new URL(server.resolvedUrls.local[0]).origin);
});

test("webpack builds a page that plays master", async (context) => {
  writePage("halma-lab");
  const options = { context: folder, entry: "./main.js", output: { path: folder, filename: "bundle.js" } };
  const stats = await new Promise((resolve) => webpack({ ...options, mode: "production" }, (_, all) => resolve(all)));
  assert.deepEqual(stats.compilation.errors, []);
  write("index.html", `<script src="./bundle.js"></script>`);
  await assertPlays(context, (await serve(context, folder)).origin);
});

test("it plays under the documented policies, from the page's origin and from another", async (context) => {
  const policy = (sources, workers) => ({
    "content-security-policy": `default-src 'none'; script-src ${sources} 'wasm-unsafe-eval'; worker-src ${workers}; connect-src ${sources}`,
  });
  writePage("./node_modules/halma-lab/index.js");
  await assertPlays(context, (await serve(context, folder, policy("'self'", "'self'"))).origin);
  const { origin: other } = await serve(context, installed, { "access-control-allow-origin": "*" });
  writePage(`${other}/index.js`);
  await assertPlays(context, (await serve(context, folder, policy(`'self' ${other}`, `blob: ${other}`))).origin);
});
