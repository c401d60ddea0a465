// What every section shows: the board, the line above it, the seats and the moves.

import * as api from "./api.js";
import { Board } from "./board.js";
import { Newest, find, html, messageOf, notify, offer, onSubmit, toast } from "./dom.js";
import { badge } from "./drawing.js";
import { printedFacing } from "./geometry.js";
import { listMoves } from "./moves.js";
import { listSeats, namesOf } from "./seats.js";
import { remembered } from "./storage.js";
import { blockedText, endingText, lineName } from "./wording.js";

/**
 * @typedef {object} Extras
 * @property {api.View} view
 * @property {import("./seats.js").Sitter[]} sitters
 * @property {number | null} facing The seat whose camp is nearest, until the user turns the board.
 * @property {string} [status] In place of "so-and-so to move".
 * @property {string[]} [moves] The whole game, if it goes on after the view.
 * @property {(ply: number) => unknown} [onPly]
 * @property {false | (() => unknown)} [onUnblock] The ways out of a blocked goal.
 * @property {false | {seat: number, act: () => unknown}} [resigning]
 */
/** @typedef {Extras & import("./board.js").Handlers} Scene */

export class Stage {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {{key: string, layout: api.Layout, facing: number | null} | null} */
  #game = null;
  /** @type {{key: string, board: Board} | null} */
  #drawn = null;
  /** @type {import("./board.js").Hint | null} */
  #hint = null;
  #turns = 0;
  /** Whether the message on show is about a typed move. */
  #isComplaining = false;
  #newest = new Newest();
  #root = /** @type {SVGSVGElement} */ (document.querySelector("svg#board"));

  constructor() {
    const typed = find("input", "move-text");
    // The style sheet looks at these two.
    remembered(find("input", "cell-names"));
    remembered(find("input", "zoom")).onchange = () => this.#centre();
    find("button", "turn-board").onclick = () => {
      this.#turns += 1;
      return this.#scene && this.show(this.#scene);
    };
    find("button", "pass").onclick = () => this.#scene?.onMove?.("pass");
    typed.oninput = () => this.#endComplaint();
    onSubmit(find("form", "typed-move"), () => this.#playTyped(typed));
  }

  /** @param {Scene} scene */
  async show(scene) {
    const [isNewest, { view }] = [this.#newest.begin(), scene];
    const key = JSON.stringify([view.line.game, view.line.rules, view.line.solo]);
    const known = this.#game?.key === key && this.#game.layout;
    const layout =
      known || (await api.layout(view.line).catch((error) => isNewest() && this.fail(error, () => this.show(scene))));
    if (!isNewest() || !layout) return;
    notify("failure", "");
    const [before, isTurned] = [this.#scene?.view, !known || this.#game?.facing !== scene.facing];
    if (isTurned) this.#turns = 0;
    this.#game = { key, layout, facing: scene.facing };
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
    if (isTurned || !before) return this.#centre();
    if (view.ending && !before.ending) this.reveal();
    if (view.position === before.position) return;
    this.#endComplaint();
    this.#followMove(view);
  }

  /**
   * The text stays until it is a legal move.
   * @param {HTMLInputElement} typed
   */
  async #playTyped(typed) {
    const scene = this.#scene;
    this.#isComplaining = true;
    if (!scene?.onMove) return toast("You cannot move just now.");
    const cells = typed.value.match(/\w+/g) ?? [typed.value];
    const { line } = await api.view(api.after(scene.view.line, cells.join("-")));
    if (this.#scene?.view.position !== scene.view.position) return;
    typed.value = "";
    return this.#scene.onMove?.(api.movesOf(line).at(-1) ?? "");
  }

  #endComplaint() {
    if (this.#isComplaining) toast("");
    this.#isComplaining = false;
  }

  /** The line on show. */
  get line() {
    return this.#scene?.view.line;
  }

  /**
   * Says that something could not be loaded.
   * @param {unknown} error
   * @param {() => unknown} retry
   */
  fail(error, retry) {
    notify("failure", messageOf(error));
    offer("retry", retry);
  }

  /** Scrolls a zoomed board to the army that is to move. */
  #centre() {
    const { view } = this.#scene ?? {};
    const army = this.#root.querySelectorAll(`[data-piece="${view?.seats[view.mover].letter}"]`);
    scrollTo(army[army.length >> 1], true);
  }

  /**
   * Scrolls a zoomed board to where the last move ended, if that is out of sight.
   * @param {api.View} view
   */
  #followMove({ line }) {
    scrollTo(this.#root.querySelector(`[data-cell="${line.moves?.split(/[ -]/).at(-1)}"]`), false);
  }

  /** @param {import("./board.js").Hint | null} hint */
  suggest(hint) {
    this.#hint = hint;
    this.#drawn?.board.suggest(hint);
  }

  /** On a phone the board may have been scrolled away. */
  reveal() {
    for (const part of ["frame", "headline"]) find("div", part).scrollIntoView({ block: "nearest" });
  }

  /** Clears the board, so that nothing of one section or table is on show while the next one loads. */
  release() {
    this.#newest.begin();
    this.#scene = this.#drawn = this.#hint = null;
    const texts = [find("p", "status"), find("h2", "game-name"), find("ul", "seats"), find("ol", "moves")];
    for (const part of [this.#root, ...texts]) part.replaceChildren();
    find("p", "status").className = "";
    for (const notice of ["blocked", "failure"]) notify(notice, "");
    find("button", "pass").hidden = true;
  }

  /** @param {Scene} scene */
  #describe({ view, sitters, status, onMove, onUnblock, resigning }) {
    const names = namesOf(view, sitters);
    const example = view.jumps[0] ?? view.steps[0];
    const turn = status ?? `${names[view.mover]} ${example ? "to move" : "has no move"}`;
    const subject = view.ending ? view.ending.winner : view.mover;
    const line = find("p", "status");
    line.replaceChildren(html("span", {}, view.ending ? endingText(view.ending, names) : turn));
    if (subject !== null) line.prepend(badge(view.seats[subject].letter));
    line.classList.toggle("over", Boolean(view.ending));

    notify("blocked", view.ending ? "" : blockedText(view, names));
    offer("unblock", onUnblock);
    find("button", "unblock").textContent = `Count the goal as full: ${names[view.blocked ?? 0]} wins`;
    offer("resign-blocked", resigning && resigning.act);
    if (resigning) find("button", "resign-blocked").textContent = `Resign as ${names[resigning.seat]}`;
    find("h2", "game-name").textContent = lineName(view.line);
    find("button", "pass").hidden = !onMove || Boolean(view.ending ?? example);
    find("input", "move-text").placeholder = example ? `Or type a move: ${example.replace(/-.*-/, "-")}` : "";
  }
}

/**
 * @param {Element | null | undefined} cell
 * @param {boolean} always Also if it is in sight.
 */
function scrollTo(cell, always) {
  const frame = find("div", "frame");
  const [spot, box] = [cell?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (!spot) return;
  const isInSight =
    spot.left >= box.left && spot.right <= box.right && spot.top >= box.top && spot.bottom <= box.bottom;
  if (always || !isInSight) frame.scrollBy(spot.x - box.x - box.width / 2, spot.y - box.y - box.height / 2);
}
