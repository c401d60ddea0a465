// The games of this browser. Each tab has its own, and none that is unfinished is lost to another.

import { movesOf } from "./api.js";
import { find, html } from "./dom.js";
import { isSame, keep, recall } from "./storage.js";
import { counted, lineName } from "./wording.js";

/** @typedef {import("./local.js").LocalGame} LocalGame */

const MOST_GAMES = 50;

/** A browser that has kept only its last game has that one. */
const allGames = () => recall("games") ?? [recall("game") ?? []].flat().filter(({ line }) => line.moves);

/** This tab's game, or in a new tab the one played last. */
export const savedGame = () => recall("game", sessionStorage) ?? recall("game");

/**
 * @param {LocalGame} game
 * @param {boolean} isOver
 */
export function saveGame(game, isOver) {
  const before = recall("game", sessionStorage);
  const outdated = before?.seed === game.seed ? [game, before] : [game];
  const others = allGames().filter((other) => !outdated.some((old) => isSame(old, other)));
  keep("games", (isOver || !game.line.moves ? others : [game, ...others]).slice(0, MOST_GAMES));
  for (const storage of [localStorage, sessionStorage]) keep("game", game, storage);
}

/**
 * Makes a game this tab's, without touching the one that it had.
 * @param {LocalGame} game
 */
export const takeUp = (game) => keep("game", game, sessionStorage);

/**
 * @param {LocalGame} current
 * @param {(game: LocalGame) => unknown} onChoose
 */
export function listOtherGames(current, onChoose) {
  const others = allGames().filter((game) => !isSame(game, current));
  const rows = others.map((game) => {
    const players = game.seats.map((name) => name ?? "person").join(" v ");
    const text = `${lineName(game.line)}: ${players}, ${counted(movesOf(game.line).length, "move")}`;
    return html("li", {}, html("button", { onclick: () => onChoose(game) }, text));
  });
  find("details", "other-games").hidden = !rows.length;
  find("ul", "saved-games").replaceChildren(...rows);
}
