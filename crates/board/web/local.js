// Play: a game on this device, between any people and computers.

import * as api from "./api.js";
import { Newest, find, messageOf, offer } from "./dom.js";
import { FILLED_GOAL } from "./rules.js";
import { listOtherGames, saveGame, savedGame, takeUp } from "./saved.js";
import { namesOf } from "./seats.js";
import { remembered } from "./storage.js";
import { brief } from "./wording.js";

/**
 * @typedef {object} LocalGame
 * @property {api.Line} line
 * @property {(string | null)[]} seats Each has a computer, or null.
 * @property {number} seed
 * @property {number} [resigned] The seat that did.
 */

/** Before a computer's move, so that people can follow a run of them. */
const PAUSE_MILLISECONDS = 450;
const RETRY_MILLISECONDS = 1500;
const HINT_MILLISECONDS = 400;
const USUAL_COMPUTER = "medium";

/** @type {(milliseconds: number) => Promise<void>} */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One person against the middle level. @type {(seat: number) => string | null} */
export const usualSitter = (seat) => (seat === 0 ? null : USUAL_COMPUTER);

/** @type {(line: api.Line, seats: (string | null)[]) => LocalGame} */
export const newGame = (line, seats) => ({ line, seats, seed: Math.floor(Math.random() * 2 ** 32) });

/** @type {(view: api.View, left: number | undefined) => api.View} */
function withResignation(view, left) {
  if (left === undefined) return view;
  const winner = view.seats.length === 2 ? 1 - left : null;
  return { ...view, ending: { kind: "resigned", winner, stranded: null, left } };
}

export class LocalPlay {
  #app;
  /** @type {LocalGame} */
  #game;
  /** @type {LocalGame | null} The server's suggestion. Keeping it unplayed would hide the next server's. */
  #offered;
  #isPaused = false;
  #facing = 0;
  #newest = new Newest();
  #follow = remembered(find("input", "follow"));

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#game = this.#offered = newGame({ ...app.catalogue.opening, start: null }, []);
    find("button", "new-game").onclick = () => {
      const { line, seats } = this.#game;
      app.setup.ask({
        title: "New game",
        line: { game: line.game, rules: line.rules },
        sitter: (seat) => (seat < seats.length ? seats[seat] : usualSitter(seat)),
        isRemembered: true,
        accept: (answer) => this.#begin(newGame(answer.line, answer.seats)),
      });
    };
    find("button", "study-game").onclick = () => app.study(this.#game.line, this.#game.seats);
  }

  enter() {
    return this.#begin(savedGame() ?? this.#game);
  }

  leave() {
    this.#newest.begin();
  }

  /** @param {LocalGame} game */
  #begin(game) {
    this.#isPaused = false;
    this.#game = game;
    if (game !== this.#offered) takeUp(game);
    this.#facing = Math.max(game.seats.indexOf(null), 0);
    return this.#goTo(game.line);
  }

  /**
   * @param {api.Line} line
   * @param {typeof api.view} viewOf
   */
  async #goTo(line, viewOf = api.view) {
    const isNewest = this.#newest.begin();
    const view = await viewOf(line);
    if (isNewest()) this.#play(view);
  }

  /**
   * Shows a position, and then the computers' moves until it is a person's turn.
   * @param {api.View} view
   */
  async #play(view) {
    const isNewest = this.#newest.begin();
    if (!this.#game.seats.length) this.#game.seats = view.seats.map((_, seat) => usualSitter(seat));
    let trouble = "";
    while (isNewest()) {
      this.#game.line = view.line;
      if (view.line.moves) this.#offered = null;
      view = withResignation(view, this.#game.resigned);
      if (this.#game !== this.#offered) saveGame(this.#game, Boolean(view.ending));
      listOtherGames(this.#game, (game) => this.#begin(game));
      await this.#show(view, trouble);
      const player = this.#game.seats[view.mover];
      if (!player || view.ending || this.#isPaused) return;
      try {
        [view] = await Promise.all([api.think(view.line, player, this.#game.seed), wait(PAUSE_MILLISECONDS)]);
        trouble = "";
      } catch (error) {
        trouble = messageOf(error);
        if (!(error instanceof api.Unavailable)) return isNewest() && this.#show(view, trouble);
        await wait(RETRY_MILLISECONDS);
      }
    }
  }

  /**
   * @param {api.View} view
   * @param {string} trouble
   */
  #show(view, trouble) {
    const { seats } = this.#game;
    const [player, people] = [seats[view.mover], seats.filter((seat) => !seat).length];
    if (!player && people > 1 && this.#follow.checked) this.#facing = view.mover;
    const sitters = seats.map((name) => (name ? { name, note: "computer" } : { note: people > 1 ? "" : "you" }));
    const activity = this.#isPaused ? "Paused" : `${namesOf(view, sitters)[view.mover]} is thinking…`;
    const onResign = !view.ending && (!player || people === 1) && (() => this.#resign(view, people));
    this.#offerButtons(view, people);
    offer("resign-game", onResign);
    offer("hint", !player && !view.ending && (() => this.#hint(view)));
    offer("review-game", view.ending && (() => this.#app.review(view.line, seats)));
    this.#app.stage.suggest(null);
    return this.#app.stage.show({
      view,
      sitters,
      facing: this.#facing,
      status: trouble || (player ? activity : undefined),
      onMove: player || view.ending ? undefined : (route) => this.#goTo(api.after(view.line, route)),
      onResign,
      onUnblock: () => this.#goTo({ ...view.line, rules: `${view.line.rules} ${FILLED_GOAL}` }, api.fit),
    });
  }

  /** @param {api.View} view */
  async #hint(view) {
    const { moves } = await api.assess(view.line, HINT_MILLISECONDS, 1);
    if (this.#app.stage.line !== view.line) return;
    this.#app.stage.suggest({ route: () => moves[0].split("-") });
    find("p", "status").lastChild?.replaceWith(`Hint: ${brief(moves[0])}`);
  }

  /**
   * @param {api.View} view
   * @param {number} people
   */
  #resign(view, people) {
    const { seats } = this.#game;
    const seat = people > 1 ? view.mover : seats.indexOf(null);
    // With more seats than two, the other people play on.
    if (seats.length > 2 && people > 1) seats[seat] = USUAL_COMPUTER;
    else this.#game.resigned = seat;
    this.#offered = null;
    return this.#play(view);
  }

  /**
   * @param {api.View} view
   * @param {number} people
   */
  #offerButtons(view, people) {
    const { seats } = this.#game;
    // Undo takes back a person's last move with the computers' replies, or one move if only computers play.
    const ownLast = seats.findIndex((_, index) => !people || !seats.at(view.mover - 1 - index)) + 1;
    const [moves, back] = [api.movesOf(view.line), view.ending?.kind === "resigned" ? 0 : ownLast];
    const undo = find("button", "undo");
    undo.disabled = moves.length < back;
    undo.onclick = () => {
      this.#isPaused = !people;
      delete this.#game.resigned;
      return this.#goTo(api.withMoves(view.line, moves.slice(0, moves.length - back)));
    };
    const pause = find("button", "pause");
    pause.hidden = people > 0 || Boolean(view.ending);
    pause.textContent = this.#isPaused ? "Go on" : "Pause";
    pause.onclick = () => {
      this.#isPaused = !this.#isPaused;
      return this.#play(view);
    };
    find("label", "follow-option").hidden = people < 2;
  }
}
