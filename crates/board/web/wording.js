// The names of things, and sentences about a game.

/** @typedef {import("./api.js").View} View */

/** @type {Record<string, string>} */
const COLOURS = { o: "Blue", x: "Red", y: "Green", t: "Gold", u: "Pink", b: "Sky" };

/** @type {Record<string, string>} */
const GAMES = {
  halma: "Halma",
  halma4: "Halma, 4 seats",
  halma10: "Halma, 10 by 10",
  halma8: "Halma, 8 by 8",
  star2: "Chinese Checkers, 2 seats",
  star3: "Chinese Checkers, 3 seats",
  star4: "Chinese Checkers, 4 seats",
  star5: "Chinese Checkers, 5 seats",
  star6: "Chinese Checkers, 6 seats",
};

/** @type {(letter: string) => string} */
export const seatName = (letter) => `${COLOURS[letter]} ${letter}`;

/** @type {(game: string) => string} */
export const gameName = (game) => GAMES[game] ?? game;

/** @type {(count: number, thing: string) => string} */
export const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** A move by its first and last cell. @type {(route: string) => string} */
export const brief = (route) => route.replace(/-(.*-)?/, "–");

/**
 * @param {NonNullable<View["ending"]>} ending
 * @param {string[]} names By seat.
 */
export function endingText({ kind, winner, stranded }, names) {
  const verdict = winner === null ? "Nobody wins." : `${names[winner]} wins!`;
  if (stranded !== null) return `${names[stranded]} did not clear home in time. ${verdict}`;
  return kind === "capped" ? `The game has reached its limit of moves. ${verdict}` : verdict;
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
