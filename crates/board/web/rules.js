// The rule options and the seats in plain words. The server knows them by the flags and letters of the other tools.

/**
 * @typedef {object} Rule
 * @property {string} flag
 * @property {string} name
 * @property {string} label In the dialog.
 * @property {string} [blank] For a rule that takes a value, what an empty field means.
 * @property {"grid" | "star"} [board] The only kind that has it.
 */

/** @type {Record<string, string>} */
const COLOURS = { o: "Blue", x: "Red", y: "Green", t: "Gold", u: "Pink", b: "Sky" };

/** @type {(letter: string) => string} */
export const seatName = (letter) => `${COLOURS[letter]} ${letter}`;

/** @type {Rule[]} */
export const RULES = [
  { flag: "--long", name: "long jumps", label: "Long jumps, over a piece at any distance" },
  { flag: "--win filled", name: "a full goal wins", label: "A full goal wins, even with others' pieces in it" },
  { flag: "--goal-lock", name: "no leaving the goal", label: "A piece may not leave its goal" },
  { flag: "--chain-lock", name: "no jumping out of the goal", label: "A chain that enters the goal stays in it" },
  { flag: "--home-first", name: "home first", label: "Pieces at home must leave first", board: "grid" },
  { flag: "--no-parking", name: "no parking", label: "No stopping in other points of the star", board: "star" },
  { flag: "--equal-turns", name: "equal turns", label: "The second player gets a last move, to draw" },
  { flag: "--teams", name: "teams", label: "Opposite seats are partners, and both must get home" },
  { flag: "--home-limit", name: "moves to clear home", label: "Moves allowed to clear home", blank: "any" },
  {
    flag: "--repetition",
    name: "repetitions to a draw",
    label: "A draw when a position comes so often",
    blank: "never",
  },
  {
    flag: "--no-progress",
    name: "moves without progress to a draw",
    label: "A draw after so many moves each without progress",
    blank: "never",
  },
  { flag: "--seats", name: "points", label: "Points in seat order, clockwise from 1", blank: "usual", board: "star" },
  { flag: "--preset csci561", name: "CSCI 561 rules", label: "The rules of the course CSCI 561", board: "grid" },
  { flag: "--preset ccerl", name: "CCERL rules", label: "The rules of the rating list CCERL", board: "star" },
];

/**
 * A rule's value in some flags: empty for one that takes none, and undefined if it is not in force.
 * @param {string} flags
 * @param {string} flag
 */
export const valueOf = (flags, flag) => `${flags} `.split(`${flag} `)[1]?.match(/^\d*/)?.[0];

/** The rules in force, each with its value. @type {(flags: string, words: "name" | "label") => string[]} */
export const inWords = (flags, words) =>
  RULES.flatMap((rule) => {
    const value = valueOf(flags, rule.flag);
    return value === undefined ? [] : [value ? `${rule[words]}: ${value}` : rule[words]];
  });

/**
 * A message of the other tools, for someone who has no command line.
 * @param {string} message
 */
export function inPageWords(message) {
  const advised = message.replace("see --game", "choose another game").replace(/give --pairs.*/, "name the cells");
  const coloured = advised.replace(/(?<=^|\s)[oxytub](?='s|[\s,.;]|$)/g, seatName);
  return RULES.reduce((text, { flag, name }) => text.replaceAll(flag, `“${name}”`), coloured);
}
