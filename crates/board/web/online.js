// Online: opening or finding a table, and sitting at one.

import * as api from "./api.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Newest, find, html, onSubmit, toast } from "./dom.js";
import { keep, recall } from "./storage.js";
import { counted } from "./wording.js";

/** @typedef {import("./main.js").App} App */

/** Links to this many of one's latest tables are shown. */
const RECENT = 8;

/** @type {(code: string, token: string) => void} */
const keepToken = (code, token) => keep("tokens", { ...recall("tokens"), [code]: token });

export class Lobby {
  #app;
  #newest = new Newest();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { opening, limits } = app.catalogue;
    find("span", "idle-days").textContent = String(limits.idle_days);
    find("button", "open-table").onclick = () =>
      app.setup.ask({
        title: "Open a table",
        line: { ...opening, start: null },
        sitter: () => null,
        needsName: true,
        accept: async ({ line, seats, name }) => {
          const { code, token } = await api.openTable(line, seats, name);
          keepToken(code, token);
          location.hash = `table/${code}`;
        },
      });
    // A whole link will do in place of its code.
    onSubmit(
      find("form", "join"),
      () => (location.hash = `table/${find("input", "join-code").value.split("/").at(-1)}`),
    );
  }

  async enter() {
    const codes = Object.keys(recall("tokens") ?? {}).slice(-RECENT);
    const links = codes.map((code) => html("a", { href: `#table/${code}` }, code));
    find("div", "my-tables").replaceChildren(...(links.length ? ["Your tables:", ...links] : []));
    const isNewest = this.#newest.begin();
    const view = await api.view({ ...this.#app.catalogue.opening, start: null });
    if (isNewest()) await this.#app.stage.show({ view, sitters: [], facing: 0, status: "Open a table, or join one" });
  }

  leave() {
    this.#newest.begin();
  }
}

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

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#chat = new Chat(app.catalogue.limits.chat, (text) => this.#connection?.send({ type: "chat", text }));
    const name = find("input", "sit-name");
    name.maxLength = app.catalogue.limits.name;
    onSubmit(find("form", "sit"), () => {
      keep("name", name.value);
      this.#connection?.send({ type: "sit", name: name.value });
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
    find("input", "sit-name").value = recall("name") ?? "";
    find("p", "presence").textContent = "Connecting…";
    const hello = () => ({ code, token: recall("tokens")?.[code] });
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
        return keepToken(this.#code, news.token);
      case "table":
        this.#table = news;
        return this.#show(news, true);
      case "chat":
        return this.#chat.add(news.lines, this.#names(), this.#seat);
      case "refused":
        return toast(news.error);
      case "closed":
        toast(news.error);
        return location.replace("#online");
      case "dropped":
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
    find("span", "table-code").textContent = this.#code;
    find("form", "sit").hidden = this.#seat !== null || !open;
    const role = this.#seat === null ? "You are watching." : open ? "Send the link or the code to a friend." : "";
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
