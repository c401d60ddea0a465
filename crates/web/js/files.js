// Reading the package's own files, in Node and in a browser.

/** Bundlers find a file only by an address that is spelt out like this. */
export const MODULE = new URL("./halma_bg.wasm", import.meta.url);

// Bundlers see no import in this, and a page's stand-in for `process` lacks it.
const fs = MODULE.protocol === "file:" ? globalThis.process?.getBuiltinModule?.("node:fs") : undefined;
export const threads = fs && globalThis.process.getBuiltinModule("node:worker_threads");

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
