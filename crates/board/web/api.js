// The server's routes, and the shapes of what they take and give. All knowledge of the rules is on its side.

import { withoutFlags } from "./rules.js";

/**
 * @typedef {object} Line A game so far.
 * @property {string} game
 * @property {string} rules The rule options, as flags.
 * @property {boolean} [solo]
 * @property {string | null} [start] Position text; the game's own start if absent.
 * @property {string} [moves] A move list.
 */
/**
 * @typedef {object} View The end of a line. Seats are numbered in the order of play.
 * @property {Line} line With its start, and each move's whole route.
 * @property {string} position
 * @property {number} mover
 * @property {{letter: string, pieces: string[], in_goal: number, blockers: string[]}[]} seats
 * @property {string[]} steps Legal moves, such as `c3-d4`.
 * @property {string[]} jumps Legal moves with their routes, such as `a1-c3-e5`.
 * @property {Ending | null} ending
 */
/**
 * @typedef {object} Ending
 * @property {"win" | "stranded" | "capped" | "equal-turns" | "repetition" | "no-progress" | "resigned" | "agreed"
 *   | "claimed" | "unblocked"} kind
 * @property {number | null} winner
 * @property {number | null} stranded
 * @property {number} [left] The seat that resigned, or was away.
 */
/** @typedef {{name: string, x: number, y: number}} Spot */
/**
 * @typedef {object} Layout
 * @property {boolean} star
 * @property {Spot[]} cells
 * @property {[string, string][]} links
 * @property {{letter: string, home: string[], goal: string[], corner: string}[]} camps
 */
/**
 * @typedef {object} Catalogue
 * @property {string[]} games
 * @property {Line} opening
 * @property {string[]} players
 * @property {string[]} shelves
 * @property {{name: number, chat: number, idle_days: number, absence: number}} limits Absence is in seconds.
 */
/** @typedef {{from: string, farthest: {to: string, distance: number} | null, longest_chain: Chain}} Reach */
/** @typedef {{jumps: number, path: string[], exact: boolean}} Chain */
/**
 * @typedef {{depth: number, lead: number | null, end: number | null, win_chance: number | null, moves: string[]}}
 *   Assessment
 */
/** @typedef {{ply: number, seat: number, cost: number | "missed-win" | "allowed-loss", better: string | null}} Mistake */
/** @typedef {{depth: number, leads: {seat: number, lead: number | null}[], mistakes: Mistake[]}} Review */
/** @typedef {{title: string, players: string[], line: Line}} Exhibit */
/**
 * @typedef {{kind: "open" | "person" | "computer", name?: string, present?: boolean, away_seconds?: number}} TableSeat
 */
/**
 * @typedef {object} OwnTable
 * @property {string} code
 * @property {string} game
 * @property {string} rules
 * @property {TableSeat[]} seats
 * @property {number} seat One's own.
 * @property {number | null} turn Null before the start and after the end.
 * @property {boolean} over
 */

/** The server gave no answer, or was busy, so the same request may work later. */
export class Unavailable extends Error {}

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function call(route, body) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/1/${route}`, body && post).catch(() => null);
  const reply = await response?.json().catch(() => null);
  if (!response || !reply) throw new Unavailable("The server does not answer.");
  if (response.ok) return reply;
  throw response.status === 429 ? new Unavailable(reply.error) : new Error(withoutFlags(reply.error));
}

/** @type {() => Promise<Catalogue>} */
export const catalogue = () => call("catalogue");
/** @type {(line: Line) => Promise<Layout>} */
export const layout = (line) => call("layout", line);
/** @type {(line: Line) => Promise<View>} */
export const view = (line) => call("view", line);
/** As much of the line as is legal. @type {(line: Line) => Promise<View>} */
export const fit = (line) => call("fit", line);
/** @type {(line: Line, player: string, seed: number) => Promise<View>} */
export const think = (line, player, seed) => call("think", { line, player, seed });
/** @type {(line: Line, seats: (string | null)[], name: string) => Promise<{code: string, token: string}>} */
export const openTable = (line, seats, name) => call("tables", { line, seats, name });
/** @type {(tokens: Record<string, string>) => Promise<OwnTable[]>} */
export const ownTables = (tokens) => call("own-tables", tokens);
/** @type {(line: Line, text: string) => Promise<{line: Line, players: (string | null)[]}>} */
export const readMoves = (line, text) => call("read-moves", { line, text });
/** @type {(line: Line, text: string, onesHome: string | null) => Promise<View>} */
export const read = (line, text, onesHome) => call("read", { line, text, ones_home: onesHome });
/** @type {(line: Line, pieces: Record<string, number>, mover: number) => Promise<View>} */
export const setUp = (line, pieces, mover) => call("set-up", { line, pieces, mover });
/** @type {(line: Line) => Promise<{pieces: Reach[]}>} */
export const reach = (line) => call("reach", line);
/** @type {(line: Line, milliseconds: number, lines: number) => Promise<Assessment & {others: Assessment[]}>} */
export const assess = (line, milliseconds, lines) => call("assess", { line, milliseconds, lines });
/** @type {(line: Line) => Promise<Review>} */
export const review = (line) => call("review", line);
/** @type {(line: Line, ply: number, players: string[]) => Promise<{title: string, name: string, text: string}[]>} */
export const files = (line, ply, players) => call("export", { ...line, ply, players });
/** @type {(shelf: string, skip: number) => Promise<{entries: {number: number, title: string}[], next: number | null}>} */
export const shelf = (shelf, skip) => call(`shelves/${shelf}?skip=${skip}`);
/** @type {(shelf: string, number: number) => Promise<Exhibit>} */
export const exhibit = (shelf, number) => call(`shelves/${shelf}/${number}`);

/** @type {(line: Line) => string[]} */
export const movesOf = (line) => (line.moves ? line.moves.split(" ") : []);
/** @type {(line: Line, moves: string[]) => Line} */
export const withMoves = (line, moves) => ({ ...line, moves: moves.join(" ") });
/** @type {(line: Line, move: string) => Line} */
export const after = (line, move) => withMoves(line, [...movesOf(line), move]);
