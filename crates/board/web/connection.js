// A table's socket, which comes back by itself when it drops.

import { Slot, randomText } from "./storage.js";

/** @typedef {{seat: number, text: string, id?: string, name?: string}} Remark */
/** @typedef {"draw" | "take-back" | "unblock" | "rematch"} Proposal */
/**
 * @typedef {object} Incident
 * @property {number} number It grows with each.
 * @property {"resigned" | "handed-over" | "declined" | "withdrawn" | "lapsed" | "replaced"} kind
 * @property {string} name Of the person whom it is about.
 * @property {Proposal | null} what
 */
/**
 * @typedef {object} Table
 * @property {"table"} type
 * @property {import("./api.js").TableSeat[]} seats
 * @property {number} watchers
 * @property {string | null} delay
 * @property {{what: Proposal, agreed: number[]} | null} offer
 * @property {Incident | null} incident The latest thing that the game itself does not show.
 * @property {string | null} rematch The code of its table.
 * @property {import("./api.js").View} view
 */
/**
 * @typedef {{type: "move", ply: number, move: string} | {type: "chat", text: string} | {type: "act", act: {type: "resign"}}}
 *   Post
 */
/** @typedef {Post & {id: string}} Letter */
/**
 * @typedef {Table
 *   | {type: "welcome", code: string, seat: number | null}
 *   | {type: "seated", seat: number | null}
 *   | {type: "chat", lines: Remark[]}
 *   | {type: "done", id: string}
 *   | {type: "refused", error: string, id: string | null, letter?: Letter}
 *   | {type: "closed", error: string, retry: boolean}
 *   | {type: "beat" | "dropped"}} News
 */

/** The server speaks every 3 seconds, so a silence as long as this is a dead connection. */
const SILENCE_MILLISECONDS = 10_000;
const RETRY_MILLISECONDS = 1000;
/** After the server has said that it is too busy. */
const BACK_OFF_MILLISECONDS = 6000;

/** What servers have yet to confirm, by table code. @type {Slot<Record<string, Letter[]>>} */
export const letters = new Slot("letters");

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #isWelcome = false;
  #code;
  #token;
  #onNews;

  /**
   * @param {string} code
   * @param {() => string | undefined} token
   * @param {(news: News) => unknown} onNews
   */
  constructor(code, token, onNews) {
    this.#code = code;
    this.#token = token;
    this.#onNews = onNews;
    this.#open();
  }

  /** What the server has yet to confirm. It outlasts the tab. */
  get pending() {
    return letters.read()?.[this.#code] ?? [];
  }

  /**
   * Sends a move, a chat line or a resignation, now and after every drop until it is confirmed. The server obeys an id only once.
   * @param {Post} post
   */
  post(post) {
    const letter = { ...post, id: randomText() };
    this.#keep([...this.pending, letter]);
    if (this.#isWelcome) this.send(letter);
  }

  /**
   * Sends what would be wrong to send later, such as an offer.
   * @param {object} command
   */
  send(command) {
    if (!this.#isWelcome) throw new Error("There is no connection to the table just now.");
    this.#socket?.send(JSON.stringify(command));
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#isWelcome = false;
    window.onoffline = null;
  }

  /** @param {Letter[]} pending */
  #keep(pending) {
    const tables = Object.entries({ ...letters.read(), [this.#code]: pending });
    letters.write(Object.fromEntries(tables.filter(([, own]) => own.length)));
  }

  #open() {
    const socket = new WebSocket(new URL("api/1/socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectNews();
    socket.onopen = () => socket.send(JSON.stringify({ code: this.#code, token: this.#token() }));
    socket.onclose = window.onoffline = () => this.#retry(RETRY_MILLISECONDS);
    socket.onmessage = ({ data }) => this.#hear(JSON.parse(data));
  }

  /** @param {News} news */
  #hear(news) {
    this.#expectNews();
    if (news.type === "welcome") {
      this.#isWelcome = true;
      for (const letter of this.pending) this.send(letter);
    } else if (news.type === "closed") {
      if (news.retry) this.#retry(BACK_OFF_MILLISECONDS);
      else this.close();
    } else if (news.type === "refused") {
      [news.letter] = this.#settle([news.id]);
    } else if (news.type === "done" || news.type === "chat") {
      this.#settle(news.type === "done" ? [news.id] : news.lines.map(({ id }) => id));
    }
    return this.#onNews(news);
  }

  /**
   * Takes letters out of the outbox, and returns them.
   * @param {unknown[]} ids
   */
  #settle(ids) {
    const { pending } = this;
    this.#keep(pending.filter(({ id }) => !ids.includes(id)));
    return pending.filter(({ id }) => ids.includes(id));
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(RETRY_MILLISECONDS), SILENCE_MILLISECONDS);
  }

  /** @param {number} milliseconds */
  #retry(milliseconds) {
    this.close();
    this.#timer = setTimeout(() => this.#open(), milliseconds);
    this.#onNews({ type: "dropped" });
  }
}
