// The lists beside the board: who sits where, and the moves so far.

import { movesOf } from "./api.js";
import { find, html } from "./dom.js";
import { badge } from "./drawing.js";
import { brief, seatName } from "./wording.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {{name?: string, note?: string}} Sitter Without a name, a seat goes by its colour. */

/** @type {(view: View, sitters: Sitter[]) => string[]} */
export const namesOf = (view, sitters) => view.seats.map(({ letter }, seat) => sitters[seat]?.name ?? seatName(letter));

/**
 * @param {View} view
 * @param {Sitter[]} sitters
 * @param {number} goalSize
 */
export function listSeats(view, sitters, goalSize) {
  const names = namesOf(view, sitters);
  const rows = view.seats.map(({ letter, in_goal }, seat) =>
    html(
      "li",
      { className: `seat-${letter}`, ariaCurrent: seat === view.mover && !view.ending ? "true" : null },
      badge(letter),
      html(
        "span",
        { className: "grow" },
        html("bdi", {}, names[seat]),
        " ",
        html("small", {}, sitters[seat]?.note ?? ""),
      ),
      html("progress", { max: goalSize, value: in_goal, ariaHidden: "true" }),
      html("small", { title: "Pieces in the goal" }, `${in_goal}/${goalSize}`),
    ),
  );
  find("ul", "seats").replaceChildren(...rows);
}

/**
 * @param {View} view
 * @param {string[]} [moves] The whole game, if it goes on after the view.
 * @param {(ply: number) => unknown} [onPly]
 */
export function listMoves(view, moves = movesOf(view.line), onPly) {
  const [list, played, seats] = [find("ol", "moves"), movesOf(view.line).length, view.seats.length];
  const first = view.mover + seats - (played % seats);
  const rows = moves.map((route, index) => {
    const parts = [
      html("small", {}, String(index + 1)),
      badge(view.seats[(first + index) % seats].letter),
      brief(route),
    ];
    const entry = onPly ? html("button", { tabIndex: -1, onclick: () => onPly(index + 1) }) : html("span");
    entry.append(...parts);
    return html("li", { title: route, ariaCurrent: index + 1 === played ? "step" : null }, entry);
  });
  list.replaceChildren(...rows);
  list.scrollTop = (rows[played - 1]?.offsetTop ?? 0) - list.clientHeight / 2;
}
