// The worker behind `think`.

import { open } from "./index.js";
import { serve } from "./platform.js";

/** @type {import("./index.d.ts").Game | undefined} */
let game;

serve(async ({ options, call: [position, player, seed, movetime] }) => {
  try {
    game ??= await open(options);
    return { move: game.choose(position, player, seed, movetime) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
});
