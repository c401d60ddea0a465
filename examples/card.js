#!/usr/bin/env node
// A UGI engine that follows the strategy card of the guides, for Halma and two-player Chinese Checkers from the
// usual start. A cell is 32 × row + column, and on the star a column is a diagonal.
import { createInterface } from "node:readline";

/** @typedef {{ from: number, to: number }} Move */
/** @typedef {number[][]} Armies The mover's pieces, then the opponent's. */

const POINTS = { gain: 2, last: 3, centre: 1, reply: -2, setup: 1 };
const MOVES_LOOKED_AT = 5;
const ENDGAME_CELLS = 4;

const row = (/** @type {number} */ cell) => cell >> 5;
const column = (/** @type {number} */ cell) => cell % 32;
const cellsWhere = (/** @type {(r: number, c: number) => boolean} */ test) =>
  [...Array(17 * 32).keys()].filter((cell) => test(row(cell), column(cell)));

const HALMA = {
  cells: new Set(cellsWhere((r, c) => r < 16 && c < 16)),
  homes: [
    cellsWhere((r, c) => r < 5 && c < 5 && r + c < 6),
    cellsWhere((r, c) => r > 10 && r < 16 && c > 10 && c < 16 && r + c > 24),
  ],
  directions: [-33, -32, -31, -1, 1, 31, 32, 33],
  progress: (/** @type {number} */ cell) => row(cell) + column(cell),
  aside: (/** @type {number} */ cell) => Math.abs(row(cell) - column(cell)),
  steps: (/** @type {number} */ down, /** @type {number} */ across) => Math.max(Math.abs(down), Math.abs(across)),
  name: (/** @type {number} */ cell) => String.fromCharCode(97 + column(cell)) + (row(cell) + 1),
};
const isOnStar = (/** @type {number} */ r, /** @type {number} */ c) =>
  (r <= 12 && c >= 5 && c - r <= 5) || (r >= 4 && c <= 13 && c - r >= -3);
/** @type {typeof HALMA} */
const STAR = {
  cells: new Set(cellsWhere(isOnStar)),
  homes: [cellsWhere((r, c) => r > 12 && isOnStar(r, c)), cellsWhere((r, c) => r < 4 && isOnStar(r, c))],
  directions: [-33, -32, -1, 1, 32, 33],
  progress: (cell) => -row(cell),
  aside: (cell) => Math.abs(2 * column(cell) - row(cell) - 10),
  steps: (down, across) => Math.max(Math.abs(down), Math.abs(across), Math.abs(down - across)),
  name: (cell) => String.fromCharCode(65 + row(cell)) + column(cell),
};
let board = HALMA;

/** @type {(armies: Armies) => Move[]} */
const legalMoves = (armies) =>
  armies[0].flatMap((from) => {
    const taken = new Set(armies.flat().filter((cell) => cell !== from));
    const isFree = (/** @type {number} */ cell) => board.cells.has(cell) && !taken.has(cell);
    const reached = new Set([from]);
    for (const cell of reached) {
      for (const way of board.directions)
        if (taken.has(cell + way) && isFree(cell + 2 * way)) reached.add(cell + 2 * way);
    }
    const steps = board.directions.map((way) => from + way).filter(isFree);
    return [...reached, ...steps].filter((to) => to !== from).map((to) => ({ from, to }));
  });
/** @type {(army: number[], move: Move) => number[]} */
const after = (army, { from, to }) => army.map((cell) => (cell === from ? to : cell));
/** @type {(seat: number, move: Move) => number} */
const rowsGained = (seat, { from, to }) => (board.progress(to) - board.progress(from)) * (seat ? -1 : 1);
/** @type {(seat: number, armies: Armies) => number} */
const bestGain = (seat, armies) => Math.max(0, ...legalMoves(armies).map((move) => rowsGained(seat, move)));
/** @type {(cells: number[], others: number[]) => number[]} */
const without = (cells, others) => cells.filter((cell) => !others.includes(cell));

/** @type {(pieces: number[], open: number[]) => number} The fewest steps that take each piece to a cell of its own. */
function stepsLeft([piece, ...rest], open) {
  const steps = (/** @type {number} */ cell) => board.steps(row(cell) - row(piece), column(cell) - column(piece));
  return open.length && Math.min(...open.map((cell) => steps(cell) + stepsLeft(rest, without(open, [cell]))));
}

/** @type {(seat: number, armies: Armies) => Move | undefined} */
function choose(seat, [mine, theirs]) {
  const home = board.homes[seat];
  const goal = board.homes[1 - seat];
  const isEndgame = without(goal, mine).length <= ENDGAME_CELLS;
  const toFill = (/** @type {number[]} */ army) => stepsLeft(without(army, goal), without(goal, army));
  const gain = (/** @type {Move} */ move) =>
    isEndgame ? toFill(mine) - toFill(after(mine, move)) : rowsGained(seat, move);
  const nearer = (/** @type {Move} */ { from, to }) => (goal.includes(to) ? 0 : board.aside(from) - board.aside(to));
  const isLast = (/** @type {Move} */ { from }) => mine.every((to) => rowsGained(seat, { from, to }) >= 0);

  let moves = legalMoves([mine, theirs]);
  const prefer = (/** @type {(move: Move) => boolean} */ test) =>
    (moves = moves.some(test) ? moves.filter(test) : moves);
  prefer((move) => gain(move) > 0 || (!isEndgame && gain(move) === 0 && nearer(move) > 0));
  if (2 * without(home, theirs).length <= home.length) prefer((move) => home.includes(move.from));

  const scored = moves.map((move) => {
    const last = isLast(move) && rowsGained(seat, move) > 0 ? 1 : 0;
    return { move, points: POINTS.gain * gain(move) + POINTS.last * last + POINTS.centre * nearer(move) };
  });
  const best = scored.sort((a, b) => b.points - a.points).slice(0, MOVES_LOOKED_AT);
  for (const candidate of best) {
    const army = after(mine, candidate.move);
    if (without(goal, army).length === 0) return candidate.move;
    candidate.points +=
      POINTS.reply * bestGain(1 - seat, [theirs, army]) + POINTS.setup * bestGain(seat, [army, theirs]);
  }
  return best.sort((a, b) => b.points - a.points)[0]?.move;
}

/** @type {(played: string[]) => string} The move to play after these. */
function bestMove(played) {
  const cellNamed = new Map([...board.cells].map((cell) => [board.name(cell), cell]));
  let armies = board.homes;
  for (const path of played) {
    const cells = path.split("-").map((name) => cellNamed.get(name) ?? -1);
    armies = [armies[1], after(armies[0], { from: cells[0], to: cells[cells.length - 1] })];
  }
  const move = choose(played.length % 2, armies);
  return move ? `${board.name(move.from)}-${board.name(move.to)}` : "pass";
}

let played = /** @type {string[]} */ ([]);
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.trim().split(/\s+/);
  if (command === "ugi")
    console.log("id name Card\noption name Game type combo default halma var halma var star2\nugiok");
  if (command === "isready") console.log("readyok");
  if (command === "setoption" && words[1] === "Game") board = words[3] === "star2" ? STAR : HALMA;
  if (command === "position") played = words.slice(2);
  if (command === "go") console.log(`bestmove ${bestMove(played)}`);
  if (command === "quit") break;
}
