// Study: one line to step through, branch from, edit and ask about.

import * as api from "./api.js";
import { Newest, find } from "./dom.js";
import { Editor } from "./editor.js";
import { Export } from "./export.js";
import { Insight } from "./insight.js";
import { Library } from "./library.js";
import { newGame, usualSitter } from "./local.js";
import { keep, recall } from "./storage.js";

/**
 * @typedef {object} Study
 * @property {api.Line} line The whole of it.
 * @property {number} ply How many of its moves are on the board.
 * @property {(string | null | undefined)[]} names By seat.
 * @property {string} title
 */

/** @type {(line: api.Line, names?: Study["names"]) => Study} */
export const studyOf = (line, names = []) => ({ line, ply: api.movesOf(line).length, names, title: "" });

export class StudyDesk {
  #app;
  #study;
  /** The server's suggestion. Keeping it untouched would hide the next server's. */
  #offered;
  #isShown = false;
  #editor;
  #insight;
  #export = new Export();
  #newest = new Newest();
  #slider = find("input", "ply");

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#study = this.#offered = studyOf(app.catalogue.opening);
    this.#insight = new Insight(app.stage);
    this.#editor = new Editor(
      async (view) => {
        await this.#open(studyOf(view.line));
        if (!this.#editor.isOpen) app.stage.reveal();
      },
      () => this.#open(this.#study),
    );
    new Library(app.catalogue.shelves, async ({ title, players, line }) => {
      this.#editor.close();
      await this.#open({ line: (await api.view(line)).line, ply: 0, names: players, title });
      app.stage.reveal();
    });
    find("button", "study-setup").onclick = () => {
      const { game, rules } = this.#study.line;
      app.setup.ask({
        title: "Study another game",
        line: { game, rules },
        accept: ({ line }) => this.#open(studyOf(line)),
      });
    };
    this.#wireStepper();
  }

  enter() {
    this.#isShown = true;
    return this.#open(recall("study") ?? this.#study);
  }

  leave() {
    this.#isShown = false;
    this.#newest.begin();
    this.#insight.forget();
  }

  #wireStepper() {
    /** @type {[string, string, () => number][]} */
    const controls = [
      ["first", "Home", () => 0],
      ["back", "ArrowLeft", () => this.#study.ply - 1],
      ["forward", "ArrowRight", () => this.#study.ply + 1],
      ["last", "End", () => Infinity],
    ];
    for (const [id, , target] of controls) find("button", id).onclick = () => this.#step(target());
    this.#slider.oninput = () => this.#step(this.#slider.valueAsNumber);
    document.addEventListener("keydown", (event) => {
      const control = controls.find(([, key]) => key === event.key);
      const isTaken =
        event.target instanceof Element && event.target.closest("input, textarea, select, dialog, #board");
      if (!control || isTaken || event.altKey || find("div", "stepper").hidden) return;
      event.preventDefault();
      this.#step(control[2]());
    });
  }

  /** @param {number} ply */
  #step(ply) {
    // Set at once, so that quick presses add up.
    this.#study.ply = Math.min(Math.max(ply, 0), api.movesOf(this.#study.line).length);
    return this.#open(this.#study);
  }

  /**
   * Plays a move. Any but the line's own next move replaces the rest of the line.
   * @param {api.View} view
   * @param {string} move
   */
  async #branch(view, move) {
    const { line } = await api.view(api.after(view.line, move));
    const isOnLine = `${this.#study.line.moves} `.startsWith(`${line.moves} `);
    return isOnLine ? this.#step(api.movesOf(line).length) : this.#open(studyOf(line, this.#study.names));
  }

  /** @param {Study} study */
  async #open(study) {
    // A reply may come after the user has gone to another section.
    if (!this.#isShown) return;
    const [isNewest, moves] = [this.#newest.begin(), api.movesOf(study.line)];
    const view = await api.view(api.withMoves(study.line, moves.slice(0, study.ply)));
    if (!isNewest()) return;
    this.#study = study;
    if (study !== this.#offered) keep("study", study);
    Object.assign(this.#slider, { max: moves.length, value: study.ply });
    find("p", "exhibit-title").textContent = study.title;
    find("button", "play-on").onclick = () => this.#playOn(view);
    const onCell = this.#editor.attend(view);
    await this.#app.stage.show({
      view,
      sitters: study.names.map((name) => ({ name: name ?? undefined })),
      facing: null,
      status: onCell && "Editing: a click adds or removes",
      moves,
      onPly: (ply) => this.#step(ply),
      onMove: onCell ? undefined : (move) => this.#branch(view, move),
      onCell,
    });
    if (isNewest()) await Promise.all([this.#insight.attend(view), this.#export.attend(view)]);
  }

  /** @param {api.View} view */
  #playOn(view) {
    this.#app.setup.ask({
      title: "Play from this position",
      line: view.line,
      sitter: (seat) => usualSitter(seat - view.mover),
      accept: ({ line, seats }) => {
        keep("game", newGame(line, seats));
        location.hash = "play";
      },
    });
  }
}
