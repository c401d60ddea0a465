import assert from "node:assert/strict";
import { test } from "node:test";
import {
  Lab,
  PHONE,
  TAP,
  answer,
  assertInSight,
  cellsWhere,
  chat,
  moves,
  openTable,
  play,
  say,
  untilPlies,
  untilText,
} from "./support.js";

test("two browsers play and chat through a code, and a reload and a restart lose nothing", async (t) => {
  const lab = await new Lab(t).start();
  const [host, guest] = await openTable(lab, ["north", "south"]);
  assert.deepEqual(await cellsWhere(guest, ".active"), []);
  await play(host, "b2-d4");
  await play(guest, "o15-m13", TAP);
  await say(guest, "good luck");
  await untilText(host, "#chat", "good luck");

  await host.reload();
  await play(host, "a4-a6");
  await untilPlies(guest, 3);

  await lab.kill();
  await untilText(guest, "#status", "Trying again");
  await lab.start();
  await play(guest, "p13-p11", TAP);
  await untilPlies(host, 4);
  await say(host, "still here");

  const watcher = await lab.visit(host.url());
  await untilText(watcher, "#presence", "You are watching");
  for (const page of [host, guest, watcher]) {
    await untilText(page, "#chat", "still here");
    assert.deepEqual(await moves(page), ["b2-d4", "o15-m13", "a4-a6", "p13-p11"]);
    assert.deepEqual(await chat(page), ["south: good luck", "north: still here"]);
  }
  assert.deepEqual(await cellsWhere(watcher, ".active"), []);
});

test("markup in names and chat is shown as text", async (t) => {
  const [name, line] = ["<i>o</i>&amp;", `<img src=x onerror="document.title='run'"><script>1</script>`];
  const [host, guest] = await openTable(await new Lab(t).start(), [name, "south"]);
  await say(host, line);
  await untilText(guest, "#chat", "onerror");
  assert.deepEqual(await chat(guest), [`${name}: ${line}`]);
  assert.equal(await guest.textContent("#status"), `${name} to move`);
  assert.equal(await guest.locator("main :is(i, img, script)").count(), 0);
});

test("a wrong code says so, and leads back to the lobby", async (t) => {
  const page = await (await new Lab(t).start()).visit("#table/NOSUCH%");
  await untilText(page, "#toast", "No table has that code");
  assert.equal(new URL(page.url()).hash, "#online");
});

test("a seat outlives a lost reply, and a second tab shares it", async (t) => {
  const lab = await new Lab(t).start("--game", "star3");
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: "north" });
  await untilText(host, "#status", "Waiting for 2 more players");
  const guest = await lab.visit("#online");
  await guest.routeWebSocket(/socket/, (socket) =>
    socket.connectToServer().onMessage((text) => (text.includes('"seated"') ? socket.close() : socket.send(text))),
  );
  await guest.reload();
  await untilText(guest, "#status", "Open a table");
  await guest.fill("#join-code", `Join me at ${host.url()}/.`);
  await guest.click("#join button");
  const tab = await guest.context().newPage();
  await tab.goto(host.url());
  for (const page of [guest, tab]) await page.fill("#sit-name", "south");
  for (const page of [guest, tab]) {
    await page.click("#sit button");
    await untilText(page, "#seats .seat-x", "south you");
  }
  await untilText(host, "#status", "Waiting for 1 more player");
});

test("the chat field is free at once, and what cannot be sent stays typed", async (t) => {
  const [, guest] = await openTable(await new Lab(t).start(), ["north", "south"]);
  await say(guest, "a\ttab");
  assert.equal(await guest.inputValue("#say-text"), "");
  await untilText(guest, "#chat", "a tab");
  await say(guest, "  ");
  await untilText(guest, "#toast", "1 to 500 characters");
  assert.equal(await guest.inputValue("#say-text"), "  ");
  await guest.fill("#move-text", "o15-m13");
  await guest.keyboard.press("Enter");
  await untilText(guest, "#toast", "You cannot move just now");
  assert.equal(await guest.inputValue("#move-text"), "o15-m13");
});

test("a line that is too long is neither cut nor lost", async (t) => {
  const [host] = await openTable(await new Lab(t).start());
  await host.focus("#say-text");
  await host.keyboard.insertText("a".repeat(600));
  await host.click("#say button");
  await untilText(host, "#toast", "600 characters, and the limit is 500");
  assert.equal((await host.inputValue("#say-text")).length, 600);
});

test("a double click opens one table, and the list tells of all that are open", async (t) => {
  const lab = await new Lab(t).start("--game", "halma8");
  const [host] = await openTable(lab);
  await host.evaluate(async () => {
    const tokens = { ...JSON.parse(localStorage["halma-board/1/tokens"]), EXPIRD: "0".repeat(32) };
    const body = JSON.stringify({ line: { game: "star2" }, seats: [null, null], name: "north" });
    for (let table = 0; table < 9; table++) {
      const reply = await fetch("api/1/tables", {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body,
      });
      const { code, token } = await reply.json();
      tokens[code] = token;
    }
    localStorage["halma-board/1/tokens"] = JSON.stringify(tokens);
  });
  await host.click("#to-online");
  await host.click("#open-table");
  await host.locator("#sitter-x").waitFor();
  await host.$eval("#setup-done", (button) => [button.click(), button.click()]);
  await untilText(host, "#status", "Waiting for 1 more player");
  await host.click("#to-online");
  await untilText(host, "#table-list li:first-child", "north v south: Your moveHalma, 8 by 8");
  assert.equal(await host.locator("#table-list li").count(), 11);
  assert.doesNotMatch(await host.textContent("#table-list"), /EXPIRD/);
});

test("on a phone, the form for joining, the chat and an absence are in sight", async (t) => {
  const lab = await new Lab(t).start();
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: "W".repeat(32) });
  await untilText(host, "#status", "Waiting");
  const guest = await lab.visit("#online", PHONE);
  await assertInSight(guest, "#join");
  await guest.goto(host.url());
  await guest.fill("#sit-name", "south");
  await assertInSight(guest, "#sit");
  await guest.click("#sit button");
  await guest.locator("#say").waitFor();
  for (const part of ["#board", "#chat", "#say"]) await assertInSight(guest, part);
  await host.close();
  await untilText(guest, "#seats .seat-o .note", "away");
  await guest.locator("#seats").scrollIntoViewIfNeeded();
  await assertInSight(guest, "#seats .seat-o .note");
});
