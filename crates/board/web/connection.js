// A table's socket, which comes back by itself when it drops.

/** @typedef {{kind: "open" | "person" | "computer", name?: string, present?: boolean}} TableSeat */
/** @typedef {{seat: number, text: string}} Remark */
/**
 * @typedef {{type: "table", seats: TableSeat[], watchers: number, delay: string | null, view: import("./api.js").View}} Table
 */
/**
 * @typedef {Table
 *   | {type: "welcome", code: string, seat: number | null}
 *   | {type: "seated", seat: number}
 *   | {type: "chat", lines: Remark[]}
 *   | {type: "refused" | "closed", error: string}
 *   | {type: "beat" | "dropped"}} News
 */

/** The server speaks every 15 seconds, so a longer silence is a dead connection. */
const SILENCE_MILLISECONDS = 40_000;
const RETRY_MILLISECONDS = 1000;

export class Connection {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #hello;
  #onNews;

  /**
   * @param {() => object} hello The first message of each attempt.
   * @param {(news: News) => unknown} onNews
   */
  constructor(hello, onNews) {
    this.#hello = hello;
    this.#onNews = onNews;
    this.#open();
  }

  /** @param {object} command */
  send(command) {
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Error("There is no connection to the table just now.");
    this.#socket.send(JSON.stringify(command));
  }

  close() {
    clearTimeout(this.#timer);
    if (this.#socket) Object.assign(this.#socket, { onmessage: null, onclose: null }).close();
    this.#socket = null;
  }

  #open() {
    const socket = new WebSocket(new URL("api/1/socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.#expectNews();
    socket.onopen = () => this.send(this.#hello());
    socket.onclose = () => this.#retry();
    socket.onmessage = ({ data }) => {
      /** @type {News} */
      const news = JSON.parse(data);
      if (news.type === "closed") this.close();
      else this.#expectNews();
      this.#onNews(news);
    };
  }

  #expectNews() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#retry(), SILENCE_MILLISECONDS);
  }

  #retry() {
    this.close();
    this.#timer = setTimeout(() => this.#open(), RETRY_MILLISECONDS);
    this.#onNews({ type: "dropped" });
  }
}
