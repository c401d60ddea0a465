// The server's routes, and the shapes of what they take and give. All knowledge of the rules is on its side.

import { showWaiting } from "./dom.js";
import { inPageWords } from "./rules.js";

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
 * @property {number | null} blocked The seat that wins if a blocked goal is counted as full.
 * @property {Ending | null} ending
 */
/**
 * @typedef {object} Ending
 * @property {"win" | "stranded" | "capped" | "equal-turns" | "repetition" | "no-progress" | "resigned" | "agreed"
 *   | "claimed" | "unblocked"} kind
 * @property {number | null} winner
 * @property {number} [partner] It wins too.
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
/** @typedef {Assessment & {others: Assessment[], reason: string, alone: boolean}} Opinion */
/**
 * @typedef {object} Mistake
 * @property {number} ply
 * @property {number} seat
 * @property {number | "missed-win" | "allowed-loss"} cost
 * @property {string | null} better
 * @property {string | null} reason
 */
/**
 * @typedef {object} Review
 * @property {number} depth
 * @property {{seat: number, lead: number | null}[]} leads
 * @property {Mistake[]} mistakes
 * @property {string[]} stories By seat, where the game was decided.
 */
/** @typedef {{line: Line, players?: (string | null)[], result?: Ending | null}} Pasted */
/** @typedef {{name: string, about: string | null, elo?: number | null}} Computer */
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
 * @property {Ending | null} ending
 * @property {string | null} rematch The code of its table.
 */

/** The server gave no answer, or was busy, so the same request may work later. */
export class Unavailable extends Error {}

/** How long a reply may take before the page says that it is waiting. After four times as long it gives up. */
const PATIENCE_MILLISECONDS = 2500;
/** The same for the routes that search. @type {Record<string, number>} */
const LONGER_PATIENCE = { think: 7000, assess: 7000, reach: 7000, review: 30_000 };

/**
 * @param {string} route
 * @param {object} [body]
 * @returns {Promise<any>}
 */
async function call(route, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const patience =
    LONGER_PATIENCE[route] ?? (route.startsWith("shelves") ? LONGER_PATIENCE.review : PATIENCE_MILLISECONDS);
  const endWaiting = showWaiting(patience);
  const response = await fetch(`api/1/${route}`, { ...post, signal: AbortSignal.timeout(4 * patience) }).catch(
    () => null,
  );
  const reply = await response?.json().catch(() => null);
  endWaiting();
  if (!response || !reply) throw new Unavailable("The server does not answer.");
  if (response.ok) return reply;
  throw response.status === 429 ? new Unavailable(reply.error) : new Error(inPageWords(reply.error));
}

/** @type {() => Promise<Catalogue>} */
export const catalogue = () => call("catalogue");
/** @type {(line: Line) => Promise<Layout>} */
export const layout = (line) => call("layout", line);
/** @type {(line: Line) => Promise<{levels: Computer[], others: Computer[]}>} */
export const computers = (line) => call("computers", line);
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
/** @type {(line: Line, text: string) => Promise<Pasted>} */
export const readMoves = (line, text) => call("read-moves", { line, text });
/** @type {(line: Line, text: string, onesHome: string | null) => Promise<View>} */
export const read = (line, text, onesHome) => call("read", { line, text, ones_home: onesHome });
/** @type {(line: Line, pieces: Record<string, number>, mover: number) => Promise<View>} */
export const setUp = (line, pieces, mover) => call("set-up", { line, pieces, mover });
/** @type {(line: Line) => Promise<{pieces: Reach[]}>} */
export const reach = (line) => call("reach", line);
/** @type {(line: Line, milliseconds: number, lines: number) => Promise<Opinion>} */
export const assess = (line, milliseconds, lines) => call("assess", { line, milliseconds, lines });
/** @type {(line: Line, players: string[]) => Promise<Review>} */
export const review = (line, players) => call("review", { ...line, players });
/** @type {(line: Line, details: object) => Promise<{title: string, name: string, text: string}[]>} */
export const files = (line, details) => call("export", { ...line, ...details });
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
