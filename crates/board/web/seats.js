// The list of who sits where.

import { find, html } from "./dom.js";
import { badge } from "./drawing.js";
import { seatName } from "./rules.js";

/** @typedef {import("./api.js").View} View */
/** @typedef {{name?: string, note?: string}} Sitter Without a name, a seat goes by its colour. */

/**
 * Two of one name are told apart by their colours.
 * @param {View} view
 * @param {Sitter[]} sitters
 */
export function namesOf(view, sitters) {
  return view.seats.map(({ letter }, seat) => {
    const name = sitters[seat]?.name;
    const isShared = sitters.filter((sitter) => sitter.name === name).length > 1;
    return name && isShared ? `${name} (${seatName(letter)})` : (name ?? seatName(letter));
  });
}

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
      html("bdi", { title: names[seat] }, names[seat]),
      " ",
      html("small", { className: "note" }, sitters[seat]?.note ?? ""),
      html("progress", { max: goalSize, value: in_goal, ariaHidden: "true" }),
      html("small", { title: "Pieces in the goal" }, `${in_goal}/${goalSize}`),
    ),
  );
  find("ul", "seats").replaceChildren(...rows);
}
