import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import net from "node:net";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { ALIAS, Lab, answer, chat, moves, openTable, play, say, untilPlies, untilText } from "./support.js";

/** A line to the server that can fall silent in either direction, as a real one does, without closing anything. */
async function cable(t, lab) {
  const [line, sockets] = [{ up: true, down: true }, []];
  const relay = net.createServer((near) => {
    const far = net.connect(Number(new URL(lab.url).port), "127.0.0.1");
    for (const [from, to, way] of [
      [near, far, "up"],
      [far, near, "down"],
    ]) {
      sockets.push(from);
      from.on("data", (bytes) => line[way] && to.write(bytes));
      from.on("close", () => line[way] && to.destroy());
      from.on("error", () => from.destroy());
    }
  });
  await once(relay.listen(0, "127.0.0.1"), "listening");
  line.url = `http://127.0.0.1:${relay.address().port}/`;
  line.mend = () => {
    line.up = line.down = true;
    for (const socket of sockets.splice(0)) socket.destroy();
  };
  t.after(() => [line.mend(), relay.close()]);
  return line;
}

test("both ends notice a silent line, and what was pending arrives once", async (t) => {
  const lab = await new Lab(t).start();
  const line = await cable(t, lab);
  const [host, guest] = await openTable(lab, undefined, line.url);
  await play(host, "b2-d4");
  await untilText(guest, "#status", "Your move");
  line.down = false;
  await say(guest, "only the reply is lost");
  await untilText(host, "#chat", "only the reply");
  line.up = false;
  await play(guest, "o15-m13");
  await say(guest, "this is lost");
  await untilText(guest, "#status", "Sending o15–m13");
  assert.deepEqual(await chat(guest), ["only the reply is lost (sending…)", "this is lost (sending…)"]);
  await Promise.all([untilText(guest, "#status", "dropped"), untilText(host, "#seats", "away")]);
  line.mend();
  for (const page of [host, guest]) {
    await untilText(page, "#chat", "south: this is lost");
    assert.deepEqual(await chat(page), ["south: only the reply is lost", "south: this is lost"]);
    assert.deepEqual(await moves(page), ["b2-d4", "o15-m13"]);
  }
  assert(await guest.isHidden("#toast"));
});

test("a failed load can be tried again, and shows no earlier board", async (t) => {
  const page = await (await new Lab(t).start()).visit("#online");
  for (const [route, load] of [
    ["view", () => page.click("#to-play")],
    ["catalogue", () => page.reload()],
  ]) {
    await page.route(`**/api/1/${route}`, (request) => request.abort(), { times: 1 });
    await load();
    await untilText(page, "#failure", "does not answer");
    assert.equal(await page.locator("[data-cell]").count(), 0);
    await page.click("#retry");
    await untilText(page, "#seats", "medium");
    assert(await page.isHidden("#failure"));
  }
});

test("the link is copied over plain HTTP", async (t) => {
  const lab = await new Lab(t).start("--host", ALIAS);
  const page = await lab.visit(`${lab.url.replace("127.0.0.1", ALIAS)}#online`);
  assert.equal(await page.evaluate(() => isSecureContext), false);
  await page.click("#open-table");
  await answer(page, { name: "north" });
  await untilText(page, "#status", "Waiting");
  await page.click("#copy-link");
  await untilText(page, "#toast", "The link is copied");
  await page.focus("#say-text");
  await page.keyboard.press("Control+v");
  assert.equal(await page.inputValue("#say-text"), page.url());
});

test("the manual's nginx serves a game over TLS", async (t) => {
  const lab = await new Lab(t).start("--host", ALIAS, "--behind-proxy");
  const spare = net.createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const { port } = spare.address();
  await once(spare.close(), "close");
  const certificate = `req -x509 -newkey rsa:2048 -nodes -subj /CN=${ALIAS} -keyout halma.key -out halma.crt`;
  execFileSync("openssl", certificate.split(" "), { cwd: lab.folder, stdio: "ignore" });
  const manual = readFileSync(new URL("../../../docs/board.md", import.meta.url), "utf8");
  const site = manual
    .match(/```nginx([^`]+)/)[1]
    .replace("443", `127.0.0.1:${port}`)
    .replace("8016", new URL(lab.url).port);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${kind};`);
  const settings = `daemon off; master_process off; pid pid; events {} http { access_log off; ${folders.join(" ")} ${site} }`;
  writeFileSync(path.join(lab.folder, "nginx.conf"), settings);
  const nginx = spawn("nginx", ["-p", lab.folder, "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  t.after(() => nginx.kill());
  const isListening = () => {
    const probe = net.connect(port, "127.0.0.1");
    return once(probe, "connect").then(
      () => probe.destroy(),
      () => false,
    );
  };
  while (nginx.exitCode === null && !(await isListening())) await setTimeout(50);

  const [host, guest] = await openTable(lab, undefined, `https://${ALIAS}:${port}/`);
  await play(host, "b2-d4");
  await play(guest, "o15-m13");
  await untilPlies(host, 2);
  assert.deepEqual(await moves(host), ["b2-d4", "o15-m13"]);
});

for (const [what, act, outcome] of [
  ["a move", (page) => play(page, "o15-m13"), "Your move"],
  ["a resignation", (page) => page.click("#resign"), "south resigned"],
]) {
  test(`${what} and a chat line outlast a silent cut and the closing of their tab`, async (t) => {
    const lab = await new Lab(t).start();
    const line = await cable(t, lab);
    const [host, guest] = await openTable(lab, undefined, line.url);
    await play(host, "b2-d4");
    await untilText(guest, "#status", "Your move");
    line.up = line.down = false;
    await say(guest, "going");
    await act(guest);
    await untilText(guest, "#status", "Sending");
    const [address, tab] = [guest.url(), await guest.context().newPage()];
    await guest.close();
    line.mend();
    await tab.goto(address);
    await untilText(host, "#chat", "south: going");
    await untilText(host, "#status", outcome);
  });
}
