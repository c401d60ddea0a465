// The games that this browser keeps. Play, the study and the tables all have this one form of a game.

import { Slot, isSame, keysFrom, randomText } from "./storage.js";

/** @typedef {import("./api.js").Line} Line */
/** @typedef {{name?: string, isComputer?: boolean}} Player Without a name, a seat goes by its colour. */
/**
 * @typedef {object} Game
 * @property {string} id
 * @property {number} begun In milliseconds since 1970.
 * @property {string} title Empty for a game that goes by its players.
 * @property {Player[]} players By seat.
 * @property {Line} line The main line. Only playing changes it.
 * @property {import("./api.js").Ending | null} result
 * @property {string[]} variations Move lists from the same start.
 * @property {{moves: string, review: import("./api.js").Review}} [reviewed]
 * @property {number} [own] The seat of the person at this browser, if there is just one.
 * @property {number} [facing] The seat whose camp is nearest.
 * @property {number} [seed] The computers'. Only a game that is played on this device has one.
 * @property {string} [holder] The open tab in which it is played.
 * @property {boolean} [isDraft] Whether it was begun in the study, so that moves made by hand at its end belong to it.
 */
/** @typedef {{id: string, moves: string, ply: number}} Place A line of a game, and how much of it is on the board. */

const FOLDER = "kept/";
const THIS_TAB = randomText();

/** The id of this tab's game, or in a new tab of the one played last. @type {Slot<string>} */
export const playing = new Slot("playing", ["sessionStorage", "localStorage"]);
/** @type {Slot<Place>} */
export const studying = new Slot("studying", ["sessionStorage", "localStorage"]);

/** Each game has its own key, so that no tab writes over what another did to a different one. */
const slotOf = (/** @type {string} */ id) => /** @type {Slot<Game>} */ (new Slot(FOLDER + id));

let lastBegun = 0;

/** A game that is not kept yet. @type {(line: Line, players: Player[], rest?: Partial<Game>) => Game} */
export function newGame(line, players, rest = {}) {
  lastBegun = Math.max(lastBegun + 1, Date.now());
  return { id: randomText(), begun: lastBegun, title: "", players, line, result: null, variations: [], ...rest };
}

/**
 * A game to play on this device.
 * @param {Line} line
 * @param {(string | null)[]} seats Each has a computer, or null.
 */
export function localGame(line, seats, seed = Math.floor(Math.random() * 2 ** 32)) {
  const players = seats.map((name) => (name ? { name, isComputer: true } : {}));
  const first = seats.indexOf(null);
  const own = first >= 0 && first === seats.lastIndexOf(null) ? first : undefined;
  return newGame(line, players, { seed, own, facing: Math.max(first, 0) });
}

/** @type {(id: string | null | undefined) => Game | null} */
export const find = (id) => (id ? slotOf(id).read() : null);

/** The latest first. */
export const all = () =>
  keysFrom(FOLDER)
    .flatMap((key) => find(key.slice(FOLDER.length)) ?? [])
    .sort((a, b) => b.begun - a.begun);

/** @type {(id: string) => void} */
export const remove = (id) => slotOf(id).write(null);

/** Changes the kept copy, which may be newer than this one. @type {(game: Game, change?: Partial<Game>) => Game} */
export function amend(game, change = {}) {
  const amended = { ...(find(game.id) ?? game), ...change };
  slotOf(game.id).write(amended);
  return amended;
}

/** A title that no kept game has. @type {(kind: string) => string} */
export function numbered(kind) {
  const numbers = all().map(({ title }) => (title.startsWith(`${kind} `) && Number(title.slice(kind.length))) || 0);
  return `${kind} ${Math.max(0, ...numbers) + 1}`;
}

/** @type {(game: Game) => unknown} */
const courseOf = ({ line, players, result }) => [line, players, result];

/** @type {(a: Game, b: Game) => boolean} */
export const areAlike = (a, b) => isSame(courseOf(a), courseOf(b));

/**
 * Changes the course of a game. If another tab has it open or has played on, this tab goes on with a copy.
 * @param {Game} game
 * @param {Partial<Game>} change
 */
export function play(game, change) {
  const [kept, next] = [find(game.id) ?? game, { ...game, ...change }];
  if (areAlike(kept, game) && (kept.holder ?? THIS_TAB) === THIS_TAB)
    return amend(game, { ...change, holder: THIS_TAB });
  if (areAlike(game, next)) return next;
  return amend({ ...next, id: randomText(), begun: Date.now(), holder: THIS_TAB });
}

/** Lets other tabs play a game on. @type {(id: string) => void} */
export function release(id) {
  const game = find(id);
  if (game?.holder === THIS_TAB) amend(game, { holder: undefined });
}
