// The board as something to point at: choosing a piece, lighting where it can go, and picking a move.

import { movesOf } from "./api.js";
import { svg } from "./dom.js";
import { follow } from "./drag.js";
import * as draw from "./drawing.js";
import { cellAt, place, toward } from "./geometry.js";
import { seatName } from "./rules.js";

/** @typedef {import("./api.js").Layout} Layout */
/** @typedef {import("./api.js").View} View */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {{cells: string[], jumps: number}} Choice A legal move. A step has no jumps. */
/**
 * @typedef {object} Handlers
 * @property {(route: string) => unknown} [onMove] Without it, no move can be picked.
 * @property {(cell: string) => unknown} [onCell] Takes every click, for editing.
 */
/**
 * @typedef {object} Hint
 * @property {boolean} [reach] Whether to light every legal move while no piece is chosen.
 * @property {string[]} [mistake] A worse move to draw beside it.
 * @property {boolean} [isPending] Whether it is a move that the server has yet to confirm.
 * @property {(chosen: string | null) => string[] | undefined} route What to draw, given the chosen piece.
 */

/** @type {Record<string, Point>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const HOP_MILLISECONDS = 150;

/** One layout, turned one way. */
export class Board {
  /** @type {Map<string, SVGElement>} */
  #cells;
  /** @type {Map<string, string>} Seat letters, by cell. */
  #owners = new Map();
  /** @type {Choice[]} */
  #choices = [];
  /** @type {Handlers} */
  #handlers = {};
  /** @type {Hint | null} */
  #hint = null;
  /** @type {string | null} */
  #chosen = null;
  /** @type {Map<string, SVGElement>} By cell. */
  #marbles = new Map();
  #position = "";
  #root;
  #layout;
  #places;
  #cursor;
  #last = svg("g", { class: "routes" });
  #pieces = svg("g", { class: "pieces", "aria-hidden": "true" });
  #pointer = svg("g", { class: "routes" });

  /**
   * @param {SVGSVGElement} root
   * @param {Layout} layout
   * @param {number | null} facing
   */
  constructor(root, layout, facing) {
    const hadFocus = root.contains(document.activeElement);
    this.#root = root;
    this.#layout = layout;
    this.#places = place(layout, facing);
    this.#cells = new Map(
      layout.cells.map((spot) => [spot.name, draw.put(draw.cell(layout, spot), this.#at(spot.name))]),
    );
    for (const [name, cell] of this.#cells) {
      cell.onclick = () => this.#pick(name);
      cell.onpointerdown = (event) => this.#lift(event, name);
      // A finger on a piece drags it, and anywhere else scrolls the page.
      cell.addEventListener("touchmove", (event) => this.#movable().has(name) && event.preventDefault());
      cell.onkeydown = (event) => this.#press(event, name);
      cell.onpointerenter = () => this.#point(name);
      cell.onpointerleave = () => this.#point(null);
    }
    const { half, group } = draw.tableTop(layout, this.#at);
    root.setAttribute("viewBox", `${-half} ${-half} ${2 * half} ${2 * half}`);
    root.replaceChildren(group, ...this.#cells.values(), this.#last, this.#pieces, this.#pointer);
    this.#cursor = layout.camps[facing ?? 0].corner;
    this.#moveCursor(this.#cursor, hadFocus);
  }

  /**
   * @param {View} view
   * @param {Handlers} handlers
   */
  show(view, handlers) {
    this.#handlers = handlers;
    this.#choices = [
      ...view.steps.map((text) => ({ cells: text.split("-"), jumps: 0 })),
      ...view.jumps.map((text) => text.split("-")).map((cells) => ({ cells, jumps: cells.length - 1 })),
    ];
    const position = `${view.position} ${view.line.moves}`;
    if (position !== this.#position) this.#setPieces(view);
    if (position !== this.#position || !handlers.onMove) this.#chosen = null;
    this.#position = position;
    this.#light();
  }

  /** @param {Hint | null} hint */
  suggest(hint) {
    this.#hint = hint;
    this.#light();
  }

  /** @type {(name: string) => Point} */
  #at = (name) => this.#places.get(name) ?? { x: 0, y: 0 };

  /** @param {View} view */
  #setPieces(view) {
    // The last move of every other seat, the latest at the end.
    const round = movesOf(view.line).slice(-Math.max(view.seats.length - 1, 1));
    const routes = round.map((move) => (move.includes("-") ? move.split("-") : []));
    const last = routes.at(-1) ?? [];
    const end = last.at(-1) ?? "";
    const hasJustMoved = this.#owners.has(last[0]) && !this.#owners.has(end);
    this.#owners = new Map(view.seats.flatMap(({ letter, pieces }) => pieces.map((name) => [name, letter])));
    this.#pieces.replaceChildren();
    this.#marbles.clear();
    // The piece that moved comes last, so that it flies over the others.
    for (const [name, letter] of [...this.#owners].sort(([a], [b]) => Number(a === end) - Number(b === end))) {
      const piece = this.#pieces.appendChild(draw.put(draw.piece(letter), this.#at(name)));
      this.#marbles.set(name, piece);
      if (name === end && hasJustMoved) fly(piece, last.map(this.#at));
    }
    const arrows = routes.flatMap((cells, index) => {
      const kind =
        cells === last ? "last" : `earlier seat-${view.seats.at(view.mover - routes.length + index)?.letter}`;
      return cells.length ? [draw.route(cells.map(this.#at), kind)] : [];
    });
    this.#last.replaceChildren(...arrows);
    const blockers = view.seats.flatMap((seat) => seat.blockers);
    const won = view.ending?.kind === "win" ? this.#layout.camps[view.ending.winner ?? 0].goal : [];
    for (const [name, cell] of this.#cells) {
      cell.classList.toggle("moved", name === last[0] || name === end);
      cell.classList.toggle("blocker", blockers.includes(name));
      cell.classList.toggle("won", won.includes(name));
    }
  }

  /** The moves on show, by their last cell. Where several pieces reach one cell, the most jumps are shown. */
  #lit() {
    const isShown = (/** @type {Choice} */ { cells }) => (this.#chosen ? cells[0] === this.#chosen : this.#hint?.reach);
    const shown = this.#choices.filter(isShown).sort((a, b) => a.jumps - b.jumps);
    return new Map(shown.map((choice) => [choice.cells[choice.cells.length - 1], choice]));
  }

  #movable() {
    return new Set(this.#handlers.onMove ? this.#choices.map(({ cells }) => cells[0]) : []);
  }

  #light() {
    const [lit, movable] = [this.#lit(), this.#movable()];
    for (const [name, cell] of this.#cells) {
      const [jumps, owner] = [lit.get(name)?.jumps, this.#owners.get(name)];
      if (jumps === undefined) delete cell.dataset.lit;
      else cell.dataset.lit = jumps ? "jump" : "step";
      cell.dataset.piece = owner ?? "";
      cell.querySelector(".jump-count")?.replaceChildren(jumps ? String(jumps) : "");
      cell.classList.toggle("active", Boolean(this.#handlers.onCell) || movable.has(name) || lit.has(name));
      const way = jumps === undefined ? "empty" : (["a step", "1 jump"][jumps] ?? `${jumps} jumps`);
      cell.ariaLabel = `${name}, ${owner ? seatName(owner) : way}`;
      cell.ariaPressed = movable.has(name) ? String(name === this.#chosen) : null;
    }
    this.#point(null);
  }

  /**
   * Previews the route to a cell.
   * @param {string | null} name
   */
  #point(name) {
    const preview = name ? this.#lit().get(name)?.cells : undefined;
    const cells = preview ?? this.#hint?.route(this.#chosen) ?? [];
    const kind = preview ? "preview" : this.#hint?.isPending ? "pending" : "hint";
    /** @type {(route: string[], kind: string) => SVGElement[]} */
    const arrows = (route, kind) =>
      route.length > 1 && route.every((cell) => this.#places.has(cell)) ? [draw.route(route.map(this.#at), kind)] : [];
    this.#pointer.replaceChildren(...arrows(this.#hint?.mistake ?? [], "mistake"), ...arrows(cells, kind));
  }

  /**
   * @param {PointerEvent} event
   * @param {string} name
   */
  #lift(event, name) {
    const marble = this.#marbles.get(name);
    if (!marble || event.button || !this.#movable().has(name)) return;
    /** @param {Point} point */
    const onDrag = (point) => {
      if (this.#chosen !== name) this.#pick(name);
      if (marble.isConnected) this.#pieces.append(draw.put(marble, point));
      this.#point(cellAt(this.#places, point) ?? null);
    };
    follow(event, this.#root, onDrag, (point) => {
      draw.put(marble, this.#at(name));
      const target = point && cellAt(this.#places, point);
      return target && this.#lit().has(target) && this.#pick(target);
    });
  }

  /** @param {string} name */
  #pick(name) {
    this.#moveCursor(name, false);
    if (this.#handlers.onCell) return this.#handlers.onCell(name);
    const move = this.#chosen ? this.#lit().get(name) : undefined;
    this.#chosen = !move && name !== this.#chosen && this.#movable().has(name) ? name : null;
    this.#light();
    return move && this.#handlers.onMove?.(move.cells.join("-"));
  }

  /**
   * @param {KeyboardEvent} event
   * @param {string} name
   */
  #press(event, name) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ARROWS) {
      this.#moveCursor(toward(this.#places, this.#at(name), ARROWS[event.key]) ?? name, true);
    } else if (event.key.toLowerCase() === "n") {
      const stops = [...(this.#chosen ? this.#lit().keys() : this.#movable())];
      const next = stops.at((stops.indexOf(name) + (event.shiftKey ? -1 : 1)) % stops.length);
      this.#moveCursor(next ?? name, true);
    } else if (event.key === "Enter" || event.key === " ") {
      this.#pick(name);
    } else if (event.key === "Escape") {
      this.#chosen = null;
      this.#light();
    } else {
      return;
    }
    event.preventDefault();
  }

  /**
   * The board is one stop for the Tab key.
   * @param {string} name
   * @param {boolean} focus
   */
  #moveCursor(name, focus) {
    this.#cells.get(this.#cursor)?.setAttribute("tabindex", "-1");
    this.#cursor = name;
    this.#cells.get(name)?.setAttribute("tabindex", "0");
    if (!focus) return;
    this.#cells.get(name)?.focus();
    this.#point(name);
  }
}

/**
 * @param {SVGElement} piece
 * @param {Point[]} points
 */
function fly(piece, points) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const frames = points.map((point) => ({ transform: draw.shiftTo(point), easing: "ease-in-out" }));
  piece.animate(frames, HOP_MILLISECONDS * (points.length - 1));
}
