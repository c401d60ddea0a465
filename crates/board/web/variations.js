// Every line that the study has held. Lines from one start form a tree, in which each hangs from the one that it left.

import { movesOf } from "./api.js";
import { html } from "./dom.js";
import { isSame, keep, recall } from "./storage.js";
import { brief, counted, lineName } from "./wording.js";

/** @typedef {import("./api.js").Line} Line */
/** @typedef {(string | null | undefined)[]} Names By seat. */
/** @typedef {{line: Line, names: Names, title: string}} Variation */
/** @typedef {{gone: Variation | null, come: Variation | null, place: number}} Change */

/** Past this many, the oldest goes. */
const MOST_VARIATIONS = 500;

/** They are read anew each time, since another tab may have added some. */
const all = () => recall("variations") ?? [];

/** @type {(a: Line, b: Line) => boolean} */
export const haveSameStart = (a, b) =>
  a.game === b.game && a.rules === b.rules && a.start === b.start && !a.solo === !b.solo;

/** How many moves two lines share, or -1 if not even their start. @type {(a: Line, b: Line) => number} */
function shared(a, b) {
  const others = movesOf(b);
  return haveSameStart(a, b) ? [...movesOf(a), null].findIndex((move, ply) => move !== others[ply]) : -1;
}

/** @type {(whole: Line, part: Line) => boolean} */
export const goesThrough = (whole, part) => shared(whole, part) === movesOf(part).length;

/** A variation that holds this line, if there is one. @type {(line: Line) => Variation | undefined} */
export const holding = (line) => all().find((variation) => goesThrough(variation.line, line));

/**
 * Keeps a line, unless it is there already. One that it only lengthens gives way to it.
 * @param {Variation} variation
 * @param {Line} [draft] Another that gives way, if it has no moves.
 * @returns {Change}
 */
export function add({ line, names, title }, draft) {
  if (holding(line)) return { gone: null, come: null, place: 0 };
  /** @type {(old: Variation) => boolean} */
  const givesWay = (old) => goesThrough(line, old.line) || (!old.line.moves && isSame(old.line, draft));
  const gone = all().find(givesWay) ?? null;
  return replace(gone, { line, names, title });
}

/** @type {(line: Line) => Change} */
export const remove = (line) => replace(all().find((variation) => isSame(variation.line, line)) ?? null, null);

/**
 * Lines are compared as text, and one from release 0.1.0 may lack its start until the server has spelled it out.
 * @param {Line} old
 * @param {Line} line
 */
export function respell(old, line) {
  const kept = !haveSameStart(old, line) && all().find((variation) => isSame(variation.line, old));
  if (kept) replace(kept, { ...kept, line });
}

/** @type {(change: Change) => unknown} */
export const revert = ({ gone, come, place }) => replace(come, gone, place);

/**
 * @param {Variation | null} gone
 * @param {Variation | null} come
 * @param {number} [otherwise] Its place, if there is none to take.
 * @returns {Change}
 */
function replace(gone, come, otherwise) {
  const variations = all();
  const found = variations.findIndex((variation) => isSame(variation, gone));
  const place = found < 0 ? (otherwise ?? variations.length) : found;
  variations.splice(place, Number(found >= 0), ...(come ? [come] : []));
  keep("variations", variations.slice(-MOST_VARIATIONS));
  return { gone, come, place };
}

/**
 * The items of a list, with the latest tree first.
 * @param {Line} current
 * @param {(variation: Variation, ply: number) => unknown} onOpen
 * @param {(variation: Variation) => unknown} onRemove
 */
export function tree(current, onOpen, onRemove) {
  /** @type {{line: Line, branches: HTMLElement}[]} */
  const drawn = [];
  const roots = all().flatMap((variation) => {
    const { line, title } = variation;
    const [moves, forks] = [movesOf(line), drawn.map((earlier) => shared(earlier.line, line))];
    const fork = Math.max(-1, ...forks);
    const name = fork < 0 ? title || lineName(line) : `${fork + 1}. ${brief(moves[fork] ?? "")}`;
    const onclick = () => onOpen(variation, fork < 0 ? moves.length : Math.min(fork + 1, moves.length));
    const ariaCurrent = isSame(line, current) ? "true" : null;
    const open = html("button", { onclick, ariaCurrent }, name, html("small", {}, ` ${counted(moves.length, "move")}`));
    const close = html(
      "button",
      { className: "remove", ariaLabel: `Delete ${name}`, onclick: () => onRemove(variation) },
      "×",
    );
    const branches = html("ul");
    const item = html("li", {}, html("div", {}, open, close), branches);
    if (fork >= 0) drawn[forks.indexOf(fork)].branches.append(item);
    drawn.push({ line, branches });
    return fork < 0 ? [item] : [];
  });
  return roots.reverse();
}
