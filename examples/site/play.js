// You play the blue pieces against a level of levels.toml. docs/your-site.md says how to get that file.

import { open } from "halma-lab";

const players = await (await fetch("levels.toml")).text();
const game = await open({ game: "star2", players });
const [levels, status, board] = ["select", "p", "svg"].map((tag) => document.getElementsByTagName(tag)[0]);
for (const [, name] of players.matchAll(/^\[players\.(\w+)\]/gm)) levels.append(new Option(name));

let [position, chosen, isBusy] = [game.start, "", false];
const [xs, ys] = [game.cells.map((cell) => cell.x), game.cells.map((cell) => cell.y)];
const [left, top] = [Math.min(...xs) - 1, Math.min(...ys) - 1];
board.setAttribute("viewBox", `${left} ${top} ${Math.max(...xs) + 1 - left} ${Math.max(...ys) + 1 - top}`);
for (const { name, x, y } of game.cells) {
  const circle = board.appendChild(document.createElementNS("http://www.w3.org/2000/svg", "circle"));
  for (const [key, value] of Object.entries({ id: name, cx: x, cy: y })) circle.setAttribute(key, String(value));
  circle.addEventListener("click", () => isBusy || click(name));
}
draw();

function draw({ pieces, result } = game.state(position)) {
  const moves = game.moves(position);
  for (const circle of board.children) {
    const isLit = circle.id === chosen || moves.includes(`${chosen}-${circle.id}`);
    circle.setAttribute("class", `${pieces[circle.id] ?? ""} ${isLit ? "lit" : ""}`);
  }
  status.textContent = result ?? (isBusy ? "Wait…" : "Your move");
}

/** @param {string} move Its piece hops along its route. */
async function play(move) {
  const [state, [from, ...landings]] = [game.state(position), game.route(position, move)];
  delete state.pieces[from];
  for (const cell of landings) {
    draw({ ...state, pieces: { ...state.pieces, [cell]: state.mover } });
    await new Promise((resolve) => setTimeout(resolve, 150));
  }
  position = game.play(position, move);
}

/** @param {string} cell */
async function click(cell) {
  const move = `${chosen}-${cell}`;
  isBusy = game.moves(position).includes(move);
  chosen = isBusy ? "" : cell;
  if (isBusy) await play(move);
  const level = /** @type {HTMLSelectElement} */ (levels).value;
  if (isBusy && !game.state(position).result) await play(await game.think(position, level));
  isBusy = false;
  draw();
}
