// Making a position: piece by piece, or from pasted text.

import * as api from "./api.js";
import { find, html } from "./dom.js";
import { badge } from "./drawing.js";
import { seatName } from "./rules.js";

/** @typedef {Record<string, number>} Pieces Seats, by cell. */
/** @typedef {(view: api.View) => Promise<api.Pasted>} Edit */
/** @typedef {"piece" | "board" | "position" | "moves"} Source What was changed or pasted. */

/** A fresh position has all of its game's seats, also after a lone army's record. @type {(line: api.Line) => api.Line} */
const withAllSeats = (line) => (line.solo ? { game: line.game, rules: line.rules } : line);

export class Editor {
  /** @type {api.View | null} */
  #view = null;
  /** @type {Promise<unknown>} Each edit waits for the last, so that quick clicks all count. */
  #edits = Promise.resolve();
  #brush = 0;
  #onChange;
  #panel = find("details", "editor");
  #mover = find("select", "mover");

  /**
   * @param {(edited: api.Pasted, source: Source) => Promise<unknown>} onChange
   * @param {() => unknown} onToggle
   */
  constructor(onChange, onToggle) {
    this.#onChange = onChange;
    this.#panel.ontoggle = onToggle;
    const [pasted, onesHome] = [find("textarea", "pasted"), find("select", "ones-home")];
    /** @type {Record<string, [Source, Edit]>} */
    const buttons = {
      "clear-board": ["board", ({ line, mover }) => api.setUp(withAllSeats(line), {}, mover)],
      "reset-board": ["board", ({ line }) => api.view({ game: line.game, rules: line.rules })],
      "read-position": ["position", ({ line }) => api.read(withAllSeats(line), pasted.value, onesHome.value || null)],
      "read-moves": ["moves", ({ line }) => api.readMoves(line, pasted.value)],
    };
    for (const [id, [source, edit]] of Object.entries(buttons)) {
      find("button", id).onclick = () => this.#apply(edit, source);
    }
    this.#mover.onchange = () => {
      const mover = this.#mover.selectedIndex;
      return this.#apply((view) => api.setUp(view.line, piecesOf(view), mover));
    };
  }

  get isOpen() {
    return this.#panel.open;
  }

  close() {
    this.#panel.open = false;
  }

  /**
   * @param {api.View} view
   * @returns {((cell: string) => unknown) | undefined} What a click on the board does while the editor is open.
   */
  attend(view) {
    if (view.seats.length !== this.#view?.seats.length) this.#offerSeats(view.seats.map((seat) => seat.letter));
    this.#view = view;
    this.#mover.selectedIndex = view.mover;
    return this.isOpen ? (cell) => this.#paint(cell, this.#brush) : undefined;
  }

  /** @param {string[]} letters */
  #offerSeats(letters) {
    this.#brush = 0;
    const brushes = letters.map((letter, seat) => {
      const onchange = () => (this.#brush = seat);
      const input = html("input", {
        type: "radio",
        name: "brush",
        ariaLabel: seatName(letter),
        checked: !seat,
        onchange,
      });
      return html("label", {}, input, badge(letter));
    });
    find("div", "brushes").replaceChildren(...brushes);
    this.#mover.replaceChildren(...letters.map((letter) => new Option(seatName(letter))));
  }

  /**
   * @param {string} cell
   * @param {number} brush
   */
  #paint(cell, brush) {
    return this.#apply((view) => {
      const pieces = piecesOf(view);
      if (cell in pieces) delete pieces[cell];
      else pieces[cell] = brush;
      return api.setUp(view.line, pieces, view.mover);
    });
  }

  /**
   * @param {Edit} edit
   * @param {Source} source
   */
  #apply(edit, source = "piece") {
    const next = async () => {
      const edited = this.#view && (await edit(this.#view));
      return edited && this.#onChange(edited, source);
    };
    this.#edits = this.#edits.then(next, next);
    return this.#edits;
  }
}

/** @type {(view: api.View) => Pieces} */
const piecesOf = (view) =>
  Object.fromEntries(view.seats.flatMap(({ pieces }, seat) => pieces.map((cell) => [cell, seat])));
