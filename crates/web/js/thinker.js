// The page's side of the worker.

import { startWorker } from "./platform.js";

/** @typedef {{message: object, resolve(move: string): void, reject(error: Error): void}} Question */

/** Starts its worker when it is first needed, and asks it one question at a time. */
export class Thinker {
  /** @type {import("./platform.js").Thread | undefined} */
  #worker;
  /** @type {Question[]} */
  #waiting = [];
  #isIdle = false;
  #options;

  /** @param {import("./index.d.ts").Options} options */
  constructor(options) {
    this.#options = options;
  }

  /** @type {(call: unknown[]) => Promise<string>} `call` holds the arguments of `choose`. */
  ask(call) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ message: structuredClone({ options: this.#options, call }), resolve, reject });
      if (this.#isIdle) this.#askNext();
      if (this.#worker) return;
      const worker = startWorker(
        (reply) => worker === this.#worker && this.#hear(reply),
        (cause) => worker === this.#worker && this.stop(cause),
      );
      this.#worker = worker;
    });
  }

  stop(cause = "the thinking was stopped") {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#isIdle = false;
    for (const { reject } of this.#waiting.splice(0)) reject(new Error(cause));
  }

  /** @param {"ready" | {move: string} | {error: string}} reply */
  #hear(reply) {
    if (reply !== "ready") {
      const question = this.#waiting.shift();
      if ("move" in reply) question?.resolve(reply.move);
      else question?.reject(new Error(reply.error));
    }
    this.#askNext();
  }

  #askNext() {
    this.#isIdle = this.#waiting.length === 0;
    // An idle worker must not keep Node from ending.
    if (this.#isIdle) return this.#worker?.unref?.();
    this.#worker?.ref?.();
    this.#worker?.postMessage(this.#waiting[0].message);
  }
}
