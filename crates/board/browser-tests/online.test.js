import assert from "node:assert/strict";
import { test } from "node:test";
import { Lab, PHONE, answer, cellsWhere, moves, play, untilPlies, untilText } from "./support.js";

async function openTable(lab, names) {
  const host = await lab.visit("#online");
  await host.click("#open-table");
  await answer(host, { name: names[0] });
  await untilText(host, "#status", "Waiting for 1 more player");
  const guest = await lab.visit("#online", PHONE);
  await guest.fill("#join-code", ` ${(await host.textContent("#table-code")).toLowerCase()}`);
  await guest.tap("#join button");
  await guest.fill("#sit-name", names[1]);
  await guest.tap("#sit button");
  await untilText(host, "#status", "Your move");
  return [host, guest];
}

async function say(page, text) {
  await page.fill("#say-text", text);
  await page.click("#say button");
}

const chat = (page) => page.locator("#chat p").allTextContents();

test("two browsers play and chat through a code, and a reload and a restart lose nothing", async (t) => {
  const lab = await new Lab(t).start();
  const [host, guest] = await openTable(lab, ["north", "south"]);
  assert.deepEqual(await cellsWhere(guest, ".active"), []);
  await play(host, "b2-d4");
  await play(guest, "o15-m13", "tap");
  await say(guest, "good luck");
  await untilText(host, "#chat", "good luck");

  await host.reload();
  await play(host, "a4-a6");
  await untilPlies(guest, 3);

  await lab.kill();
  await untilText(guest, "#status", "Trying again");
  await lab.start();
  await play(guest, "p13-p11", "tap");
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
