// Play: a game on this device, between any people and computers.

import * as api from "./api.js";
import { Newest, find, messageOf } from "./dom.js";
import { keep, recall } from "./storage.js";

/** @typedef {{line: api.Line, seats: (string | null)[], seed: number}} LocalGame A seat has a computer, or null. */

/** Before a computer's move, so that people can follow a run of them. */
const PAUSE_MILLISECONDS = 450;
const RETRY_MILLISECONDS = 1500;

/** @type {(milliseconds: number) => Promise<void>} */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** One person against the middle level. @type {(seat: number) => string | null} */
export const usualSitter = (seat) => (seat === 0 ? null : "medium");

/** @type {(line: api.Line, seats: (string | null)[]) => LocalGame} */
export const newGame = (line, seats) => ({ line, seats, seed: Math.floor(Math.random() * 2 ** 32) });

export class LocalPlay {
  #app;
  /** @type {LocalGame} */
  #game;
  /** @type {LocalGame | null} The server's suggestion. Keeping it unplayed would hide the next server's. */
  #offered;
  #isPaused = false;
  #facing = 0;
  #newest = new Newest();
  #follow = find("input", "follow");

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
        accept: (answer) => this.#begin(newGame(answer.line, answer.seats)),
      });
    };
    find("button", "study-game").onclick = () => app.study(this.#game.line, this.#game.seats);
  }

  enter() {
    return this.#begin(recall("game") ?? this.#game);
  }

  leave() {
    this.#newest.begin();
  }

  /** @param {LocalGame} game */
  #begin(game) {
    this.#isPaused = false;
    this.#game = game;
    this.#facing = Math.max(game.seats.indexOf(null), 0);
    return this.#goTo(game.line);
  }

  /** @param {api.Line} line */
  async #goTo(line) {
    const isNewest = this.#newest.begin();
    const view = await api.view(line);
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
      if (this.#game !== this.#offered) keep("game", this.#game);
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
    this.#offerButtons(view, people);
    const activity = this.#isPaused ? "Paused" : `${player} is thinking…`;
    return this.#app.stage.show({
      view,
      sitters: seats.map((name) => (name ? { name, note: "computer" } : { note: people > 1 ? "" : "you" })),
      facing: this.#facing,
      status: trouble || (player ? activity : undefined),
      onMove: player ? undefined : (route) => this.#goTo(api.after(view.line, route)),
    });
  }

  /**
   * @param {api.View} view
   * @param {number} people
   */
  #offerButtons(view, people) {
    const { seats } = this.#game;
    // Undo takes back a person's last move with the computers' replies, or one move if only computers play.
    const back = seats.findIndex((_, index) => !people || !seats.at(view.mover - 1 - index)) + 1;
    const moves = api.movesOf(view.line);
    const undo = find("button", "undo");
    undo.disabled = moves.length < back;
    undo.onclick = () => {
      this.#isPaused = !people;
      return this.#goTo(api.withMoves(view.line, moves.slice(0, -back)));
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
