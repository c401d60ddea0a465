// Turns what releases 0.1.0 and 0.2.0 kept in the browser into today's games and letters.

import { letters } from "./connection.js";
import * as games from "./games.js";
import { Slot, isAllKept, isSame } from "./storage.js";
import { shared } from "./variations.js";

/** @typedef {import("./api.js").Line} Line */
/** @typedef {{line: Line, seats: (string | null)[], seed: number, resigned?: number}} Played */
/** @typedef {{line: Line, names: (string | null)[], title: string, ply?: number}} Studied */

export function migrate() {
  /** @type {Slot<any>[]} */
  const slots = [];
  /** @type {(key: string, area?: import("./storage.js").Area) => any} */
  const take = (key, area = "localStorage") => slots[slots.push(new Slot(key, [area])) - 1].read();
  /** This tab's own comes last, so that it is the one on show. @type {(key: string) => any[]} */
  const lastOnes = (key) => [take(key), take(key, "sessionStorage")].filter(Boolean);

  for (const played of take("games")?.reverse() ?? []) keepPlayed(played);
  for (const played of lastOnes("game")) games.playing.write(keepPlayed(played).id);
  for (const studied of take("variations") ?? []) keepStudied(studied);
  for (const studied of lastOnes("study")) {
    games.studying.write({ id: keepStudied(studied).id, moves: studied.line.moves ?? "", ply: studied.ply });
  }
  for (const [code, pending] of Object.entries(take("outbox", "sessionStorage") ?? {})) {
    letters.write({ ...letters.read(), [code]: [...(letters.read()?.[code] ?? []), ...pending] });
  }
  // Whatever did not fit is taken again at the next visit.
  if (isAllKept()) for (const slot of slots) slot.write(null);
}

/** @param {Played} played */
function keepPlayed({ line, seats, seed, resigned: left }) {
  const game = games.localGame(line, seats, seed);
  if (left !== undefined) {
    game.result = { kind: "resigned", winner: seats.length === 2 ? 1 - left : null, stranded: null, left };
  }
  return games.all().find((kept) => kept.seed === seed && games.areAlike(kept, game)) ?? games.amend(game);
}

/**
 * A line that began like an earlier one, under the same names, was a variation of it.
 * @param {Studied} studied
 */
function keepStudied({ line, names, title }) {
  const seats = line.solo ? 1 : Number(line.game.match(/^(?:halma(?=4)|star(?::\d+:)?)(\d)/)?.[1] ?? 2);
  const players = Array.from({ length: seats }, (_, seat) => ({ name: names[seat] ?? undefined }));
  /** @type {(kept: games.Game) => boolean} */
  const isParent = (kept) =>
    kept.title === title && isSame(kept.players, players) && shared(kept.line, line) >= (line.moves ? 1 : 0);
  const parent = games.all().find(isParent);
  if (!parent) return games.amend(games.newGame(line, players, { title }));
  const lines = new Set([parent.line.moves ?? "", ...parent.variations, line.moves ?? ""]);
  return games.amend(parent, { variations: [...lines].slice(1) });
}
