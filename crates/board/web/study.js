// Study: a game to step through, branch from, edit and ask about.

import * as api from "./api.js";
import { Newest, find, offer, onSinglePress, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { Export } from "./export.js";
import * as games from "./games.js";
import { Insight } from "./insight.js";
import { Library } from "./library.js";
import { Review } from "./review.js";
import { valueOf } from "./rules.js";
import { usualSitter } from "./setup.js";
import { wireStepper } from "./stepper.js";
import { gameItem, goesThrough, linesOf, withLine } from "./variations.js";
import { counted, moveNumber } from "./wording.js";

/** @typedef {{game: games.Game, moves: string, ply: number}} Shown A line of a game, and how much of it is played. */

/** @type {(game: games.Game) => Shown} */
const endOf = (game) => ({ game, moves: game.line.moves ?? "", ply: api.movesOf(game.line).length });

/** @type {(line: api.Line) => games.Game} */
const draftOf = (line) => games.newGame(line, [], { isDraft: true });

/** @type {(names: (string | null)[]) => games.Player[]} */
const playersOf = (names) => names.map((name) => (name ? { name } : {}));

export class StudyDesk {
  #app;
  /** At first the server's suggestion, which is not kept untouched, since it would hide the next server's. */
  #shown;
  /** @type {{shown: Shown, revert: () => unknown}[]} For undoing each change. */
  #past = [];
  #isShown = false;
  /** The id of the position that the editor is making. */
  #edited = "";
  #editor;
  #insight;
  #review;
  #export = new Export();
  #newest = new Newest();

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#shown = endOf(draftOf(app.catalogue.opening));
    this.#insight = new Insight(app.stage, (line, ply) => this.#branch(line, ply));
    this.#review = new Review(app.stage, (line, ply) => this.#branch(line, ply));
    this.#editor = new Editor(
      (edited, source) => this.#takeEdit(edited, source),
      () => this.#open(this.#shown),
    );
    new Library(app.catalogue.shelves, async ({ title, players, line }) => {
      this.#editor.close();
      await this.#add(games.newGame((await api.view(line)).line, playersOf(players), { title }), 0);
      app.stage.reveal();
    });
    find("button", "study-setup").onclick = () => {
      const { game, rules } = this.#shown.game.line;
      const accept = (/** @type {{line: api.Line}} */ { line }) => this.#changeRules(line);
      app.setup.ask({ title: "Study another game", line: { game, rules }, accept });
    };
    onSinglePress(find("button", "undo-study"), () => this.#undo());
    addEventListener("storage", () => this.#isShown && this.#listGames());
    wireStepper(
      () => this.#shown.ply,
      (ply) => this.#step(ply),
    );
  }

  async enter(task = "") {
    this.#isShown = true;
    const place = games.studying.read();
    const game = games.find(place?.id);
    await this.#open(place && game ? { ...place, game } : this.#shown);
    if (task !== "review" || !this.#isShown) return;
    history.replaceState(null, "", "#study");
    find("button", "review").click();
  }

  leave() {
    this.#isShown = false;
    this.#newest.begin();
    this.#insight.forget();
  }

  /** @param {number} ply */
  #step(ply) {
    const { game, moves } = this.#shown;
    // Set at once, so that quick presses add up.
    this.#shown.ply = Math.min(Math.max(ply, 0), api.movesOf({ ...game.line, moves }).length);
    return this.#open(this.#shown);
  }

  /**
   * Goes to a line of this game: along the one on the board, along another, or into a new one.
   * @param {api.Line} wanted
   * @param {number} ply
   * @param {boolean} [isByHand]
   */
  async #branch(wanted, ply, isByHand) {
    const { game: asked, moves: current } = this.#shown;
    const { moves = "" } = (await api.view(wanted)).line;
    if (!this.#isShown || this.#shown.game.id !== asked.id) return;
    const game = games.find(asked.id) ?? this.#shown.game;
    const known = [...(isByHand ? [current] : []), ...linesOf(game)].find((line) => goesThrough(line, moves));
    if (known !== undefined) return this.#open({ game, moves: known, ply });
    return this.#open({ game: this.#amend(game, withLine(game, moves, isByHand ? current : undefined)), moves, ply });
  }

  /**
   * @param {api.Pasted} edited
   * @param {import("./editor.js").Source} source
   */
  async #takeEdit({ line, players = [], result = null }, source) {
    const { game } = this.#shown;
    if (source === "piece" && game.id === this.#edited && linesOf(game).join("") === "") {
      return this.#open(endOf(this.#amend(game, { line })));
    }
    const kind = { piece: "Set-up", board: "Set-up", position: "Pasted position", moves: "Pasted game" }[source];
    const title = players.some(Boolean) ? "" : games.numbered(kind);
    const made = games.newGame(line, playersOf(players), { title, result, isDraft: source !== "moves" });
    this.#edited = kind === "Set-up" ? made.id : "";
    await this.#add(made);
    if (!this.#editor.isOpen) this.#app.stage.reveal();
  }

  /**
   * On the same board, a copy of the game keeps the moves for as long as the new rules allow them.
   * @param {api.Line} fresh
   */
  async #changeRules(fresh) {
    const { game, moves, ply } = this.#shown;
    const { line: old, players, title } = game;
    const isSameBoard = old.game === fresh.game && valueOf(old.rules, "--seats") === valueOf(fresh.rules, "--seats");
    if (!isSameBoard || old.solo || old.rules === fresh.rules) return this.#add(draftOf(fresh));
    const { line } = await api.fit({ ...old, moves, rules: fresh.rules });
    const { length } = api.movesOf(line);
    const allowed = counted(moveNumber(length, players.length), "move");
    if (line.moves !== moves) toast(`These rules allow ${allowed} of the game. All of it is under Games.`);
    return this.#add(games.newGame(line, players, { title, isDraft: game.isDraft }), Math.min(ply, length));
  }

  /**
   * Keeps a game, unless it is there already, and shows it.
   * @param {games.Game} made
   * @param {number} [ply]
   */
  #add(made, ply = api.movesOf(made.line).length) {
    if (!this.#isShown) return;
    const known = games.all().find((kept) => kept.title === made.title && games.areAlike(kept, made));
    if (!known) this.#past.push({ shown: this.#shown, revert: () => games.remove(made.id) });
    return this.#open({ ...endOf(known ?? games.amend(made)), ply });
  }

  /**
   * @param {games.Game} game
   * @param {Partial<games.Game>} change
   */
  #amend(game, change) {
    const before = Object.fromEntries(Object.entries(game).filter(([key]) => key in change));
    this.#past.push({ shown: this.#shown, revert: () => games.amend(game, before) });
    return games.amend(game, change);
  }

  /**
   * @param {games.Game} game
   * @param {string} [variation]
   */
  #remove(game, variation) {
    if (variation !== undefined) {
      this.#amend(game, { variations: game.variations.filter((other) => other !== variation) });
      return this.#open(this.#shown);
    }
    this.#past.push({ shown: this.#shown, revert: () => games.amend(game) });
    games.remove(game.id);
    return this.#open(game.id === this.#shown.game.id ? endOf(draftOf(this.#app.catalogue.opening)) : this.#shown);
  }

  #undo() {
    const last = this.#past.pop();
    last?.revert();
    return last && this.#open(last.shown);
  }

  /** @param {Shown} wanted */
  async #open(wanted) {
    // A reply may come after the user has gone to another section.
    if (!this.#isShown) return;
    const [isNewest, kept] = [this.#newest.begin(), games.find(wanted.game.id)];
    let game = kept ?? wanted.game;
    // The line may have been played on, taken back or deleted since.
    const lines = linesOf(game);
    const moves = lines.includes(wanted.moves) ? wanted.moves : lines[0];
    const routes = api.movesOf({ ...game.line, moves });
    const ply = Math.min(wanted.ply, routes.length);
    const view = await api.view(api.withMoves(game.line, routes.slice(0, ply)));
    if (!isNewest()) return;
    if (!game.players.length) {
      const players = view.seats.map(() => ({}));
      game = kept ? games.amend(game, { players }) : { ...game, players };
    }
    this.#shown = { game, moves, ply };
    if (kept) games.studying.write({ id: game.id, moves, ply });
    if (view.line.moves === lines[0]) view.ending = game.result ?? view.ending;
    this.#describe(view, routes.length);
    const onCell = this.#editor.attend(view);
    this.#review.attend(game, view);
    await this.#app.stage.show({
      view,
      sitters: game.players,
      facing: game.facing ?? null,
      status: onCell && "Editing: a click adds or removes",
      moves: routes,
      onPly: (ply) => this.#step(ply),
      onMove: onCell ? undefined : (move) => this.#branch(api.after(view.line, move), ply + 1, true),
      onCell,
    });
    if (isNewest()) await Promise.all([this.#insight.attend(view), this.#export.attend(game, moves, view)]);
  }

  /**
   * @param {api.View} view
   * @param {number} plies
   */
  #describe(view, plies) {
    const { game, ply } = this.#shown;
    const { line, title } = game;
    Object.assign(find("input", "ply"), { max: plies, value: ply });
    find("p", "exhibit-title").textContent = title;
    find("button", "undo-study").disabled = !this.#past.length;
    find("button", "play-on").onclick = () => this.#playOn(view);
    const rejoin = async () => this.#add(draftOf((await api.view({ game: line.game, rules: line.rules })).line));
    offer("leave-solo", line.solo && rejoin);
    this.#listGames();
  }

  #listGames() {
    /** @type {import("./variations.js").Handlers} */
    const handlers = {
      onOpen: (game, moves, ply) => this.#open({ game, moves, ply }),
      onRemove: (game, variation) => this.#remove(game, variation),
    };
    const { game: current, moves } = this.#shown;
    const items = games.all().map((game) => gameItem(game, game.id === current.id ? moves : null, handlers));
    find("ul", "variations").replaceChildren(...items);
  }

  /** @param {api.View} view */
  #playOn(view) {
    this.#app.setup.ask({
      title: "Play from this position",
      line: view.line,
      sitter: (seat) => usualSitter(seat - view.mover),
      accept: ({ line, seats }) => {
        games.playing.write(games.amend(games.localGame(line, seats)).id);
        location.hash = "play";
      },
    });
  }
}
