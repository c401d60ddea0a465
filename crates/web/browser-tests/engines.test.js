// The example engines, which need Node and Python, and so are no part of `cargo test`.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Lab } from "../../board/browser-tests/support.js";

for (const example of ["examples/engine.js", "examples/engine.py"]) {
  test(`${example} is short, finishes its games, and weakens with its option`, (context) => {
    assert(readFileSync(example, "utf8").trimEnd().split("\n").length < 60);
    const engine = `ugi:command=${path.resolve(example)},nodes=1`;
    const words = ["--player", engine, "--knob", "option.Skill=20,0", "--against", `${engine},option.Skill=10`];
    const [best, worst] = new Lab(context).json("halma-tune", "sweep", ...words, "--games", "24");
    assert(best.score > worst.score && best.finished >= 20 && worst.finished >= 20, JSON.stringify([best, worst]));
  });
}

for (const game of ["halma", "star2"]) {
  test(`examples/card.js beats hard on ${game}`, (context) => {
    const card = `ugi:command=${path.resolve("examples/card.js")},nodes=1`;
    const words = ["--game", game, "--player", card, "--player", "hard", "--games", "30", "--out", "run"];
    const { players } = new Lab(context).json("halma-tournament", "run", ...words);
    assert(players[0].wins >= 27, JSON.stringify(players[0]));
  });
}
