// Play: a game on this device, between any people and computers.

import * as api from "./api.js";
import { study } from "./app.js";
import { Newest, enable, find, html, messageOf, onSinglePress } from "./dom.js";
import * as games from "./games.js";
import { namesOf } from "./seats.js";
import { USUAL_COMPUTER, usualSitter } from "./setup.js";
import { remembered } from "./storage.js";
import { brief, gameLabel, resignQuestion, unblockQuestion } from "./wording.js";

/** Before a computer's move, so that people can follow a run of them. */
const PAUSE_MILLISECONDS = 450;
const RETRY_MILLISECONDS = 1500;
const HINT_MILLISECONDS = 400;

/** @type {(milliseconds: number) => Promise<void>} */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export class LocalPlay {
  #app;
  /** @type {games.Game} */
  #game;
  #isPaused = false;
  #newest = new Newest();
  #follow = remembered(find("input", "follow"));

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#game = games.localGame({ ...app.catalogue.opening, start: null }, []);
    find("button", "new-game").onclick = () => {
      const { line, players } = this.#game;
      app.setup.ask({
        title: "New game",
        line: { game: line.game, rules: line.rules },
        sitter: (seat) => (seat < players.length ? (players[seat].name ?? null) : usualSitter(seat)),
        isRemembered: true,
        accept: (answer) => this.#begin(games.amend(games.localGame(answer.line, answer.seats))),
      });
    };
    find("button", "study-game").onclick = () => this.#study();
    addEventListener("storage", () => this.#listOthers());
    addEventListener("pagehide", () => games.release(this.#game.id));
  }

  enter() {
    return this.#begin(games.find(games.playing.read()) ?? this.#game);
  }

  leave() {
    this.#newest.begin();
  }

  /** @param {games.Game} game */
  async #begin(game) {
    const [isNewest, left] = [this.#newest.begin(), games.find(this.#game.id)];
    games.release(this.#game.id);
    const isBlank = left && !left.line.moves && !left.variations.length && games.studying.read()?.id !== left.id;
    if (isBlank && left.id !== game.id) games.remove(left.id);
    this.#isPaused = false;
    this.#game = game;
    const view = await api.view(game.line);
    if (!isNewest()) return;
    const usualSeats = view.seats.map((_, seat) => usualSitter(seat));
    if (!game.players.length) this.#game = games.localGame(view.line, usualSeats);
    this.#play(view, game.result);
  }

  /** @param {Partial<games.Game>} change */
  #change(change) {
    const changed = { ...this.#game, ...change };
    // The server's suggestion is not kept unplayed, since it would hide the next server's.
    if (!games.find(changed.id) && !changed.line.moves && games.areAlike(changed, this.#game)) return;
    this.#game = games.play(this.#game, change);
    games.playing.write(this.#game.id);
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
   * @param {api.Ending | null} verdict How the people have ended the game.
   * @returns {Promise<unknown>}
   */
  async #play(view, verdict = null) {
    const isNewest = this.#newest.begin();
    view = { ...view, ending: verdict ?? view.ending };
    let trouble = "";
    while (isNewest()) {
      this.#change({ line: view.line, result: view.ending });
      this.#listOthers();
      await this.#show(view, trouble);
      const { players, seed = 0 } = this.#game;
      const computer = players[view.mover].name;
      if (!computer || view.ending || this.#isPaused) return;
      try {
        [view] = await Promise.all([api.think(view.line, computer, seed), wait(PAUSE_MILLISECONDS)]);
        trouble = "";
      } catch (error) {
        trouble = messageOf(error);
        if (!(error instanceof api.Unavailable)) return isNewest() && this.#show(view, trouble);
        await wait(RETRY_MILLISECONDS);
      }
    }
  }

  /** Their seats. */
  #people() {
    return [...this.#game.players.keys()].filter((seat) => !this.#game.players[seat].isComputer);
  }

  /**
   * @param {api.View} view
   * @param {string} trouble
   */
  #show(view, trouble) {
    const [{ players }, people] = [this.#game, this.#people()];
    const mayMove = people.includes(view.mover) && !view.ending;
    if (mayMove && people.length > 1 && this.#follow.checked) this.#change({ facing: view.mover });
    const you = people.length > 1 ? "" : "you";
    const sitters = players.map(({ name }) => ({ name, note: name ? "computer" : you }));
    const names = namesOf(view, sitters);
    const activity = this.#isPaused ? "Paused" : `${names[view.mover]} is thinking…`;
    /** Of several people, the one whom the button is about. @type {(seat: number | null) => number | undefined} */
    const resigner = (seat) => people.find((person) => !view.ending && (people.length === 1 || person === seat));
    const [own, blocked] = [resigner(view.mover), resigner(view.blocked)];
    this.#offerButtons(view, people);
    enable("resign-game", own !== undefined && (() => this.#resign(view, own, names)));
    enable("hint", mayMove && (() => this.#hint(view)));
    enable("review-game", view.ending && view.line.moves && (() => this.#study("review")));
    find("p", "hint-reason").textContent = "";
    this.#app.stage.suggest(null);
    return this.#app.stage.show({
      view,
      sitters,
      facing: this.#game.facing ?? 0,
      status: trouble || (people.includes(view.mover) ? undefined : activity),
      onMove: mayMove ? (route) => this.#goTo(api.after(view.line, route)) : undefined,
      resigning: blocked !== undefined && { seat: blocked, act: () => this.#resign(view, blocked, names) },
      onUnblock: () =>
        confirm(unblockQuestion(view, names)) &&
        this.#play(view, { kind: "unblocked", winner: view.blocked, stranded: null }),
    });
  }

  /** @param {"review"} [task] */
  #study(task) {
    if (this.#game.players.length) study(this.#game, task);
  }

  /** @param {api.View} view */
  async #hint(view) {
    const { moves, reason } = await api.assess(view.line, HINT_MILLISECONDS, 1);
    if (this.#app.stage.line !== view.line) return;
    this.#app.stage.suggest({ route: () => moves[0].split("-") });
    find("p", "status").lastChild?.replaceWith(`Hint: ${brief(moves[0])}`);
    find("p", "hint-reason").textContent = reason;
  }

  /**
   * @param {api.View} view
   * @param {number} seat
   * @param {string[]} names
   */
  #resign(view, seat, names) {
    const { players } = this.#game;
    const playsOn = players.length > 2 && this.#people().length > 1;
    if (!confirm(resignQuestion(names[seat], playsOn))) return;
    const winner = players.length === 2 ? 1 - seat : null;
    if (!playsOn) return this.#play(view, { kind: "resigned", winner, stranded: null, left: seat });
    this.#change({ players: players.with(seat, { name: USUAL_COMPUTER, isComputer: true }) });
    return this.#play(view);
  }

  /**
   * @param {api.View} view
   * @param {number[]} people
   */
  #offerButtons(view, people) {
    const { players } = this.#game;
    // Undo takes back a verdict, or a person's last move with the computers' replies, or else one move.
    const ownLast =
      players.findIndex((_, back) => !people.length || !players.at(view.mover - 1 - back)?.isComputer) + 1;
    const isVerdict = view.ending?.kind === "resigned" || view.ending?.kind === "unblocked";
    const [moves, back] = [api.movesOf(view.line), isVerdict ? 0 : ownLast];
    const undo = find("button", "undo");
    undo.disabled = moves.length < back;
    onSinglePress(undo, () => {
      this.#isPaused = !people.length;
      return this.#goTo(api.withMoves(view.line, moves.slice(0, moves.length - back)));
    });
    const pause = find("button", "pause");
    pause.hidden = people.length > 0;
    pause.disabled = Boolean(view.ending);
    pause.textContent = this.#isPaused ? "Go on" : "Pause";
    pause.onclick = () => {
      this.#isPaused = !this.#isPaused;
      return this.#play(view);
    };
    find("label", "follow-option").hidden = people.length < 2;
  }

  #listOthers() {
    /** @type {(game: games.Game) => unknown} */
    const isUnfinished = ({ id, seed, line, result }) =>
      id !== this.#game.id && seed !== undefined && line.moves && !result;
    /** @param {games.Game} game */
    const row = (game) => {
      const { title, details } = gameLabel(game);
      const onclick = () => this.#begin(games.find(game.id) ?? game);
      return html("li", {}, html("button", { onclick }, title, html("small", {}, ` ${details}`)));
    };
    const rows = games.all().filter(isUnfinished).map(row);
    find("details", "other-games").hidden = !rows.length;
    find("ul", "saved-games").replaceChildren(...rows);
  }
}
