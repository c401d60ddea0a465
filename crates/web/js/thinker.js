// The page's side of the worker.

import { MODULE, threads } from "./files.js";

/** @typedef {{postMessage(message: unknown): void, terminate(): unknown, ref?(): void, unref?(): void}} Thread */
/** @typedef {{message: object, resolve(move: string): void, reject(error: Error): void}} Question */

/** Starts its worker when it is first needed, and asks it one question at a time. */
export class Thinker {
  /** @type {Thread | undefined} */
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

/** @type {(onMessage: (message: any) => void, onError: (cause: string) => void) => Thread} */
function startWorker(onMessage, onError) {
  if (threads) {
    const worker = new threads.Worker(new URL("worker.js", MODULE), { execArgv: [] });
    return worker.on("message", onMessage).on("error", (error) => onError(String(error)));
  }
  const worker =
    MODULE.origin === globalThis.origin
      ? new Worker(new URL("./worker.js", import.meta.url), { type: "module" })
      : workerFromElsewhere();
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onError(event.message ?? "the worker did not start");
  return worker;
}

/** A worker must have the page's origin, but may import from any other, such as a CDN's. */
function workerFromElsewhere() {
  const source = `import ${JSON.stringify(new URL("worker.js", MODULE))};`;
  const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const worker = new Worker(address, { type: "module" });
  worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
  return worker;
}
