// A real server in an empty folder, and real browsers that visit it.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium, firefox } from "playwright-core";

const metadata = execFileSync("cargo", ["metadata", "--format-version=1", "--no-deps"]);
export const BINARIES = path.join(JSON.parse(metadata).target_directory, "debug");

// playwright-core is held at 1.64, since later ones send a command that Firefox ESR 153 does not know.
export const IS_FIREFOX = process.env.BROWSER === "firefox";
const [program, setting] = IS_FIREFOX ? ["firefox-esr", "FIREFOX"] : ["chromium", "CHROMIUM"];
const onPath = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, program));
const executablePath = process.env[setting] ?? onPath.find(existsSync);
assert(executablePath, `install ${program}, or name a browser in ${setting}`);

/** A name for loopback. Browsers treat it as they do a server on a network: over plain HTTP, it is not secure. */
export const ALIAS = "halma.test";
const firefoxUserPrefs = { "network.dns.localDomains": ALIAS, "ui.prefersReducedMotion": 1 };
export const browser = await (IS_FIREFOX
  ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs })
  : chromium.launch({
      executablePath,
      args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=MAP ${ALIAS} 127.0.0.1`],
    }));
after(() => browser.close());

export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: !IS_FIREFOX };

/** A tap that is sent to Firefox from outside makes no click. */
export const TAP = IS_FIREFOX ? "click" : "tap";

export class Lab {
  folder = mkdtempSync(path.join(tmpdir(), "halma-board-"));
  #contexts = [];
  #faults = [];
  #server;

  /** The test fails if a page throws, or asks anything of another host. */
  constructor(test) {
    test.after(async () => {
      await Promise.all(this.#contexts.map((context) => context.close()));
      await this.kill();
      rmSync(this.folder, { recursive: true });
      assert.deepEqual(this.#faults, []);
    });
  }

  run(binary, ...words) {
    return execFileSync(path.join(BINARIES, binary), words, { cwd: this.folder, encoding: "utf8", stdio: "pipe" });
  }

  json(binary, ...words) {
    return JSON.parse(this.run(binary, ...words, "--format", "json"));
  }

  /** A second start takes the same port. */
  async start(...words) {
    const listen = ["--listen", this.url ? new URL(this.url).port : "0"];
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] };
    this.#server = spawn(path.join(BINARIES, "halma-board"), [...listen, ...words], options);
    const { value } = await createInterface(this.#server.stdout)[Symbol.asyncIterator]().next();
    this.url = value.match(/http\S+/)[0];
    return this;
  }

  async kill() {
    if (this.#server?.kill("SIGKILL")) await once(this.#server, "exit");
  }

  /** A page in a browser profile of its own. */
  async visit(address = "", options = {}) {
    const context = await browser.newContext({ reducedMotion: "reduce", ...options });
    this.#contexts.push(context);
    const page = await context.newPage();
    page.on("pageerror", (error) => error.name === "Error" || this.#faults.push(error.stack));
    const { href, origin } = new URL(address, this.url);
    page.on("request", (request) => request.url().includes(origin) || this.#faults.push(request.url()));
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(href);
    await page.locator("[data-cell]").first().waitFor();
    return page;
  }
}

export const cell = (page, name) => page.locator(`[data-cell="${name}"]`);

export const cellsWhere = (page, selector) =>
  page.$$eval(`[data-cell]${selector}`, (cells) => cells.map((cell) => cell.dataset.cell).sort());

/** The routes in the move list. */
export const moves = (page) => page.$$eval("#moves li", (rows) => rows.map((row) => row.title));

export const untilPlies = (page, count) =>
  page.waitForFunction((count) => document.querySelectorAll("#moves li").length === count, count);

export const untilText = (page, selector, text) => page.locator(selector).filter({ hasText: text }).waitFor();

/** Two clicks, on the first and the last cell of a move, once its piece may move. */
export async function play(page, move, how = "click") {
  const cells = move.split("-");
  await page.locator(`[data-cell="${cells[0]}"].active`)[how]();
  await cell(page, cells.at(-1))[how]();
}

/** Holds back the page's next request to a route. The result lets it go, and waits for its reply. */
export async function hold(page, route) {
  let onHeld;
  const held = new Promise((resolve) => (onHeld = resolve));
  await page.route(`**/api/1/${route}`, onHeld, { times: 1 });
  return async () => {
    const request = await held;
    await request.continue();
    await (await request.request().response()).finished();
  };
}

/** Fills in the open dialog. A seat is a computer's name, or "" for a person. */
export async function answer(page, { game, rules = [], seats = {}, name }) {
  if (game) await page.selectOption("#setup-game", game);
  if (rules.length) await page.click("#rule-options summary");
  for (const flag of rules) await page.check(`[data-flag="${flag}"]`);
  for (const [letter, sitter] of Object.entries(seats)) await page.selectOption(`#sitter-${letter}`, sitter);
  if (name) await page.fill("#setup-name", name);
  await page.click("#setup-done");
  await page.locator("#setup").waitFor({ state: "hidden" });
}

/** Opens a table for two and fills it. The guest has a phone, and may come by another address. */
export async function openTable(lab, names = ["north", "south"], guestUrl = lab.url) {
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: names[0] });
  await untilText(host, "#status", "Waiting for 1 more player");
  const guest = await lab.visit(`${guestUrl}#online`, { ...PHONE, ignoreHTTPSErrors: true });
  await guest.fill("#join-code", ` ${(await host.textContent("#table-code")).toLowerCase()}`);
  await guest.click("#join button");
  await guest.fill("#sit-name", names[1]);
  await guest.click("#sit button");
  await untilText(host, "#status", "Your move");
  return [host, guest];
}

export async function say(page, text) {
  await page.fill("#say-text", text);
  await page.click("#say button");
}

export const chat = (page) => page.locator("#chat p").allTextContents();

/** Fails unless all of a part is on the screen. */
export async function assertInSight(page, selector) {
  const [{ x, y, width, height }, screen] = [await page.locator(selector).boundingBox(), page.viewportSize()];
  assert(
    x >= 0 && y >= 0 && x + width <= screen.width + 1 && y + height <= screen.height + 1,
    `${selector} at ${x}, ${y}`,
  );
}

/** Moves for people alone, from the start. */
export async function playAll(page, list) {
  for (const [ply, move] of list.split(" ").entries()) {
    await play(page, move);
    await untilPlies(page, ply + 1);
  }
}

const open = (page, panel) => page.$eval(panel, (details) => (details.open = true));

export async function paste(page, text, button) {
  await open(page, "#paste");
  await page.fill("#pasted", text);
  await page.click(button);
}

/** The text of one of the study's exports. */
export async function download(page, title) {
  await open(page, "#export");
  const [file] = await Promise.all([page.waitForEvent("download"), page.getByRole("link", { name: title }).click()]);
  return readFileSync(await file.path(), "utf8");
}
