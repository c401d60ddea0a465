// Study: a line to step through, branch from, edit and ask about.

import * as api from "./api.js";
import { Newest, find, offer, toast } from "./dom.js";
import { Editor } from "./editor.js";
import { Export } from "./export.js";
import { Insight } from "./insight.js";
import { Library } from "./library.js";
import { newGame, usualSitter } from "./local.js";
import { Review } from "./review.js";
import { valueOf } from "./rules.js";
import { takeUp } from "./saved.js";
import { wireStepper } from "./stepper.js";
import { keep, recall } from "./storage.js";
import * as variations from "./variations.js";
import { counted } from "./wording.js";

/** @typedef {variations.Variation & {ply: number}} Study A whole line, and how many of its moves are on the board. */

/** @type {(line: api.Line, names?: variations.Names) => Study} */
const studyOf = (line, names = []) => ({ line, ply: api.movesOf(line).length, names, title: "" });

export class StudyDesk {
  #app;
  /** @type {Study} */
  #study;
  /** The server's suggestion. Keeping it untouched would hide the next server's. @type {Study} */
  #offered;
  /** @type {{study: Study, change: variations.Change}[]} What each change replaced, for undoing it. */
  #past = [];
  #isShown = false;
  #editor;
  #insight;
  #review;
  #export = new Export();
  #newest = new Newest();

  /** @param {import("./main.js").App} app */
  constructor(app) {
    this.#app = app;
    this.#offered = studyOf(app.catalogue.opening);
    this.#study = recall("study", sessionStorage) ?? recall("study") ?? this.#offered;
    if (!recall("variations") && this.#study !== this.#offered) variations.add(this.#study);
    this.#insight = new Insight(app.stage, (line, ply) => this.#branch(line, ply));
    this.#review = new Review((line, ply) => this.#branch(line, ply));
    this.#editor = new Editor(
      async (line, names) => {
        await this.#add(studyOf(line, names), this.#editor.isOpen ? this.#study.line : undefined);
        if (!this.#editor.isOpen) app.stage.reveal();
      },
      () => this.#open(this.#study),
    );
    new Library(app.catalogue.shelves, async ({ title, players, line }) => {
      this.#editor.close();
      await this.#add({ line: (await api.view(line)).line, ply: 0, names: players, title });
      app.stage.reveal();
    });
    find("button", "study-setup").onclick = () => {
      const { game, rules } = this.#study.line;
      const accept = (/** @type {{line: api.Line}} */ { line }) => this.#changeRules(line);
      app.setup.ask({ title: "Study another game", line: { game, rules }, accept });
    };
    find("button", "undo-study").onclick = () => this.#undo();
    wireStepper(
      () => this.#study.ply,
      (ply) => this.#step(ply),
    );
  }

  /**
   * Takes in a game, to show when the study is next entered.
   * @param {api.Line} line
   * @param {variations.Names} names
   */
  receive(line, names) {
    this.#keep(studyOf(line, names));
    variations.add(this.#study);
  }

  async enter(task = "") {
    this.#isShown = true;
    await this.#open(this.#study);
    if (task !== "review" || !this.#isShown) return;
    history.replaceState(null, "", "#study");
    find("button", "review").click();
  }

  leave() {
    this.#isShown = false;
    this.#newest.begin();
    this.#insight.forget();
  }

  /** @param {Study} study */
  #keep(study) {
    this.#study = study;
    if (study !== this.#offered) for (const storage of [localStorage, sessionStorage]) keep("study", study, storage);
  }

  /** @param {number} ply */
  #step(ply) {
    // Set at once, so that quick presses add up.
    this.#study.ply = Math.min(Math.max(ply, 0), api.movesOf(this.#study.line).length);
    return this.#open(this.#study);
  }

  /**
   * Goes to a line from the same start: along this variation, along another, or into a new one.
   * @param {api.Line} wanted
   * @param {number} ply
   */
  async #branch(wanted, ply) {
    const { line } = await api.view(wanted);
    if (variations.goesThrough(this.#study.line, line)) return this.#step(ply);
    return this.#add({ ...(variations.holding(line) ?? { ...this.#study, line }), ply });
  }

  /**
   * On the same board, the moves stay for as long as the new rules allow them.
   * @param {api.Line} fresh
   */
  async #changeRules(fresh) {
    const { line: old, names, ply } = this.#study;
    const isSameBoard = old.game === fresh.game && valueOf(old.rules, "--seats") === valueOf(fresh.rules, "--seats");
    if (!isSameBoard || old.solo || old.rules === fresh.rules) return this.#add(studyOf(fresh));
    const { line } = await api.fit({ ...old, rules: fresh.rules });
    const { length } = api.movesOf(line);
    if (length < api.movesOf(old).length)
      toast(`These rules allow ${counted(length, "move")} of the game. All of it is under Variations.`);
    return this.#add({ ...studyOf(line, names), ply: Math.min(ply, length) });
  }

  /**
   * @param {Study} study
   * @param {api.Line} [draft] An edit that this one continues.
   */
  #add(study, draft) {
    if (this.#isShown) this.#past.push({ study: this.#study, change: variations.add(study, draft) });
    return this.#open(study);
  }

  /** @param {variations.Variation} variation */
  #remove({ line }) {
    this.#past.push({ study: this.#study, change: variations.remove(line) });
    const start = api.withMoves(line, []);
    const isOnBoard = variations.goesThrough(line, this.#study.line);
    return this.#open(isOnBoard ? { ...(variations.holding(start) ?? studyOf(start)), ply: 0 } : this.#study);
  }

  #undo() {
    const last = this.#past.pop();
    if (last) variations.revert(last.change);
    return last && this.#open(last.study);
  }

  /** @param {Study} study */
  async #open(study) {
    // A reply may come after the user has gone to another section.
    if (!this.#isShown) return;
    const [isNewest, moves] = [this.#newest.begin(), api.movesOf(study.line)];
    const view = await api.view(api.withMoves(study.line, moves.slice(0, study.ply)));
    if (!isNewest()) return;
    const line = api.withMoves(view.line, moves);
    variations.respell(study.line, line);
    study.line = line;
    this.#keep(study);
    this.#describe(study, view);
    const [onCell, sitters] = [this.#editor.attend(view), study.names.map((name) => ({ name: name ?? undefined }))];
    this.#review.attend(study, view, sitters);
    await this.#app.stage.show({
      view,
      sitters,
      facing: null,
      status: onCell && "Editing: a click adds or removes",
      moves,
      onPly: (ply) => this.#step(ply),
      onMove: onCell ? undefined : (move) => this.#branch(api.after(view.line, move), study.ply + 1),
      onCell,
    });
    if (isNewest()) await Promise.all([this.#insight.attend(view), this.#export.attend(study, view)]);
  }

  /**
   * @param {Study} study
   * @param {api.View} view
   */
  #describe({ line, ply, title }, view) {
    Object.assign(find("input", "ply"), { max: api.movesOf(line).length, value: ply });
    find("p", "exhibit-title").textContent = title;
    find("button", "undo-study").disabled = !this.#past.length;
    find("button", "play-on").onclick = () => this.#playOn(view);
    const rejoin = async () => this.#add(studyOf((await api.view({ game: line.game, rules: line.rules })).line));
    offer("leave-solo", line.solo && rejoin);
    const items = variations.tree(
      line,
      (variation, ply) => this.#open({ ...variation, ply }),
      (variation) => this.#remove(variation),
    );
    find("ul", "variations").replaceChildren(...items);
  }

  /** @param {api.View} view */
  #playOn(view) {
    this.#app.setup.ask({
      title: "Play from this position",
      line: view.line,
      sitter: (seat) => usualSitter(seat - view.mover),
      accept: ({ line, seats }) => {
        takeUp(newGame(line, seats));
        location.hash = "play";
      },
    });
  }
}
