// The names of things, and sentences about a game.

import { movesOf } from "./api.js";
import { inWords } from "./rules.js";

/** @typedef {import("./api.js").View} View */

/** @type {Record<string, string>} */
const GAMES = {
  halma: "Halma",
  halma4: "Halma, 4 seats",
  halma10: "Halma, 10 by 10",
  halma8: "Halma, 8 by 8",
  star2: "Chinese Checkers, 2 seats",
  "star2-15": "Chinese Checkers, 15 pieces",
  star3: "Chinese Checkers, 3 seats",
  "star3-15": "Chinese Checkers, 3 seats of 15 pieces",
  star4: "Chinese Checkers, 4 seats",
  star5: "Chinese Checkers, 5 seats",
  star6: "Chinese Checkers, 6 seats",
};

/** @param {string} game */
export function gameName(game) {
  const [kind, size, third] = game.split(":");
  const own =
    kind === "grid" ? `A grid of ${size} by ${size}, ${third} directions` : `A star of side ${size}, ${third} seats`;
  return GAMES[game] ?? (size ? own : game);
}

/** A game with its rules. @type {(line: import("./api.js").Line) => string} */
export const lineName = ({ game, rules, solo }) =>
  [gameName(game), ...inWords(rules, "name"), ...(solo ? ["one army alone"] : [])].join(" · ");

/** @type {(seconds: number) => string} */
export const duration = (seconds) => (seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute"));

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** A move counts for each seat, as in an exported game. @type {(ply: number, seats: number) => number} */
export const moveNumber = (ply, seats) => Math.ceil(ply / Math.max(seats, 1));

/** What tells a kept game from the others. @param {import("./games.js").Game} game */
export function gameLabel({ title, players, line, own, begun }) {
  const names = players.map(({ name }, seat) => name ?? (seat === own ? "You" : "Person"));
  const isNamed = players.some(({ name }) => name);
  const moves = moveNumber(movesOf(line).length, players.length);
  const time = new Date(begun).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
  const details = [...(title || isNamed ? [lineName(line)] : []), ...(moves ? [counted(moves, "move")] : []), time];
  return { title: title || (isNamed ? names.join(" v ") : lineName(line)), details: details.join(" · ") };
}

/** A move by its first and last cell. @type {(route: string) => string} */
export const brief = (route) => route.replace(/-(.*-)?/, "–");

/**
 * @param {NonNullable<View["ending"]>} ending
 * @param {string[]} names By seat.
 */
export function endingText({ kind, winner, partner, stranded, left }, names) {
  const loser = names[stranded ?? left ?? 0];
  const causes = {
    win: "",
    stranded: `${loser} did not clear home in time.`,
    capped: "The game has reached its limit of moves.",
    "equal-turns": "Both finished in as many moves.",
    repetition: "The position has repeated itself.",
    "no-progress": "Nobody has made progress.",
    resigned: `${loser} resigned.`,
    agreed: "The players agreed on a draw.",
    claimed: `${loser} left the game.`,
    unblocked: "The blocked goal counts as full.",
  };
  if (winner === null) return `${causes[kind]} Nobody wins.`.trim();
  const wins = partner === undefined ? "wins" : `and ${names[partner]} win`;
  return `${causes[kind]} ${names[winner]} ${wins}!`.trim();
}

/**
 * Empty unless a goal is blocked.
 * @param {View} view
 * @param {string[]} names By seat.
 */
export function blockedText(view, names) {
  const sentences = view.seats.flatMap(({ blockers }, seat) => {
    const cells = blockers.join(", ");
    return cells ? [`The goal of ${names[seat]} is blocked: it cannot win while others stay on ${cells}.`] : [];
  });
  return sentences.join(" ");
}

/** @type {(view: View, names: string[]) => string} */
export const unblockQuestion = ({ blocked }, names) =>
  `Count the goal as full? That ends the game, and ${names[blocked ?? 0]} wins.`;

/** @type {(name: string, playsOn: boolean) => string} */
export const resignQuestion = (name, playsOn) =>
  `Resign as ${name}? ${playsOn ? "A computer takes the seat for the rest of the game." : "That ends the game."}`;
