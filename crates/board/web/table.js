// Online: sitting at a table, or watching it.

import * as api from "./api.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { find, onSubmit, toast } from "./dom.js";
import { keep, recall } from "./storage.js";
import { claimToken, tokenOf } from "./tokens.js";
import { counted } from "./wording.js";

export class OnlineTable {
  #app;
  #chat;
  #code = "";
  /** @type {number | null} */
  #seat = null;
  /** @type {import("./connection.js").Table | null} */
  #table = null;
  /** @type {Connection | null} */
  #connection = null;

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#chat = new Chat(app.catalogue.limits.chat, (text) => this.#connection?.send({ type: "chat", text }));
    const name = find("input", "sit-name");
    name.maxLength = app.catalogue.limits.name;
    onSubmit(find("form", "sit"), () => {
      keep("name", name.value);
      this.#connection?.send({ type: "sit", name: name.value, token: claimToken(this.#code) });
    });
    find("button", "copy-link").onclick = async () => {
      // Browsers offer the clipboard only on loopback and over TLS.
      if (!navigator.clipboard) return prompt("The link to this table:", location.href);
      await navigator.clipboard.writeText(location.href);
      return toast("The link is copied. Send it to a friend.");
    };
    find("button", "study-table").onclick = () => this.#table && app.study(this.#table.view.line, this.#names());
  }

  /** @param {string} code */
  enter(code) {
    this.#code = code;
    this.#table = null;
    this.#chat.reset();
    find("span", "table-code").textContent = code;
    find("form", "sit").hidden = true;
    find("input", "sit-name").value = recall("name") ?? "";
    find("p", "presence").textContent = "Connecting…";
    const hello = () => ({ code, token: tokenOf(code) });
    this.#connection = new Connection(hello, (news) => this.#hear(news));
  }

  leave() {
    this.#connection?.close();
  }

  /** @param {import("./connection.js").News} news */
  #hear(news) {
    switch (news.type) {
      case "welcome":
        // The token is kept under the code as the server spells it.
        if (news.code !== this.#code) return location.replace(`#table/${news.code}`);
        this.#seat = news.seat;
        return this.#chat.clear();
      case "seated":
        this.#seat = news.seat;
        return;
      case "table":
        this.#table = news;
        return this.#show(news, true);
      case "chat":
        return this.#chat.add(news.lines, this.#names(), this.#seat);
      case "refused":
        this.#chat.restore();
        return toast(news.error);
      case "closed":
        toast(news.error);
        return location.replace("#online");
      case "dropped":
        this.#chat.restore();
        return this.#table && this.#show(this.#table, false);
    }
  }

  #names() {
    return this.#table?.seats.map((seat) => seat.name) ?? [];
  }

  /**
   * @param {import("./connection.js").Table} table
   * @param {boolean} isLive
   */
  #show({ seats, watchers, delay, view }, isLive) {
    const open = seats.filter(({ kind }) => kind === "open").length;
    const isMyTurn = isLive && !open && !view.ending && view.mover === this.#seat;
    find("form", "sit").hidden = this.#seat !== null || !open;
    const invitation = this.#seat === null ? "Give a name to join the game." : "Send the link or the code to a friend.";
    const role = open ? invitation : this.#seat === null ? "You are watching." : "";
    const others = watchers - Number(this.#seat === null);
    find("p", "presence").textContent = `${role} ${others ? `Also here: ${counted(others, "watcher")}.` : ""}`.trim();
    this.#chat.allow(this.#seat !== null);
    document.title = isMyTurn ? "Your move – Halma Lab" : "Halma Lab";

    /** @type {(seat: import("./connection.js").TableSeat, index: number) => string} */
    const note = ({ kind, present }, index) => {
      if (kind !== "person") return kind;
      return index === this.#seat ? "you" : present ? "" : "away";
    };
    const waiting = open ? `Waiting for ${counted(open, "more player")}` : (delay ?? undefined);
    const ply = api.movesOf(view.line).length;
    return this.#app.stage.show({
      view,
      sitters: seats.map((seat, index) => ({ name: seat.name, note: note(seat, index) })),
      facing: this.#seat ?? 0,
      status: isLive ? (isMyTurn ? "Your move" : waiting) : "The connection dropped. Trying again…",
      onMove: isMyTurn ? (move) => this.#connection?.send({ type: "move", ply, move }) : undefined,
    });
  }
}
