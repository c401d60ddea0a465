// The package's entry, for browsers, workers and Node. index.d.ts describes it.

import { openGame } from "./game.js";
import { Thinker } from "./thinker.js";

/** @type {typeof import("./index.d.ts").open} */
export async function open({ game, rules, players, weights } = {}) {
  const options = { game, rules, players, weights };
  const thinker = new Thinker(options);
  /** @type {import("./index.d.ts").Game["think"]} */
  const think = (position, player, { seed, movetime } = {}) => thinker.ask([position, player, seed, movetime]);
  return Object.assign(await openGame(options), { think, stop: () => thinker.stop() });
}
