#!/usr/bin/env node
// A complete UGI engine for Halma from the usual start. Its option Skill runs from 20, the best, down to 0.
import { createInterface } from "node:readline";

// A cell is 32 × row + column, so that no step or jump wraps round the edge. A board holds 0, or a seat's 1 or 2.
const CELLS = [...Array(512).keys()].filter((cell) => cell % 32 < 16);
const HOME = CELLS.filter((cell) => cell % 32 < ([5, 5, 4, 3, 2][cell >> 5] ?? 0));
const CAMPS = [HOME, HOME.map((cell) => 495 - cell)];
const DIRECTIONS = [-33, -32, -31, -1, 1, 31, 32, 33];
const cellOf = (/** @type {string} */ name) => 32 * (Number(name.slice(1)) - 1) + name.charCodeAt(0) - 97;
const nameOf = (/** @type {number} */ cell) => String.fromCharCode(97 + (cell % 32)) + ((cell >> 5) + 1);
/** @type {(a: number, b: number) => number} */
const distance = (a, b) => Math.sqrt(((a % 32) - (b % 32)) ** 2 + ((a >> 5) - (b >> 5)) ** 2);

const START = new Uint8Array(512).map((_, cell) => 1 + CAMPS.findIndex((camp) => camp.includes(cell)));
let [board, mover, skill, seed] = [START, 0, 20, 1];
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const isFree = (/** @type {number} */ cell) => cell >= 0 && cell < 512 && cell % 32 < 16 && !board[cell];

/** @param {number} from */
function destinations(from) {
  const reached = new Set([from]);
  for (const cell of reached) {
    for (const step of DIRECTIONS) if (isFree(cell + 2 * step) && board[cell + step]) reached.add(cell + 2 * step);
  }
  return [...reached, ...DIRECTIONS.map((step) => from + step)].filter(isFree);
}

/** The move that gets nearest to the deepest free cell of the goal, as far as its skill lets it tell. */
function bestMove() {
  const goal = CAMPS[1 - mover];
  const [target = goal[0]] = goal.filter(isFree).sort((a, b) => distance(a, goal[0]) - distance(b, goal[0]));
  let best = { move: "pass", worth: -Infinity };
  for (const from of CELLS.filter((cell) => board[cell] === mover + 1)) {
    const aim = goal.includes(from) ? goal[0] : target;
    const urge = distance(from, goal[0]) / 10 + (START[from] === mover + 1 ? 1 : 0);
    for (const to of destinations(from).filter((to) => START[to] === 2 - mover || START[from] !== 2 - mover)) {
      const gain = distance(from, aim) - distance(to, aim);
      const worth = gain > 0 ? gain + urge + (random() * (21 - skill)) / 5 : gain - random();
      if (worth > best.worth) best = { move: `${nameOf(from)}-${nameOf(to)}`, worth };
    }
  }
  return best.move;
}

for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.trim().split(/\s+/);
  if (command === "ugi") console.log("id name Example\noption name Skill type spin default 20 min 0 max 20");
  if (command === "ugi") console.log("option name Seed type spin default 1 min 1 max 2147483646\nugiok");
  if (command === "isready") console.log("readyok");
  if (command === "setoption") [skill, seed] = words[1] === "Skill" ? [+words[3], seed] : [skill, +words[3] || 1];
  if (command === "position") [board, mover] = [START.slice(), 0];
  for (const move of command === "position" ? words.slice(2) : []) {
    const [from, to] = move === "pass" ? [] : move.split("-").map(cellOf);
    [board[from], board[to], mover] = [0, mover + 1, 1 - mover];
  }
  if (command === "go") console.log(`bestmove ${bestMove()}`);
  if (command === "quit") break;
}
