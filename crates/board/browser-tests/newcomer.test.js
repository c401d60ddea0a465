import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, PHONE, answer, assertInSight, cell, hold, moves, play, untilPlies, untilText } from "./support.js";

async function middle(page, name) {
  const { x, y, width, height } = await cell(page, name).locator(".ground").boundingBox();
  return [x + width / 2, y + height / 2];
}

test("the rules are shown in pictures and plain words, with a guide and a hint", async (t) => {
  const lab = await new Lab(t).start("--long", "--home-limit", "40");
  const page = await lab.visit();
  await untilText(page, "#game-name", "Halma · long jumps · moves to clear home: 40");
  await page.click("#show-help");
  assert.equal(await page.locator("#lessons svg").filter({ visible: true }).count(), 5);
  assert.match(await page.textContent("#rules-in-force"), /^Long jumps, .*clear home: 40\.$/);
  for (const link of await page.$$eval("#help a", (links) => links.map(({ href }) => href))) {
    assert.match(await (await fetch(link)).text(), /<h1.*(Halma|Chinese Checkers)/);
  }
  await page.keyboard.press("Escape");
  await page.click("#hint");
  await untilText(page, "#status", "Hint");
  assert.equal(await page.locator(".route.hint").count(), 1);
  assert.match(await page.textContent("#hint-reason"), /\w+ \w+.*\.$/);
  await play(page, (await page.textContent("#status")).replace("Hint: ", "").replace("–", "-"));
  await untilPlies(page, 2);
  assert.equal(await page.locator(".route.hint").count(), 0);
});

test("no refusal names a flag", async (t) => {
  const page = await (await new Lab(t).start()).visit("#study");
  await page.click("#paste summary");
  await page.fill("#pasted", "oo..\n....\n....\n...x");
  await page.click("#read-position");
  await untilText(page, "#toast", "choose another game");
  await page.click("#study-setup");
  await page.selectOption("#setup-game", "star3");
  await page.click("#rule-options summary");
  await page.check('[data-flag="--equal-turns"]');
  await page.click("#setup-done");
  await untilText(page, "#setup-error", "“equal turns” is for two seats");
});

test("a piece is dragged, and goes back if it is dropped out of its reach", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.locator('[data-cell="b2"].active').waitFor();
  for (const target of ["h8", "d4"]) {
    await page.mouse.move(...(await middle(page, "b2")));
    await page.mouse.down();
    await page.mouse.move(...(await middle(page, target)), { steps: 4 });
    await page.mouse.up();
  }
  await untilPlies(page, 2);
  assert.equal((await moves(page))[0], "b2-d4");
});

test("every computer's last move is shown, and two of one level have two names", async (t) => {
  const page = await (await new Lab(t).start("--game", "star3")).visit();
  await page.locator("[data-cell].active").first().click();
  await page.locator("[data-lit]").first().click();
  await untilPlies(page, 3);
  assert.deepEqual(await page.locator("#seats bdi").allTextContents(), [
    "Blue o",
    "medium (Red x)",
    "medium (Green y)",
  ]);
  assert.equal(await page.locator("#board .route.earlier.seat-x, #board .route.last").count(), 2);
});

test("a blocked goal can be counted as full, or the game resigned", async (t) => {
  const position = "8/8/8/8/7o/6oo/5ooo/4ooox o";
  const page = await (await new Lab(t).start("--game", "halma8", "--position", position)).visit();
  await page.click("#play-on");
  await answer(page, {});
  await page.click("#resign-blocked");
  await untilText(page, "#status", "resigned");
  await page.click("#undo");
  await page.click("#unblock");
  await untilText(page, "#status", "Blue o wins!");
});

test("each tab keeps its own game, and a closed tab's is not lost", async (t) => {
  const lab = await new Lab(t).start();
  const first = await lab.visit();
  await play(first, "b2-d4");
  await untilPlies(first, 2);
  const second = await first.context().newPage();
  await second.goto(lab.url);
  await untilPlies(second, 2);
  await second.click("#new-game");
  await answer(second, { game: "halma8" });
  await untilText(second, "#game-name", "8 by 8");
  await play(second, "b2-d2");
  await untilPlies(second, 2);
  await first.reload();
  await untilText(first, "#moves", "b2–d4");
  await first.close();
  await second.click("#other-games summary");
  await second.click("#saved-games button");
  await untilText(second, "#moves", "b2–d4");
});

test("settings outlast a reload, and turning the board does not spoil its following", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.click("#new-game");
  await answer(page, { game: "halma8", rules: ["--long"], seats: { x: "" } });
  await page.check("#follow");
  await page.reload();
  await page.click("#new-game");
  assert.deepEqual([await page.inputValue("#setup-game"), await page.inputValue("#sitter-x")], ["halma8", ""]);
  assert(await page.isChecked('[data-flag="--long"]'));
  await page.click("#setup-cancel");
  const nearest = await middle(page, "a1");
  await page.click("#turn-board");
  await play(page, "b2-d2");
  await untilPlies(page, 1);
  assert.deepEqual((await middle(page, "h8")).map(Math.round), nearest.map(Math.round));
});

test("Up visits every row of the star", async (t) => {
  const page = await (await new Lab(t).start("--game", "star2")).visit();
  await page.locator('[data-cell][tabindex="0"]').focus();
  const rows = new Set();
  for (let press = 0; press < 17; press++) {
    rows.add(await page.evaluate(() => document.activeElement.dataset.cell[0]));
    await page.keyboard.press("ArrowUp");
  }
  assert.equal(rows.size, 17);
});

for (const viewport of [
  { width: 320, height: 568 },
  { width: 568, height: 320 },
  { width: 844, height: 390 },
]) {
  test(`the page fits ${viewport.width} by ${viewport.height}, and the board zooms`, async (t) => {
    const page = await (await new Lab(t).start()).visit("", { ...PHONE, viewport });
    for (const section of ["online", "study", "play"]) {
      await page.click(`#to-${section}`);
      await page.locator(`[data-section="${section}"] [data-cell]`).first().waitFor();
      assert(await page.evaluate((width) => document.documentElement.scrollWidth <= width, viewport.width), section);
    }
    for (const part of ["#board", "#status", "nav"]) await assertInSight(page, part);
    await page.click("#new-game");
    await page.selectOption("#sitter-x", "beginner");
    await untilText(page, "#setup-seats", "Goes for the longest jump");
    assert((await page.locator("#setup-game").boundingBox()).width > 250);
    await answer(page, {});
    await page.check("#zoom");
    assert((await cell(page, "b2").boundingBox()).width > 32);
    await assertInSight(page, '[data-cell="b2"]');
    await play(page, "b2-d4");
    await untilPlies(page, 2);
    await assertInSight(page, `[data-cell="${(await moves(page))[1].split("-").at(-1)}"]`);
  });
}

test("a slipped tap plays nothing, buttons keep their places, and a double tap undoes one move", async (t) => {
  const page = await (await new Lab(t).start()).visit("", PHONE);
  await page.locator('[data-cell="e1"].active').waitFor();
  const [x, y] = await middle(page, "e1");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 13, { steps: 3 });
  await page.mouse.up();
  const place = () => page.$eval("#resign-game", (button) => [button.offsetLeft, button.offsetTop]);
  const before = await place();
  for (const [turn, move] of ["b2-d4", "d1-f3"].entries()) {
    await play(page, move);
    await untilText(page, "#status", "thinking");
    assert.deepEqual(await place(), before);
    await untilPlies(page, 2 * turn + 2);
  }
  await page.dblclick("#undo", { delay: 60 });
  await page.locator("#undo:not([aria-disabled])").waitFor();
  assert.deepEqual((await moves(page)).toSpliced(1), ["b2-d4"]);
  await page.click("#resign-game");
  await untilText(page, "#status", "resigned");
  await assertInSight(page, "#status");
});

test("a wrong typed move stays, is refused in colours, and its error goes with it", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.fill("#move-text", "o15-m13");
  await page.keyboard.press("Enter");
  await untilText(page, "#toast", "Blue o is to move");
  assert.equal(await page.inputValue("#move-text"), "o15-m13");
  const release = await hold(page, "view");
  await play(page, "b2-d4");
  await page.locator("#waiting").waitFor();
  await release();
  await untilPlies(page, 2);
  assert.deepEqual([await page.isHidden("#toast"), await page.isHidden("#waiting")], [true, true]);
});
