// The lines of a game besides its main one, and the list of all games in which each hangs from the line that it left.

import { movesOf } from "./api.js";
import { html } from "./dom.js";
import { brief, counted, gameLabel, moveNumber } from "./wording.js";

/** @typedef {import("./api.js").Line} Line */
/** @typedef {import("./games.js").Game} Game */

/** How many moves two lines share, or -1 if not even their start. @type {(a: Line, b: Line) => number} */
export function shared(a, b) {
  const others = movesOf(b);
  const isSameStart = a.game === b.game && a.rules === b.rules && a.start === b.start && !a.solo === !b.solo;
  return isSameStart ? [...movesOf(a), null].findIndex((move, ply) => move !== others[ply]) : -1;
}

/** @type {(whole: string, part: string) => boolean} */
export const goesThrough = (whole, part) => !part || `${whole} `.startsWith(`${part} `);

/** The main line comes first. @type {(game: Game) => string[]} */
export const linesOf = ({ line, variations }) => [line.moves ?? "", ...variations];

/**
 * What changes in a game that gains a line. A move made by hand at the end of a variation or a draft lengthens that.
 * @param {Game} game
 * @param {string} moves
 * @param {string} [lengthened] The line that it was made in.
 * @returns {Partial<Game>}
 */
export function withLine({ line, variations, isDraft }, moves, lengthened) {
  const isLonger = lengthened !== undefined && goesThrough(moves, lengthened);
  if (isLonger && isDraft && lengthened === line.moves) return { line: { ...line, moves } };
  const place = isLonger ? variations.indexOf(lengthened) : -1;
  return { variations: place < 0 ? [...variations, moves] : variations.with(place, moves) };
}

/**
 * @typedef {object} Handlers
 * @property {(game: Game, moves: string, ply: number) => unknown} onOpen
 * @property {(game: Game, variation?: string) => unknown} onRemove
 */

/**
 * A game's item in the list. The one on the board has its variations under it.
 * @param {Game} game
 * @param {string | null} shown The line on the board, if it is of this game.
 * @param {Handlers} handlers
 */
export function gameItem(game, shown, { onOpen, onRemove }) {
  const lines = linesOf(game)
    .slice(0, shown === null ? 1 : undefined)
    .map((moves) => ({ ...game.line, moves }));
  const branches = lines.map(() => html("ul"));
  const items = lines.map((line, place) => {
    const [moves, forks] = [movesOf(line), lines.slice(0, place).map((earlier) => shared(earlier, line))];
    const [fork, seats] = [Math.max(...forks), game.players.length];
    const { title, details } = place
      ? {
          title: `${moveNumber(fork + 1, seats)}. ${brief(moves[fork] ?? "")}`,
          details: counted(moveNumber(moves.length, seats), "move"),
        }
      : gameLabel(game);
    const onclick = () => onOpen(game, line.moves, Math.min(place ? fork + 1 : Infinity, moves.length));
    const ariaCurrent = line.moves === shown ? "true" : null;
    const open = html("button", { onclick, ariaCurrent }, title, html("small", {}, ` ${details}`));
    const remove = () => onRemove(game, place ? line.moves : undefined);
    const close = html("button", { className: "remove", ariaLabel: `Delete ${title}`, onclick: remove }, "×");
    const item = html("li", {}, html("div", {}, open, close), branches[place]);
    if (place) branches[forks.indexOf(fork)].append(item);
    return item;
  });
  return items[0];
}
