// The list of a game's moves.

import { movesOf } from "./api.js";
import { find, html } from "./dom.js";
import { badge } from "./drawing.js";
import { brief, moveNumber } from "./wording.js";

/**
 * @param {import("./api.js").View} view
 * @param {string[]} [moves] The whole game, if it goes on after the view.
 * @param {(ply: number) => unknown} [onPly]
 */
export function listMoves(view, moves = movesOf(view.line), onPly) {
  const [list, played, seats] = [find("ol", "moves"), movesOf(view.line).length, view.seats.length];
  const first = view.mover + seats - (played % seats);
  const rows = moves.map((route, index) => {
    const parts = [
      html("small", {}, index % seats ? "" : `${moveNumber(index + 1, seats)}.`),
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
