// A game that thinks on the calling thread. The worker loads this, and so does not refer to itself.

import init, { Lab } from "./halma.js";
import { MODULE, readNow, readSoon } from "./files.js";
import { WEIGHTS } from "./weights.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** @type {(options: import("./index.d.ts").Options) => Promise<Omit<import("./index.d.ts").Game, "think" | "stop">>} */
export async function openGame({ game = "halma", rules = "", players = "", weights }) {
  loading ??= readSoon(MODULE).then((bytes) => init({ module_or_path: bytes }));
  await loading.catch((error) => {
    loading = undefined;
    throw error;
  });
  const lab = new Lab(text(game, "game"), text(rules, "rules"), text(players, "players"));
  if (weights) lab.load_weights(weights);
  /** @param {string} position */
  const state = (position) => JSON.parse(lab.state(text(position, "position")));
  return {
    ...JSON.parse(lab.layout()),
    get nodes() {
      return lab.nodes();
    },
    state,
    winner: (position) => state(position).winner,
    moves: (position) => lab.moves(text(position, "position")),
    route: (position, move) => lab.route(text(position, "position"), text(move, "move")),
    play: (position, move) => lab.play(text(position, "position"), text(move, "move")),
    choose(position, player, seed = Math.floor(Math.random() * 2 ** 53), movetime) {
      const file = lab.weights_wanted(text(player, "player"));
      if (file) lab.load_weights(readNow(WEIGHTS[file]));
      const time = movetime === undefined ? undefined : Number(whole(movetime, "movetime", 32));
      return lab.choose(text(position, "position"), player, whole(seed, "seed", 64), time);
    },
  };
}

/** @type {(value: unknown, name: string) => string} */
function text(value, name) {
  if (typeof value !== "string") throw new TypeError(`${name} must be a string`);
  return value;
}

/** @type {(value: number | bigint, name: string, bits: number) => bigint} */
function whole(value, name, bits) {
  const isWhole = typeof value === "bigint" || Number.isInteger(value);
  if (!isWhole || BigInt.asUintN(bits, BigInt(value)) !== BigInt(value)) {
    throw new TypeError(`${name} must be a whole number from 0 to below 2^${bits}`);
  }
  return BigInt(value);
}
