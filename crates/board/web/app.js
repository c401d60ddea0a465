// What the page's sections share, and the way from one to the study.

import { movesOf } from "./api.js";
import { amend, studying } from "./games.js";

/**
 * @typedef {object} App
 * @property {import("./api.js").Catalogue} catalogue
 * @property {import("./stage.js").Stage} stage
 * @property {import("./setup.js").Setup} setup
 */
/** @typedef {{enter: (...address: string[]) => unknown, leave: () => void}} Section */

/**
 * Has the study show the end of a game when it is next entered.
 * @param {import("./games.js").Game} game
 */
export function putInStudy(game) {
  const { id, line } = amend(game);
  studying.write({ id, moves: line.moves ?? "", ply: movesOf(line).length });
}

/** @type {(game: import("./games.js").Game, task?: "review") => void} */
export function study(game, task) {
  putInStudy(game);
  location.hash = task ? `study/${task}` : "study";
}
