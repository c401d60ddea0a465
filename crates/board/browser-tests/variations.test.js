import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, answer, cell, download, moves, play, untilPlies, untilText } from "./support.js";

const GAME = ["b2-d4", "o15-m13", "a4-a6", "p13-p11"];

async function studyGame(t) {
  const page = await (await new Lab(t).start()).visit("#study");
  await page.click("#paste summary");
  await page.fill("#pasted", GAME.join(" "));
  await page.click("#read-moves");
  await untilPlies(page, 4);
  await page.click("#moves li:nth-child(2) button");
  await page.locator("#moves li:nth-child(2)[aria-current]").waitFor();
  return page;
}

async function assertGameIsKept(page, title = "") {
  await page.locator("#variations > li > div > :first-child", { hasText: title }).last().click();
  await untilText(page, "#moves", "p13–p11");
  assert.deepEqual(await moves(page), GAME);
}

test("another move is a variation, which outlasts a reload and can be undone", async (t) => {
  const page = await studyGame(t);
  await play(page, "d1-f3");
  await untilText(page, "#variations li li", "2. d1–f3");
  await page.click("#undo-study");
  await untilPlies(page, 4);
  assert.equal(await page.locator("#variations li").count(), 1);
  await play(page, "d1-f3");
  await untilPlies(page, 3);
  await page.reload();
  await untilPlies(page, 3);
  await page.click("#back");
  await play(page, "a4-a6");
  await untilPlies(page, 4);
  await page.getByRole("button", { name: "Delete 2. d1–f3" }).click();
  await page.locator("#variations li li").waitFor({ state: "detached" });
  await page.click("#undo-study");
  await untilText(page, "#variations li li", "2. d1–f3");
});

test("an edit, another rule and playing on all leave the game whole", async (t) => {
  const page = await studyGame(t);
  await page.click("#study-setup");
  await answer(page, { rules: ["--long"] });
  await untilText(page, "#game-name", "long jumps");
  assert.deepEqual(await moves(page), GAME);
  await page.click("#editor summary");
  await untilText(page, "#status", "Editing");
  for (const name of ["h8", "h9"]) await cell(page, name).click();
  await page.locator('[data-cell="h9"][data-piece="o"]').waitFor();
  assert.equal(await page.locator("#variations > li").count(), 3);
  await page.click("#editor summary");
  await page.click("#play-on");
  await answer(page, {});
  await play(page, "h8-h10");
  await untilPlies(page, 2);
  await page.click("#study-game");
  await assertGameIsKept(page);
});

test("the engine gives three moves, and its line can be followed", async (t) => {
  const page = await studyGame(t);
  await page.click("#ask-master");
  await page.locator("#best-lines li").nth(2).waitFor();
  const lines = await page.$$eval("#best-lines li", (rows) =>
    rows.map((row) => [...row.querySelectorAll("button")].map(({ title }) => title)),
  );
  assert.equal(new Set(lines.map(([first]) => first)).size, 3);
  await page.locator("#best-lines li").nth(1).locator("button").nth(1).click();
  await page.locator("#moves li:nth-child(4)[aria-current]").waitFor();
  assert.deepEqual((await moves(page)).slice(0, 2 + lines[1].length), [...GAME.slice(0, 2), ...lines[1]]);
  await assertGameIsKept(page);
});

test("an export has the whole game, and is pasted back under any other", async (t) => {
  const page = await studyGame(t);
  const text = await download(page, "Move list");
  await page.click("#study-setup");
  await answer(page, { game: "star3" });
  await untilPlies(page, 0);
  await page.fill("#pasted", text);
  await page.click("#read-moves");
  await untilPlies(page, 4);
  assert.deepEqual(await moves(page), GAME);
});

test("one click reviews a finished game, and a better move can be tried", async (t) => {
  const page = await (await new Lab(t).start("--game", "halma8")).visit();
  for (const [index, move] of ["d1-e2", "e2-e1", "e1-d1"].entries()) {
    await play(page, move);
    await untilPlies(page, 2 * index + 2);
  }
  await page.click("#resign-game");
  await untilText(page, "#status", "Blue o resigned. medium wins!");
  await page.click("#review-game");
  await page.locator("#lead-chart .seat-o circle").first().waitFor();
  const mistake = page.locator("#mistakes li").filter({ hasText: "e2–e1" });
  assert.match(await mistake.textContent(), /^2\. e2–e1 cost \d/);
  assert.match(await page.textContent("#review-panel .story"), /^You /);
  await mistake.locator("button").first().click();
  await page.locator("#board .route.mistake + .route.hint").waitFor({ state: "attached" });
  const better = await mistake.locator("button").last().textContent();
  await mistake.locator("button").last().click();
  await untilText(page, "#variations li li", `2. ${better}`);
  assert(await page.isVisible("#lead-chart"));
});

test("a lone army's record says so, and a fresh position has both seats again", async (t) => {
  const page = await (await new Lab(t).start()).visit("#study");
  await page.click("#library summary");
  await page.getByRole("button", { name: /^Halma: a transfer in/ }).click();
  await untilText(page, "#game-name", "one army alone");
  await page.click("#editor summary");
  await page.click("#reset-board");
  await untilText(page, "#seats", "Red x");
  assert.equal(await page.textContent("#game-name"), "Halma");
});

test("what release 0.1.0 kept in the browser opens whole", async (t) => {
  const page = await (await new Lab(t).start()).visit("#online");
  await page.evaluate((moves) => {
    const line = { game: "halma", rules: "--long", solo: false, start: null, moves };
    const game = { line, seats: [null, "hard"], seed: 7 };
    const kept = { game, study: { line, ply: 1, names: ["north", "south"], title: "Kept" }, name: "north" };
    for (const [key, value] of Object.entries(kept)) localStorage[`halma-board/1/${key}`] = JSON.stringify(value);
  }, GAME.join(" "));
  await page.reload();
  await page.click("#open-table");
  assert.equal(await page.inputValue("#setup-name"), "north");
  await page.click("#setup-cancel");
  await page.click("#to-play");
  await untilText(page, "#seats", "hard");
  assert.deepEqual(await moves(page), GAME);
  await page.click("#to-study");
  await untilText(page, "#status", "south to move");
  await play(page, "n15-l13");
  await untilText(page, "#variations li li", "1. n15–l13");
  await assertGameIsKept(page, "Kept");
  assert.equal(await page.textContent("#exhibit-title"), "Kept");
});
