// The nodes a second of `master` in Node, beside the native portable path, on the same positions.
// Usage: node crates/web/bench.js PATH-OF-A-RELEASE-halma-engine

import { execFileSync } from "node:child_process";
import { open } from "./pkg/index.js";

const PLAYER = "master:nodes=20000";
const ROUNDS = 5;

for (const name of ["halma", "star2"]) {
  const game = await open({ game: name });
  const positions = [game.start];
  while (positions.length < 40) {
    const last = positions[positions.length - 1];
    positions.push(game.play(last, game.choose(last, "master:nodes=50", 1)));
  }
  const input = positions.map((position) => `uginewgame\nposition fen ${position}\ngo\n`).join("");
  const env = { ...process.env, HALMA_PORTABLE: "1" };
  let [native, node, nodes] = [Infinity, Infinity, 0];
  for (let round = 0; round < ROUNDS; round++) {
    const began = performance.now();
    execFileSync(process.argv[2], ["--game", name, "--player", PLAYER], { input, env });
    const between = performance.now();
    nodes = positions.reduce((sum, position) => (game.choose(position, PLAYER, 1), sum + game.nodes), 0);
    [native, node] = [Math.min(native, between - began), Math.min(node, performance.now() - between)];
  }
  const [inNode, natively] = [node, native].map((milliseconds) => Math.round(nodes / milliseconds));
  console.log(`${name}: ${inNode}k nodes a second in Node, ${natively}k natively, ratio ${(native / node).toFixed(2)}`);
}
