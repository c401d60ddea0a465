import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Lab, PHONE, assertInSight, cell, cellsWhere, moves, play, untilPlies, untilText } from "./support.js";

const LADDER = "o7/1x6/8/3x4/8/5x2/8/8 o";
const HALMA =
  "o2o12/1o1o12/2oo1o10/o1o1o11/1o1o1o1o8/4o1o9/3o1x1o1x6/6x1o1x5/5x1o1x6/8x1x1x3/9x1x4/10x1x1x1/11x4/12x1x1/13x2/14x1 o";
const STAR = "1/x1/1x1/x1x1/5x1o5/4x1x1o3/4o1o4/3x1o1x2/3o1x3/4o1o3/5o5/6o5/13/4/3/2/1 x";

const untilPosition = (page, text) =>
  page.waitForFunction((text) => document.querySelector("#position-text").value === text, text);

for (const [position, ...options] of [
  [HALMA, "--game", "halma"],
  [HALMA, "--game", "halma", "--long", "--home-first"],
  [STAR, "--game", "star2"],
  [STAR, "--game", "star2", "--long"],
]) {
  test(`the lit cells equal halma-reach with ${options.join(" ")}`, async (t) => {
    const lab = await new Lab(t).start("--position", position, ...options);
    const page = await lab.visit();
    const { pieces } = lab.json("halma-reach", "--position", position, ...options);
    assert(pieces.some(({ destinations }) => destinations.some(({ jumps }) => jumps > 1)));
    for (const { from, destinations } of pieces) {
      await cell(page, from).click();
      const lit = await page.$$eval("[data-lit]", (cells) =>
        cells.map(
          (cell) => `${cell.dataset.cell} ${cell.dataset.lit} ${cell.querySelector(".jump-count").textContent}`,
        ),
      );
      const expected = destinations.map(({ to, jumps }) => (jumps ? `${to} jump ${jumps}` : `${to} step `));
      assert.deepEqual(lit, expected, from);
    }
  });
}

test("a position is edited, measured, played and exported for the other tools", async (t) => {
  const lab = await new Lab(t).start("--game", "halma8");
  const page = await lab.visit("#study");
  await page.click("#editor summary");
  await untilText(page, "#status", "Editing");
  await page.click("#clear-board");
  await cell(page, "a1").click();
  await page.getByRole("radio", { name: "Red x" }).check();
  for (const name of ["b2", "d4", "h1", "f6", "h1"]) await cell(page, name).click();
  await untilPosition(page, LADDER);
  await page.click("#editor summary");
  await page.click("#show-reach");
  await untilText(page, "#insight", "Longest chain: 3 jumps, a1-c3-e5-g7.");
  await page.click("#ask-master");
  await untilText(page, "#best-lines", "a1–");

  await play(page, "a1-g7");
  await untilPlies(page, 1);
  assert.deepEqual(await moves(page), ["a1-c3-e5-g7"]);
  assert.equal((await page.getAttribute(".route.last .casing", "d")).match(/Q/g).length, 3);
  await page.click("#export summary");
  for (const title of ["Position text", "Move list", "Diagram", "Text picture", "CSCI 561 input"]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("link", { name: title }).click(),
    ]);
    await download.saveAs(path.join(lab.folder, download.suggestedFilename()));
  }
  for (const file of ["position.txt", "picture.txt", "input.txt"]) {
    const { pieces } = lab.json("halma-reach", file, "--game", "halma8", "--from", "g7");
    assert.deepEqual(pieces[0].longest_chain.path, ["g7", "e5", "c3", "a1"], file);
  }
  assert.equal(lab.json("halma-verify", "replay", "moves.txt", "--game", "halma8", "--position", LADDER).plies, 1);
  assert.match(readFileSync(path.join(lab.folder, "diagram.svg"), "utf8"), /a1-c3-e5-g7/);
});

test("a pasted position shows its blocked goal, and a seat without a move can pass", async (t) => {
  const page = await (await new Lab(t).start("--game", "halma8")).visit("#study");
  const paste = async (position) => {
    await page.fill("#pasted", `A title\r\n\r\n${position.toUpperCase()}  \r\n`);
    await page.click("#read-position");
    await untilPosition(page, position);
  };
  await page.click("#paste summary");
  await paste("8/8/8/8/7o/6oo/5ooo/4ooox o");
  await untilText(page, "#blocked", "The goal of Blue o is blocked");
  assert.deepEqual(await cellsWhere(page, ".blocker"), ["h8"]);
  await paste("8/8/8/8/8/5o1o/6oo/5oox x");
  await page.click("#pass");
  await untilPlies(page, 1);
  assert.deepEqual(await moves(page), ["pass"]);
});

test("a run's game and a record are stepped through", async (t) => {
  const lab = new Lab(t);
  lab.run("halma-tournament", "run", "--game=star3", "--player=easy", "--player=hard", "--games=3", "--out=run");
  const stored = readFileSync(path.join(lab.folder, "run", "games.csv"), "utf8")
    .split("\n")[3]
    .split(",");
  const [winner, plies] = [stored[3], Number(stored[5])];
  const page = await (await lab.start("run")).visit("#study");
  await page.click("#library summary");
  await page.getByRole("button", { name: "Game 2:" }).click();
  await untilPlies(page, plies);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await page.locator("#moves li:nth-child(2)[aria-current]").waitFor();
  await page.click("#last");
  await untilText(page, "#status", "wins!");
  assert.deepEqual(await cellsWhere(page, ".won"), await cellsWhere(page, `[data-piece="${winner}"]`));

  await page.selectOption("#shelf", { label: "Shortest transfers and games" });
  await page.getByRole("button", { name: /^Halma: a transfer in/ }).click();
  await untilText(page, "#status", "Blue o to move");
  await page.keyboard.press("End");
  await untilText(page, "#status", "Blue o wins!");
});

test("every press turns the star, and its reach stays lit", async (t) => {
  const page = await (await new Lab(t).start("--game", "star2")).visit("#study");
  await page.click("#show-reach");
  await untilText(page, "#insight", "Longest chain");
  const [lit, before] = [await cellsWhere(page, "[data-lit]"), await cell(page, "A5").boundingBox()];
  await page.click("#turn-board");
  assert((await cell(page, "A5").boundingBox()).y > before.y + 100);
  assert.deepEqual(await cellsWhere(page, "[data-lit]"), lit);
});

test("on a phone, a lone army's record opens in sight of its controls, and has no rival to trail", async (t) => {
  const page = await (await new Lab(t).start()).visit("#study", PHONE);
  await page.tap("#library summary");
  await page.getByRole("button", { name: /^Halma: a transfer in/ }).tap();
  await untilText(page, "#exhibit-title", "a transfer");
  for (const part of ["#board", "#forward", "#ask-master"]) await assertInSight(page, part);
  await page.tap("#ask-master");
  await untilText(page, "#insight", "Blue o needs about");
});
