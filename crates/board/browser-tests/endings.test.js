import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, answer, assertInSight, moves, openTable, play, untilPlies, untilText } from "./support.js";

test("one resigns, the study opens only then, and the rematch swaps the seats", async (t) => {
  const [host, guest] = await openTable(await new Lab(t).start("--game", "halma8"));
  await play(host, "b2-d2");
  await untilPlies(guest, 1);
  for (const help of ["#study-table", "#review-table", "#hint", "#ask-master"])
    assert(await guest.isHidden(help), help);
  await guest.click("#resign");
  await untilText(host, "#status", "south resigned. north wins!");
  assert(await host.isVisible("#study-table"));
  await host.click("#rematch");
  await untilText(guest, "#offer", "north proposes a rematch");
  await assertInSight(guest, "#accept");
  await host.click("#to-online");
  await untilText(guest, "#incident", "north left the table, so the offer of a rematch lapsed.");
  await host.getByRole("link", { name: "south resigned. north wins!" }).click();
  await host.click("#rematch");
  await guest.click("#accept");
  await untilText(guest, "#seats .seat-o", "south you");
  await untilText(host, "#seats .seat-x", "north you");
  await play(guest, "b2-d2");
  await untilText(host, "#status", "Your move");
});

test("a move is taken back and a draw made only by consent, and a restart keeps both", async (t) => {
  const lab = await new Lab(t).start();
  const [host, guest] = await openTable(lab);
  await play(host, "b2-d4");
  await play(guest, "o15-m13");
  await untilPlies(host, 2);
  await guest.click("#take-back");
  await host.click("#decline");
  await untilText(guest, "#incident", "north declined the offer to take back a move.");
  assert.equal((await moves(guest)).length, 2);
  await guest.click("#take-back");
  await host.click("#accept");
  await untilPlies(guest, 1);
  await host.click("#offer-draw");
  await untilText(host, "#offer", "You propose a draw");
  await guest.click("#accept");
  await untilText(host, "#status", "agreed on a draw");
  await lab.kill();
  await lab.start();
  await guest.reload();
  await untilText(guest, "#status", "agreed on a draw");
  assert.deepEqual(await moves(guest), ["b2-d4"]);
});

for (const [button, outcome] of [
  ["#claim", "south left the game. north wins!"],
  ["#hand-over", "Your move"],
]) {
  test(`after an absence, ${button} lets the game end`, async (t) => {
    const [host, guest] = await openTable(await new Lab(t).start("--absence", "2"));
    await play(host, "b2-d4");
    await untilPlies(guest, 1);
    await guest.close();
    await untilText(host, "#absent", "2 seconds");
    await host.click(button);
    await untilText(host, "#status", outcome);
  });
}

test("the host frees a seat before the start, and a player moves to another device", async (t) => {
  const lab = await new Lab(t).start();
  const [host, guest] = await openTable(lab);
  assert.equal(await guest.locator("#guests button").count(), 0);
  await host.getByRole("button", { name: "Free the seat of south" }).click();
  await untilText(guest, "#presence", "Give a name");
  await guest.click("#sit button");
  await untilText(host, "#status", "Your move");
  await host.click("#other-device");
  const tablet = await lab.visit("#online");
  await tablet.fill("#join-code", await host.inputValue("#link"));
  await tablet.click("#join button");
  await tablet.waitForURL(host.url());
  await play(tablet, "b2-d4");
  await untilPlies(host, 1);
  assert.equal(await host.locator("#guests button").count(), 0);
});

test("with three seats, one who resigns leaves the seat to a computer", async (t) => {
  const lab = await new Lab(t).start("--game", "star3");
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: "north", seats: { y: "easy" } });
  await untilText(host, "#status", "Waiting");
  const guest = await lab.visit(host.url());
  await guest.fill("#sit-name", "south");
  await guest.click("#sit button");
  await host.click("#resign");
  await untilText(guest, "#seats .seat-o", "medium computer");
  await untilText(guest, "#incident", "north resigned, and a computer took the seat.");
  await untilText(guest, "#status", "Your move");
});

test("a guest cannot claim on sitting down, and a rematch does not wait for one who has gone", async (t) => {
  const lab = await new Lab(t).start("--absence", "3");
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: "north" });
  await untilText(host, "#status", "Waiting");
  const address = host.url();
  await host.close();
  const guest = await lab.visit(address);
  await guest.fill("#sit-name", "\u3164");
  await guest.click("#sit button");
  await untilText(guest, "#toast", "that can be seen");
  await guest.waitForTimeout(3000);
  await guest.fill("#sit-name", "south");
  await guest.click("#sit button");
  await untilText(guest, "#absent", "north is away. After 3 seconds");
  await guest.click("#claim");
  await guest.click("#rematch");
  await untilText(guest, "#status", "Waiting for 1 more player");
});
