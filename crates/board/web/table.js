// Online: sitting at a table, or watching it.

import * as api from "./api.js";
import { study } from "./app.js";
import { Chat } from "./chat.js";
import { Connection } from "./connection.js";
import { Newest, find, offer, onSubmit, toast } from "./dom.js";
import { amend, newGame } from "./games.js";
import { Settling, incidentText } from "./settling.js";
import { claimToken, keepToken, ownName, ownTables, tokenOf } from "./tokens.js";
import { brief, counted } from "./wording.js";

/** @typedef {import("./connection.js").Table} Table */

export class OnlineTable {
  #app;
  #chat;
  #settling;
  #code = "";
  /** @type {number | null} */
  #seat = null;
  /** @type {Table | null} */
  #table = null;
  #heardAt = 0;
  #isLive = false;
  #newest = new Newest();
  /** @type {Connection | null} */
  #connection = null;

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const { chat, absence } = app.catalogue.limits;
    this.#chat = new Chat(chat, (text) => this.#post({ type: "chat", text }));
    this.#settling = new Settling(
      absence,
      (act) => this.#connection?.send({ type: "act", act }),
      () => this.#post({ type: "act", act: { type: "resign" } }),
    );
    const name = find("input", "sit-name");
    onSubmit(find("form", "sit"), () => {
      ownName.write(name.value);
      this.#connection?.send({ type: "sit", name: name.value, token: claimToken(this.#code) });
    });
    find("button", "copy-link").onclick = () => share(location.href, "Send it to a friend.");
  }

  /** An address with a token brings a seat from another device. */
  async enter(code = "", token = "") {
    if (token) {
      const isFree = (tokenOf(code) ?? token) === token;
      if (isFree || confirm("This browser may have another seat at the table. Give that up?")) keepToken(code, token);
      return location.replace(`#table/${code}`);
    }
    this.#code = code;
    this.#table = null;
    this.#chat.reset();
    find("span", "table-code").textContent = code;
    find("form", "sit").hidden = find("input", "link").hidden = true;
    for (const id of ["study-table", "review-table", "other-device", "to-rematch"]) offer(id, null);
    find("input", "sit-name").value = ownName.read() ?? "";
    find("p", "presence").textContent = "Connecting…";
    find("p", "incident").textContent = "";
    const isNewest = this.#newest.begin();
    // This may be the rematch of a table of ours. If the server is down, the connection says so.
    if (!tokenOf(code)) await ownTables().catch(() => {});
    if (!isNewest()) return;
    this.#connection = new Connection(
      code,
      () => tokenOf(code),
      (news) => this.#hear(news),
    );
  }

  leave() {
    this.#newest.begin();
    this.#connection?.close();
    this.#settling.reset();
  }

  /** @param {import("./connection.js").Post} post */
  #post(post) {
    this.#connection?.post(post);
    return this.#show();
  }

  /** @param {import("./connection.js").News} news */
  #hear(news) {
    switch (news.type) {
      case "beat":
        return;
      case "welcome":
        // The token is kept under the code as the server spells it.
        if (news.code !== this.#code) return location.replace(`#table/${news.code}`);
        this.#seat = news.seat;
        return this.#chat.clear();
      case "seated":
        if (news.seat === null && !this.#isResigning()) toast("You have no seat at this table any more.");
        this.#seat = news.seat;
        break;
      case "table":
        if (news.rematch) this.#joinRematch(news.rematch);
        this.#tell(news.incident);
        [this.#table, this.#heardAt, this.#isLive] = [news, performance.now(), true];
        break;
      case "chat":
        this.#chat.add(news.lines, this.#names());
        break;
      case "refused":
        if (news.letter?.type === "chat") this.#chat.restore(news.letter.text);
        // A resignation is refused only once the seat has no game to give up.
        if (news.letter?.type !== "act") toast(news.error);
        break;
      case "closed":
        toast(news.error);
        return news.retry || location.replace("#online");
      case "dropped":
        this.#isLive = false;
        find("p", "presence").textContent = "The server does not answer. Trying again…";
    }
    return this.#show();
  }

  /**
   * Everyone has the same token there. Those who see it agreed go at once.
   * @param {string} code
   */
  #joinRematch(code) {
    const [token, go] = [tokenOf(this.#code), () => (location.hash = `table/${code}`)];
    if (token && this.#seat !== null) keepToken(code, token);
    offer("to-rematch", go);
    if (this.#table && !this.#table.rematch) go();
  }

  /** @param {Table["incident"]} incident */
  #tell(incident) {
    const text = incident ? incidentText(incident) : "";
    find("p", "incident").textContent = text;
    if (text && this.#table && incident?.number !== this.#table.incident?.number) toast(text);
  }

  #isResigning() {
    return this.#connection?.pending.some(({ type }) => type === "act");
  }

  /**
   * @param {Table} table
   * @param {"review"} [task]
   */
  #study({ view: { line, ending: result }, seats }, task) {
    const players = seats.map(({ name, kind }) => ({ name, isComputer: kind === "computer" }));
    const seen = { line, players, result, own: this.#seat ?? undefined, facing: this.#seat ?? 0 };
    study(amend(newGame(line, players, { id: `table-${this.#code}` }), seen), task);
  }

  #names() {
    return this.#table?.seats.map((seat) => seat.name) ?? [];
  }

  /** @returns {unknown} */
  #show() {
    const [table, pending] = [this.#table, this.#connection?.pending ?? []];
    if (!table) return;
    const { seats, delay, view } = table;
    const open = seats.filter(({ kind }) => kind === "open").length;
    const ply = api.movesOf(view.line).length;
    const [sent] = pending.flatMap((letter) => (letter.type === "move" && letter.ply === ply ? [letter.move] : []));
    const isMyTurn = !sent && !this.#isResigning() && !open && !view.ending && view.mover === this.#seat;
    this.#describe(table, open);
    this.#chat.showPending(pending.flatMap((letter) => (letter.type === "chat" ? [letter.text] : [])));
    document.title = isMyTurn ? "Your move – Halma Lab" : "Halma Lab";

    /** @type {(seat: api.TableSeat, index: number) => string} */
    const note = ({ kind, present }, index) => {
      if (kind !== "person") return kind;
      return index === this.#seat ? "you" : present ? "" : "away";
    };
    const waiting = open ? `Waiting for ${counted(open, "more player")}` : delay;
    const trouble = [
      !this.#isLive && "The connection dropped. Trying again…",
      sent && `Sending ${brief(sent)}…`,
      this.#isResigning() && "Sending your resignation…",
    ];
    this.#app.stage.suggest(sent ? { isPending: true, route: () => sent.split("-") } : null);
    return this.#app.stage.show({
      view,
      sitters: seats.map((seat, index) => ({ name: seat.name, note: note(seat, index) })),
      facing: this.#seat ?? 0,
      status: trouble.filter(Boolean).join(" ") || (isMyTurn ? "Your move" : (waiting ?? undefined)),
      onMove: isMyTurn ? (move) => this.#post({ type: "move", ply, move }) : undefined,
      ...this.#settling.attend(table, this.#seat, this.#isLive ? this.#heardAt : null),
    });
  }

  /**
   * @param {Table} table
   * @param {number} open How many seats are.
   */
  #describe(table, open) {
    const { watchers, view } = table;
    const isSeated = this.#seat !== null;
    find("form", "sit").hidden = isSeated || !open;
    find("section", "table-card").classList.toggle("first", open > 0);
    const invitation = isSeated ? "Send the link or the code to a friend." : "Give a name to join the game.";
    const role = open ? invitation : isSeated ? "" : "You are watching.";
    const others = watchers - Number(!isSeated);
    find("p", "presence").textContent =
      `${role} ${others > 0 ? `Also here: ${counted(others, "watcher")}.` : ""}`.trim();
    this.#chat.allow(isSeated);
    // The study has the engine, which is no help for a player to have.
    offer("study-table", (!isSeated || view.ending) && (() => this.#study(table)));
    offer("review-table", view.ending && (() => this.#study(table, "review")));
    const ownLink = `${location.href}/${tokenOf(this.#code)}`;
    offer(
      "other-device",
      isSeated && (() => share(ownLink, "Open it on your other device. Whoever has it has your seat.")),
    );
  }
}

/**
 * Shows a link, and copies it.
 * @param {string} link
 * @param {string} advice
 */
function share(link, advice) {
  Object.assign(find("input", "link"), { value: link, hidden: false }).select();
  // Over plain HTTP, browsers withhold `navigator.clipboard`, and this older way is the only one.
  toast(`${document.execCommand("copy") ? "The link is copied." : "Copy the selected link."} ${advice}`);
}
