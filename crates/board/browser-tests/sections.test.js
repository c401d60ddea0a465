import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, cellsWhere, hold, play, untilPlies, untilText } from "./support.js";

test("a late reply to the study leaves the next section alone", async (t) => {
  const page = await (await new Lab(t).start()).visit("#study");
  const release = await hold(page, "view");
  await play(page, "b2-d4");
  await page.click("#to-online");
  await untilText(page, "#status", "Open a table");
  const asked = [];
  page.on("request", (request) => request.url().endsWith("/view") && asked.push(request.postDataJSON().moves));
  await release();
  await page.click("#to-play");
  await untilText(page, "#seats", "medium");
  assert.deepEqual(asked, [""]);
});

test("the browser's Back closes a section's dialog", async (t) => {
  const page = await (await new Lab(t).start()).visit("#study");
  await page.click("#to-play");
  await page.click("#new-game");
  await page.goBack();
  await page.locator("#setup").waitFor({ state: "hidden" });
});

test("a new server's game and position show, unless a game has been played", async (t) => {
  const lab = await new Lab(t).start();
  const page = await lab.visit();
  const restart = async (...words) => {
    await lab.kill();
    await lab.start(...words);
    await page.reload();
  };
  await page.click("#to-study");
  await untilText(page, "#seats", "Red x");
  await restart("--game", "halma8");
  await untilText(page, "#game-name", "8 by 8");
  await page.click("#to-play");
  await untilText(page, "#seats", "medium");
  await untilText(page, "#game-name", "8 by 8");
  await play(page, "b2-d2");
  await untilPlies(page, 2);
  await page.click("#study-game");
  await untilText(page, "#seats", "Blue o");
  await restart("--game", "grid:4:8:1", "--position", "4/1o2/4/3x o");
  await untilText(page, "#game-name", "A grid of 4 by 4");
  assert.deepEqual(await cellsWhere(page, '[data-piece="o"]'), ["b2"]);
  await page.click("#to-play");
  await untilPlies(page, 2);
});
