// All that differs between Node and a browser: reading the package's own files, and workers.

/** @type {(name: string) => Promise<any>} The name is a variable so that bundlers leave the import alone. */
const load = (name) => import(/* webpackIgnore: true */ /* @vite-ignore */ name);
const isNode = import.meta.url.startsWith("file:") && typeof process === "object";
/** @type {typeof import("node:fs") | undefined} */
const fs = isNode ? await load("node:fs") : undefined;
/** @type {typeof import("node:worker_threads") | undefined} */
const threads = isNode ? await load("node:worker_threads") : undefined;

/** @type {(url: URL) => Promise<BufferSource>} */
export async function readSoon(url) {
  if (fs) return new Uint8Array(fs.readFileSync(url));
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {(url: URL) => Uint8Array} `choose` cannot wait, and only it knows whether weights are needed. */
export function readNow(url) {
  if (fs) return fs.readFileSync(url);
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  // On a page, a request that blocks can only give text. This character set keeps each byte.
  request.overrideMimeType("text/plain; charset=x-user-defined");
  request.send();
  if (request.status !== 200) throw new Error(`cannot load ${url}: status ${request.status}`);
  return Uint8Array.from(request.responseText, (character) => character.charCodeAt(0));
}

/**
 * @typedef {{postMessage(message: unknown): void, terminate(): unknown, ref?(): void, unref?(): void}} Thread
 * @type {(onMessage: (message: any) => void, onError: (cause: string) => void) => Thread}
 */
export function startWorker(onMessage, onError) {
  if (threads) {
    const worker = new threads.Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
    return worker.on("message", onMessage).on("error", (error) => onError(String(error)));
  }
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onmessage = (event) => onMessage(event.data);
  worker.onerror = (event) => onError(event.message ?? "the worker did not start");
  return worker;
}

/** @type {(answer: (message: any) => Promise<unknown>) => void} In a worker, answers each message. */
export function serve(answer) {
  const port = threads?.parentPort;
  if (port) {
    port.on("message", async (message) => port.postMessage(await answer(message)));
  } else {
    onmessage = async (event) => postMessage(await answer(event.data));
  }
  (port ?? globalThis).postMessage("ready");
}
