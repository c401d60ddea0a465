// What the people at a table settle besides moves: resigning, offers, and the seats of those who are away.

import { movesOf } from "./api.js";
import { find, html, notify, offer } from "./dom.js";
import { namesOf } from "./seats.js";
import { duration } from "./wording.js";

/** @typedef {import("./connection.js").Table} Table */
/** @typedef {import("./connection.js").Proposal} Proposal */

/** @type {Record<Proposal, string>} */
const PROPOSALS = {
  draw: "a draw",
  "take-back": "to take back a move",
  unblock: "that the blocked goal counts as full, which wins",
  rematch: "a rematch, with the seats rotated",
};

export class Settling {
  #timer = 0;
  #absence;
  #act;

  /**
   * @param {number} absence In seconds.
   * @param {(act: {type: string, what?: Proposal, seat?: number}) => unknown} act
   */
  constructor(absence, act) {
    this.#absence = absence;
    this.#act = act;
  }

  reset() {
    clearTimeout(this.#timer);
    for (const id of ["resign", "offer-draw", "take-back", "rematch"]) offer(id, null);
    for (const id of ["offer", "absent"]) notify(id, "");
    find("div", "guests").replaceChildren();
  }

  /**
   * @param {Table} table
   * @param {number | null} seat Null for one who can do nothing: a watcher, or a player without a connection.
   * @param {number} heardAt When the table came, by `performance.now`.
   * @returns {Pick<import("./stage.js").Extras, "onResign" | "onUnblock">}
   */
  attend(table, seat, heardAt) {
    this.reset();
    if (seat === null) return {};
    const { seats, view } = table;
    const [names, plies] = [namesOf(view, seats), movesOf(view.line).length];
    const isFull = seats.every(({ kind }) => kind !== "open");
    const isOn = isFull && !view.ending;
    /** @type {(what: Proposal) => () => unknown} */
    const propose = (what) => () => this.#act({ type: "offer", what });
    const onResign = isOn && (() => confirm("Do you resign this game?") && this.#act({ type: "resign" }));
    const hasMoved = plies > (view.mover - seat - 1 + seats.length) % seats.length;
    offer("resign", onResign);
    offer("offer-draw", isOn && propose("draw"));
    offer("take-back", isOn && hasMoved && propose("take-back"));
    offer("rematch", view.ending && !table.rematch && propose("rematch"));
    if (table.offer) {
      const { what, agreed } = table.offer;
      const proposer = agreed[0] === seat ? "You propose" : `${names[agreed[0]]} proposes`;
      notify("offer", `${proposer} ${PROPOSALS[what]}.${agreed.includes(seat) ? " Waiting for an answer…" : ""}`);
      offer("accept", !agreed.includes(seat) && propose(what));
      offer("decline", () => this.#act({ type: "decline" }));
      find("button", "decline").textContent = agreed.includes(seat) ? "Withdraw" : "Decline";
    }
    if (isOn) this.#watchAbsence(table, names, heardAt);
    if (!view.ending && !(isFull && plies)) this.#listGuests(table, names, seat);
    return { onResign, onUnblock: isOn && propose("unblock") };
  }

  /**
   * @param {Table} table
   * @param {string[]} names
   * @param {number} heardAt
   */
  #watchAbsence(table, names, heardAt) {
    const away = table.seats.map(({ away_seconds = -1 }) => away_seconds);
    const seat = away.indexOf(Math.max(...away));
    if (away[seat] < 0) return;
    const left = 1000 * (this.#absence - away[seat]) - (performance.now() - heardAt);
    const [time, isDue] = [duration(this.#absence), left <= 0];
    const prospect = `is away. After ${time} you can claim the game, or hand the seat to a computer.`;
    notify("absent", `${names[seat]} ${isDue ? `has been away for ${time}.` : prospect}`);
    offer("claim", isDue && (() => this.#act({ type: "claim", seat })));
    offer("hand-over", isDue && (() => this.#act({ type: "hand-over", seat })));
    if (!isDue) this.#timer = setTimeout(() => this.#watchAbsence(table, names, heardAt), left);
  }

  /**
   * The host is the first person.
   * @param {Table} table
   * @param {string[]} names
   * @param {number} own
   */
  #listGuests({ seats }, names, own) {
    const [host, ...guests] = [...seats.keys()].filter((seat) => seats[seat].kind === "person");
    /** @param {number} seat */
    const button = (seat) =>
      html("button", { onclick: () => this.#act({ type: "free", seat }) }, `Free the seat of ${names[seat]}`);
    if (own === host) find("div", "guests").append(...guests.map(button));
  }
}
