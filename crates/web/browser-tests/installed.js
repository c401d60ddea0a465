// The package as a site gets it: packed, and installed in an empty folder.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { Lab } from "../../board/browser-tests/support.js";

export const { folder } = new Lab({ after });
export const run = (program, words, input) =>
  execFileSync(program, words, { cwd: folder, input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 });
const tarball = run("npm", ["pack", path.resolve("crates/web/pkg")]).trim();
run("npm", ["install", "--prefix", ".", "--offline", "--no-audit", tarball]);
export const installed = path.join(folder, "node_modules/halma-lab");
export const { open } = await import(pathToFileURL(path.join(installed, "index.js")));

/** Serves a folder until the test ends, and lists what was asked for. */
export async function serve(context, root, headers = {}) {
  const requests = [];
  const server = createServer(({ url }, response) => {
    requests.push(url);
    const file = path.join(root, url);
    const type = { ".js": "text/javascript", ".html": "text/html" }[path.extname(url)] ?? "application/octet-stream";
    response.writeHead(existsSync(file) ? 200 : 404, { "content-type": type, ...headers });
    response.end(existsSync(file) ? readFileSync(file) : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  context.after(() => server.close().closeAllConnections());
  return { origin: `http://127.0.0.1:${server.address().port}`, requests };
}
