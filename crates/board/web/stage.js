// What every section shows: the board, the line above it, the seats and the moves.

import * as api from "./api.js";
import { Board } from "./board.js";
import { Newest, find, html, onSubmit, toast } from "./dom.js";
import { badge } from "./drawing.js";
import { printedFacing } from "./geometry.js";
import { listMoves } from "./moves.js";
import { listSeats, namesOf } from "./seats.js";
import { blockedText, endingText, gameName } from "./wording.js";

/**
 * @typedef {object} Extras
 * @property {api.View} view
 * @property {import("./seats.js").Sitter[]} sitters
 * @property {number | null} facing The seat whose camp is nearest, until the user turns the board.
 * @property {string} [status] In place of "so-and-so to move".
 * @property {string[]} [moves] The whole game, if it goes on after the view.
 * @property {(ply: number) => unknown} [onPly]
 */
/** @typedef {Extras & import("./board.js").Handlers} Scene */

export class Stage {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{key: string, layout: api.Layout} | null} */
  #game = null;
  /** @type {{key: string, board: Board} | null} */
  #drawn = null;
  /** @type {import("./board.js").Hint | null} */
  #hint = null;
  #turns = 0;
  #newest = new Newest();
  #root = /** @type {SVGElement} */ (document.querySelector("svg#board"));

  constructor() {
    const [names, typed] = [find("input", "cell-names"), find("input", "move-text")];
    names.onchange = () => this.#root.classList.toggle("named", names.checked);
    find("button", "turn-board").onclick = () => {
      this.#turns += 1;
      return this.#scene && this.show(this.#scene);
    };
    find("button", "pass").onclick = () => this.#scene?.onMove?.("pass");
    onSubmit(find("form", "typed-move"), () => {
      if (!this.#scene?.onMove) return toast("You cannot move just now.");
      const cells = typed.value.match(/\w+/g) ?? [typed.value];
      typed.value = "";
      return this.#scene.onMove(cells.join("-"));
    });
  }

  /** @param {Scene} scene */
  async show(scene) {
    const [isNewest, { view }] = [this.#newest.begin(), scene];
    const key = JSON.stringify([view.line.game, view.line.rules, view.line.solo]);
    const layout = this.#game?.key === key ? this.#game.layout : await api.layout(view.line);
    if (!isNewest()) return;
    if (this.#game?.key !== key) this.#turns = 0;
    this.#game = { key, layout };
    this.#scene = scene;

    const first = scene.facing ?? printedFacing(layout);
    const ways = [...(first === null ? [null] : []), ...view.seats.keys()];
    const facing = ways[(ways.indexOf(first) + this.#turns) % ways.length];
    if (this.#drawn?.key !== key + facing)
      this.#drawn = { key: key + facing, board: new Board(this.#root, layout, facing) };
    this.#drawn.board.show(view, scene);
    this.#drawn.board.suggest(this.#hint);
    this.#describe(scene);
    listSeats(view, scene.sitters, layout.camps[0].goal.length);
    listMoves(view, scene.moves, scene.onPly);
  }

  /** @param {import("./board.js").Hint | null} hint */
  suggest(hint) {
    this.#hint = hint;
    this.#drawn?.board.suggest(hint);
  }

  /** On a phone the board may have been scrolled away. */
  reveal() {
    this.#root.parentElement?.scrollIntoView({ block: "nearest" });
  }

  /** Ends a section's hold on the board, so that nothing of it can be clicked while the next one loads. */
  release() {
    this.#newest.begin();
    this.#turns = 0;
    this.suggest(null);
    if (this.#scene) this.#drawn?.board.show(this.#scene.view, {});
    this.#scene = null;
  }

  /** @param {Scene} scene */
  #describe({ view, sitters, status, onMove }) {
    const names = namesOf(view, sitters);
    const example = view.jumps[0] ?? view.steps[0];
    const turn = status ?? `${names[view.mover]} ${example ? "to move" : "has no move"}`;
    const subject = view.ending ? view.ending.winner : view.mover;
    const line = find("p", "status");
    line.replaceChildren(html("span", {}, view.ending ? endingText(view.ending, names) : turn));
    if (subject !== null) line.prepend(badge(view.seats[subject].letter));
    line.classList.toggle("over", Boolean(view.ending));

    const blocked = find("p", "blocked");
    blocked.textContent = blockedText(view, names);
    blocked.hidden = !blocked.textContent;
    find("h2", "game-name").textContent = `${gameName(view.line.game)} ${view.line.rules}`;
    find("button", "pass").hidden = !onMove || Boolean(view.ending ?? example);
    find("input", "move-text").placeholder = example ? `Or type a move: ${example.replace(/-.*-/, "-")}` : "";
  }
}
