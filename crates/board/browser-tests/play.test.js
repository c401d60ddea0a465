import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Lab, PHONE, TAP, answer, cell, cellsWhere, moves, play, untilPlies, untilText } from "./support.js";

test("a game against the computer is played to its end", async (t) => {
  const lab = await new Lab(t).start("--game", "halma8");
  const page = await lab.visit();
  const line = { game: "halma8" };
  while (!(await page.locator("#status.over").count())) {
    const body = { line: { ...line, moves: (await moves(page)).join(" ") }, player: "hard" };
    const advice = await (await page.request.post(`${lab.url}api/1/think`, { data: body })).json();
    const played = advice.line.moves.split(" ");
    await play(page, played.at(-1));
    await untilPlies(page, played.length + (advice.ending ? 0 : 1));
  }
  writeFileSync(path.join(lab.folder, "moves.txt"), (await moves(page)).join("\n"));
  const { winner } = lab.json("halma-verify", "replay", "moves.txt", "--game", "halma8");
  assert.equal(await page.textContent("#status"), { o: "Blue o wins!", x: "medium wins!" }[winner]);
  assert.deepEqual(await cellsWhere(page, ".won"), await cellsWhere(page, `[data-piece="${winner}"]`));
  assert.deepEqual(await cellsWhere(page, ".active"), []);
});

test("undo takes back the computer's reply too, and a reload keeps the game", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await play(page, "b2-d4");
  await untilPlies(page, 2);
  await play(page, "d1-f3");
  await untilPlies(page, 4);
  const played = await moves(page);
  await page.reload();
  await untilPlies(page, 4);
  await page.click("#undo");
  await untilPlies(page, 2);
  assert.deepEqual(await moves(page), played.slice(0, 2));
  const reply = played[1].split("-");
  assert.deepEqual(await cellsWhere(page, ".moved"), [reply[0], reply.at(-1)].sort());
});

test("people and computers share the star by touch, each with their own camp nearest", async (t) => {
  const page = await (await new Lab(t).start()).visit("", PHONE);
  await page[TAP]("#new-game");
  const seats = { b: "easy", u: "hard", t: "master", y: "", x: "easy" };
  await answer(page, { game: "star6", rules: ["--long"], seats });
  await page.check("#follow");
  await play(page, "N10-M9", TAP);
  await untilPlies(page, 2);
  await untilText(page, "#status", "Green y to move");
  const lowest = await page.$$eval("[data-cell]", (cells) => {
    const height = (cell) => cell.getBoundingClientRect().y;
    return cells.sort((a, b) => height(b) - height(a))[0].dataset.cell;
  });
  assert.equal(lowest, "E1");
  assert.equal(await page.textContent("#game-name"), "Chinese Checkers, 6 seats · long jumps");
  assert(await page.evaluate(() => document.documentElement.scrollWidth <= document.documentElement.clientWidth));
});

test("the keyboard alone plays, by the board or by typing", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.click("#new-game");
  await answer(page, { game: "halma8", seats: { x: "" } });
  await untilText(page, "#game-name", "8 by 8");
  await cell(page, "a1").focus();
  // With o's camp at the bottom left, the rows run to the right and the columns upward.
  for (const key of ["ArrowRight", "ArrowUp", "Enter", "ArrowUp", "ArrowUp", "Enter"]) await page.keyboard.press(key);
  await untilPlies(page, 1);
  for (const key of ["n", "Enter", "n", "Enter"]) await page.keyboard.press(key);
  await untilPlies(page, 2);
  await page.fill("#move-text", "A1 H8");
  await page.keyboard.press("Enter");
  await untilText(page, "#toast", "no step or chain of jumps leads from a1 to h8");
  await page.fill("#move-text", "A4 A5");
  await page.keyboard.press("Enter");
  await untilPlies(page, 3);
  assert.deepEqual((await moves(page)).toSpliced(1, 1), ["b2-d2", "a4-a5"]);
});

test("computers alone play until they are paused", async (t) => {
  const page = await (await new Lab(t).start()).visit();
  await page.click("#new-game");
  await answer(page, { seats: { o: "easy" } });
  await page.locator("#moves li").nth(2).waitFor();
  await page.click("#pause");
  await untilText(page, "#status", "Paused");
  const count = (await moves(page)).length;
  await page.click("#undo");
  await untilPlies(page, count - 1);
  assert.equal(await page.textContent("#status"), "Paused");
});

test("with six seats, undo goes back to the last person's move", async (t) => {
  const page = await (await new Lab(t).start("--game", "star6")).visit();
  await page.click("#new-game");
  await answer(page, { seats: { o: "easy", x: "", y: "easy", t: "easy", u: "", b: "easy" } });
  for (const plies of [1, 4, 7]) {
    await untilPlies(page, plies);
    if (plies === 7) break;
    await page.locator("[data-cell].active").first().click();
    await page.locator("[data-lit]").first().click();
  }
  for (const plies of [4, 1]) {
    await page.click("#undo");
    await untilPlies(page, plies);
  }
  assert(await page.isDisabled("#undo"));
});
