// What the people at a table settle besides moves: resigning, offers, and the seats of those who are away.

import { movesOf } from "./api.js";
import { find, html, notify, offer } from "./dom.js";
import { namesOf } from "./seats.js";
import { duration, resignQuestion, unblockQuestion } from "./wording.js";

/** @typedef {import("./connection.js").Table} Table */
/** @typedef {import("./connection.js").Proposal} Proposal */

/** @type {Record<Proposal, string>} */
const PROPOSALS = {
  draw: "a draw",
  "take-back": "to take back a move",
  unblock: "to count the blocked goal as full",
  rematch: "a rematch, with the seats rotated",
};

/** @param {import("./connection.js").Incident} incident */
export function incidentText({ kind, name, what }) {
  const proposal = what && `the offer ${PROPOSALS[what].replace(/^a /, "of a ").replace(/,.*/, "")}`;
  return {
    resigned: `${name} resigned, and a computer took the seat.`,
    "handed-over": `${name} was away, so the seat went to a computer.`,
    declined: `${name} declined ${proposal}.`,
    withdrawn: `${name} withdrew ${proposal}.`,
    lapsed: `${name} ${what === "rematch" ? "left the table" : "moved"}, so ${proposal} lapsed.`,
    replaced: `${name} made another offer in place of ${proposal}.`,
  }[kind];
}

export class Settling {
  #timer = 0;
  #absence;
  #act;
  #resign;

  /**
   * @param {number} absence In seconds.
   * @param {(act: {type: string, what?: Proposal, seat?: number}) => unknown} act
   * @param {() => unknown} resign
   */
  constructor(absence, act, resign) {
    this.#resign = resign;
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
   * @param {number | null} seat Null for a watcher.
   * @param {number | null} heardAt When the table came, by `performance.now`. Null while there is no connection.
   * @returns {Pick<import("./stage.js").Extras, "resigning" | "onUnblock">}
   */
  attend(table, seat, heardAt) {
    this.reset();
    if (seat === null) return {};
    const { seats, view } = table;
    const [names, plies] = [namesOf(view, seats), movesOf(view.line).length];
    const isFull = seats.every(({ kind }) => kind !== "open");
    const [isOn, hasCompany] = [isFull && !view.ending, seats.filter(({ kind }) => kind === "person").length > 1];
    const resign = () => confirm(resignQuestion(names[seat], hasCompany && seats.length > 2)) && this.#resign();
    offer("resign", isOn && resign);
    const resigning = isOn && { seat, act: resign };
    if (heardAt === null) return { resigning };
    /** Computers agree at once, so then the question is asked here. @type {(what: Proposal, ask?: string) => () => unknown} */
    const propose = (what, ask) => () => (hasCompany || !ask || confirm(ask)) && this.#act({ type: "offer", what });
    const hasMoved = plies > (view.mover - seat - 1 + seats.length) % seats.length;
    offer("offer-draw", isOn && propose("draw", "End the game as a draw? Computers always agree."));
    offer("take-back", isOn && propose("take-back"));
    find("button", "take-back").disabled = !hasMoved;
    offer("rematch", view.ending && !table.rematch && propose("rematch"));
    if (table.offer) {
      const { what, agreed } = table.offer;
      const proposer = agreed[0] === seat ? "You propose" : `${names[agreed[0]]} proposes`;
      const effect = what === "unblock" ? ` That ends the game, and ${names[view.blocked ?? 0]} wins.` : "";
      notify(
        "offer",
        `${proposer} ${PROPOSALS[what]}.${effect}${agreed.includes(seat) ? " Waiting for an answer…" : ""}`,
      );
      offer("accept", !agreed.includes(seat) && propose(what));
      offer("decline", () => this.#act({ type: "decline" }));
      find("button", "decline").textContent = agreed.includes(seat) ? "Withdraw" : "Decline";
    }
    if (isOn) this.#watchAbsence(table, names, heardAt);
    if (!view.ending && !(isFull && plies)) this.#listGuests(table, names, seat);
    return { resigning, onUnblock: isOn && propose("unblock", unblockQuestion(view, names)) };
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
    const claim = names.length > 2 ? "End the game for everyone, with no winner?" : "End the game, and take the win?";
    const handOver = `Give the seat of ${names[seat]} to a computer for the rest of the game?`;
    offer("claim", isDue && (() => confirm(claim) && this.#act({ type: "claim", seat })));
    offer("hand-over", isDue && (() => confirm(handOver) && this.#act({ type: "hand-over", seat })));
    find("button", "claim").textContent = names.length > 2 ? "End the game for everyone" : "Claim the game";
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
