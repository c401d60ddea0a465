// What the installed package does, in Node and on the example page.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BINARIES, browser } from "../../board/browser-tests/support.js";
import { folder, installed, open, run, serve } from "./installed.js";

run(path.join(BINARIES, "halma-tune"), "levels --game star2 --count 3 --gap 200 --tolerance 100".split(" "));
const players = readFileSync(path.join(folder, "levels.toml"), "utf8");

test("1,000 games have the moves of the native build", async () => {
  const lineUps = [
    ["star2", "", ["tuned1", "tuned3"], 500],
    ["halma8", "--long", ["beginner", "medium"], 300],
    ["halma", "", ["easy", "hard"], 60],
    ["star2", "", (await open({ game: "star2" })).levels.slice(2, 4).map(({ name }) => name), 10],
    ["star3", "", ["random", "greedy", "master:nodes=20"], 10],
    ["star2", "", ["master:nodes=60,noise=30", "hard"], 120],
    ["halma", "", ["master:nodes=100", "master:nodes=1,noise=50"], 10],
  ];
  for (const [name, rules, seated, games] of lineUps) {
    const game = await open({ game: name, rules, players });
    const turns = seated.map(() => []);
    let finished = 0;
    for (let seed = 0; seed < games; seed++) {
      let position = game.start;
      for (let ply = 0; ply < 400 && !game.winner(position); ply++) {
        const move = game.choose(position, seated[ply % seated.length], seed);
        const commands = `uginewgame\nsetoption name Seed value ${seed}\nposition fen ${position}\ngo\n`;
        turns[ply % seated.length].push({ commands, move });
        position = game.play(position, move);
      }
      finished += game.winner(position) ? 1 : 0;
    }
    assert(finished >= 0.9 * games || seated.includes("random"), `${seated}: ${finished} of ${games}`);
    seated.forEach((player, seat) => {
      const words = ["--game", name, ...rules.split(" ").filter(Boolean), "--players-file", "levels.toml"];
      const input = turns[seat].map((turn) => turn.commands).join("");
      const output = run(path.join(BINARIES, "halma-engine"), [...words, "--player", player], input);
      const native = [...output.matchAll(/^bestmove (\S+)/gm)].map((found) => found[1]);
      assert(native.join() === turns[seat].map((turn) => turn.move).join(), `${player} on ${name}`);
    });
  }
});

test("all that the levels need is under 330 kB compressed", () => {
  const files = readdirSync(installed).filter((name) => /\.(js|wasm)$/.test(name));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(path.join(installed, name))).length, 0);
  assert(bytes < 330_000, `${bytes}`);
});

test("bad input throws an ordinary error, and the game goes on", async () => {
  await assert.rejects(open({ players: "[players.a]\nslop = 1" }), /line 2: unknown key "slop" \(did you mean slip/);
  await assert.rejects(open({ game: "chess" }), /chess/);
  await assert.rejects(open({ weights: new Uint8Array(9) }), /not a weights file/);
  const game = await open({ game: "star2" });
  assert.throws(() => game.play(game.start, "Q13-A5"), /Q13/);
  assert.throws(() => game.moves("8/8 o"), /2 rows/);
  assert.throws(() => game.moves(7), TypeError);
  assert.throws(() => game.choose(game.start, "hard", -1), TypeError);
  assert.throws(() => game.choose(game.start, "ugi:command=e"), /outside engine/);
  await assert.rejects(game.think(game.start, "hrad"), /did you mean hard/);
  assert.deepEqual(game.route(game.start, "O11-M9"), ["O11", "M9"]);
  assert.equal(await game.think(game.start, "hard", { seed: 3 }), game.choose(game.start, "hard", 3));
  const endless = game.think(game.start, "master:threads=4", { movetime: 600_000 });
  game.stop();
  await assert.rejects(endless, /stopped/);
  assert(game.moves(game.start).includes(await game.think(game.start, "master:threads=4", { movetime: 20 })));
});

test("rules that look back travel with the position", async () => {
  const game = await open({ game: "halma8", rules: "--home-limit 2" });
  assert.equal(game.winner(["d1-e1", "e8-d8", "e1-f1"].reduce(game.play, game.start)), "x");
});

test("the example page plays a tuned level, and loads weights only for master", async (context) => {
  cpSync("examples/site", folder, { recursive: true });
  const { origin, requests } = await serve(context, folder);
  const page = await browser.newPage();
  context.after(() => page.close());
  await page.goto(`${origin}/index.html`);
  await page.getByLabel("Level").selectOption("tuned3");
  const theirs = () => page.locator(".x").evaluateAll((circles) => circles.map((circle) => circle.id).join());
  const before = await theirs();
  await page.click("#O11");
  await page.click("#M9.lit");
  await page.getByText("Wait").waitFor();
  await page.getByText("Your move").waitFor();
  assert.notEqual(await theirs(), before);
  const weights = () =>
    [...new Set(requests.filter((url) => url.endsWith(".weights")))].map((url) => path.basename(url));
  assert.deepEqual(weights(), []);

  const moves = await page.evaluate(async () => {
    const game = await (await import("halma-lab")).open({ game: "star2" });
    const limits = { seed: 1, movetime: 60_000 };
    return [game.choose(game.start, "master:nodes=900", 1), await game.think(game.start, "master:nodes=900", limits)];
  });
  const game = await open({ game: "star2" });
  assert.deepEqual(moves, Array(2).fill(game.choose(game.start, "master:nodes=900", 1)));
  assert.deepEqual(weights(), ["star2.weights"]);
});
