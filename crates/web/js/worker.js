// The worker behind `think`.

import { threads } from "./files.js";
import { openGame } from "./game.js";

/** @type {Awaited<ReturnType<typeof openGame>> | undefined} */
let game;

/** @param {{options: import("./index.d.ts").Options, call: Parameters<import("./index.d.ts").Game["choose"]>}} question */
async function answer({ options, call }) {
  try {
    game ??= await openGame(options);
    return { move: game.choose(...call) };
  } catch (error) {
    return { error: error instanceof Error ? error.message : String(error) };
  }
}

const port = threads?.parentPort;
if (port) {
  port.on("message", async (question) => port.postMessage(await answer(question)));
} else {
  onmessage = async (event) => postMessage(await answer(event.data));
}
(port ?? globalThis).postMessage("ready");
