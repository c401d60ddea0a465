import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, answer, cell, download, moves, paste, play, playAll, untilPlies, untilText } from "./support.js";

async function twoPeople(t, game = "halma8", ...flags) {
  const page = await (await new Lab(t).start("--game", game, ...flags)).visit();
  await page.click("#new-game");
  await answer(page, { seats: { x: "", ...(game === "star3" && { y: "" }) } });
  return page;
}

const BLOCKING = "a4-b5 e8-d8 b5-c6 d8-c8 c6-d7 c8-b7 d7-e8 b7-a6 e8-d7 a6-a5 d7-d6 a5-a4";

test("counting a goal as full settles the position on the board, and keeps every move", async (t) => {
  const page = await twoPeople(t);
  await playAll(page, BLOCKING);
  const asked = page.waitForEvent("dialog");
  await page.click("#unblock");
  assert.match((await asked).message(), /ends the game, and Red x wins/);
  await page.reload();
  await untilText(page, "#status", "Red x wins!");
  assert.equal((await moves(page)).join(" "), BLOCKING);
});

test("a goal is not called blocked before the other side could leave it", async (t) => {
  const page = await twoPeople(t, "halma8", "--long");
  await playAll(page, "a2-c4 e8-d7 c2-e8");
  assert(await page.isHidden("#blocked"));
});

test("a resignation names who resigns, and needs consent", async (t) => {
  const page = await twoPeople(t);
  await playAll(page, BLOCKING);
  assert.equal(await page.textContent("#resign-blocked"), "Resign as Red x");

  const three = await twoPeople(t, "star3");
  three.removeAllListeners("dialog");
  const questions = [];
  three.on("dialog", (dialog) => (questions.push(dialog.message()) === 1 ? dialog.dismiss() : dialog.accept()));
  await three.click("#resign-game");
  assert.doesNotMatch(await three.textContent("#seats"), /computer/);
  await three.click("#resign-game");
  await untilText(three, "#seats .seat-o", "medium computer");
  assert.match(questions[0], /^Resign as Blue o\? A computer takes the seat/);
});

test("the engine's line from a game's end is a variation, and is not exported as the game", async (t) => {
  const page = await twoPeople(t);
  await playAll(page, "b2-d2 g7-e7");
  await page.click("#study-game");
  await page.click("#ask-master");
  await page.locator("#best-lines button").nth(1).click();
  await untilText(page, "#variations li li", "2. ");
  assert.match(await download(page, "Move list"), /\n1\. b2-d2 g7-e7\n$/);
  assert.match(await download(page, "This variation"), /\n2\. /);
  await page.click("#to-play");
  await untilPlies(page, 2);
});

for (const button of ["#resign-game", "#undo"]) {
  test(`${button} in a second tab leaves the first tab's game, and lists stay fresh`, async (t) => {
    const first = await twoPeople(t);
    await playAll(first, "b2-d2 g7-e7");
    const second = await first.context().newPage();
    second.on("dialog", (dialog) => dialog.accept());
    await second.goto(first.url());
    await untilPlies(second, 2);
    await second.click(button);
    await second.click("#other-games summary");
    await first.reload();
    await play(first, "a4-a5");
    await untilText(second, "#saved-games", "2 moves");
    await second.click("#saved-games button");
    await untilPlies(second, 3);
  });
}

test("pasting with the editor open keeps the position that was built, and each has its own name", async (t) => {
  const page = await (await new Lab(t).start("--game", "halma8")).visit("#study");
  await page.click("#editor summary");
  await untilText(page, "#status", "Editing");
  for (const name of ["d4", "e5"]) await cell(page, name).click();
  await page.locator('[data-cell="e5"][data-piece="o"]').waitFor();
  await paste(page, "oooo4/ooo5/oo6/o7/8/8/8/8 o", "#read-position");
  await untilText(page, "#exhibit-title", "Pasted position 1");
  await page.click("#ask-master");
  await untilText(page, "#insight", /Blue o needs about [\d.]+ moves\.$/);
  await paste(page, "b2-d2 g7-e7", "#read-moves");
  await untilText(page, "#exhibit-title", "Pasted game 1");
  await page.getByRole("button", { name: /^Set-up 1/ }).click();
  await page.locator('[data-cell="e5"][data-piece="o"]').waitFor();
});

test("a resignation and its review stay with their game, through a reload and an export", async (t) => {
  const page = await twoPeople(t);
  await playAll(page, "b2-d2 g7-e7");
  await page.click("#resign-game");
  await page.click("#review-game");
  await page.locator("#lead-chart").waitFor();
  await page.reload();
  await untilText(page, "#status", "Blue o resigned. Red x wins!");
  assert(await page.isVisible("#lead-chart"));
  const text = await download(page, "Move list");
  assert.match(text, /\[Result "o resigned, so x wins"\]/);
  await paste(page, "b2-d2 g7-g5", "#read-moves");
  await untilText(page, "#status", "Blue o to move");
  assert(await page.isHidden("#lead-chart"));
  await paste(page, text, "#read-moves");
  await untilText(page, "#status", "Blue o resigned");
});

test("what release 0.2.0 kept opens whole, and nothing is dropped however much there is", async (t) => {
  const page = await (await new Lab(t).start()).visit("#online");
  await page.evaluate(() => {
    const line = (moves) => ({
      game: "halma8",
      rules: "",
      solo: false,
      start: "oooo4/ooo5/oo6/o7/7x/6xx/5xxx/4xxxx o",
      moves,
    });
    const games = Array.from({ length: 50 }, (_, seed) => ({ line: line("b2-d2"), seats: [null, null], seed }));
    const studied = (moves, title) => ({ line: line(moves), names: ["north", null], title });
    const variations = Array.from({ length: 499 }, (_, number) => studied("b2-d2 g7-e7", `Study ${number}`));
    variations.push(studied("b2-d2 g7-g5", "Study 498"));
    const kept = {
      games,
      game: { ...games[0], seed: 50, resigned: 1 },
      variations,
      study: { ...variations[499], ply: 1 },
    };
    for (const [key, value] of Object.entries(kept)) localStorage[`halma-board/1/${key}`] = JSON.stringify(value);
  });
  await page.reload();
  await page.click("#to-play");
  await untilText(page, "#status", "Red x resigned");
  await page.click("#undo");
  await page.click("#new-game");
  await answer(page, {});
  await page.locator("#saved-games li").nth(50).waitFor({ state: "attached" });
  await page.reload();
  await page.click("#to-study");
  await untilText(page, "#variations li li", "1. g7–g5");
  assert.equal(await page.locator("#variations > li").count(), 499 + 52);
});

test("the page plays and studies with its storage blocked", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.addInitScript(() => {
    for (const area of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, area, { get: () => JSON.parse("blocked") });
    }
  });
  await page.reload();
  await untilText(page, "#toast", "storage is blocked");
  await play(page, "b2-d4");
  await untilPlies(page, 2);
  await page.click("#study-game");
  await untilText(page, "#variations", "You v medium");
});
