// The SVG of a board, its pieces and their routes. board.css gives them their looks.

import { svg } from "./dom.js";
import { crest } from "./geometry.js";

/** @typedef {import("./api.js").Layout} Layout */
/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {(name: string) => Point} PlaceOf */

/** @type {Record<string, string>} */
const LETTERS = {
  o: "M0-.16a.16.16 0 1 0 0 .32a.16.16 0 1 0 0-.32",
  x: "M-.14-.14L.14.14M.14-.14L-.14.14",
  y: "M-.14-.15L0 .01L.14-.15M0 .01V.18",
  t: "M-.15-.14H.15M0-.14V.18",
  u: "M-.13-.15V.04a.13.13 0 0 0 .26 0V-.15",
  b: "M-.1-.19V.06a.115.115 0 1 0 0-.01",
};

/** @type {(point: Point) => string} */
export const shiftTo = ({ x, y }) => `translate(${x.toFixed(3)}px, ${y.toFixed(3)}px)`;

/**
 * @param {SVGElement} element
 * @param {Point} point
 */
export function put(element, point) {
  element.style.transform = shiftTo(point);
  return element;
}

/** @param {string} letter */
export function piece(letter) {
  return svg(
    "g",
    { class: `piece seat-${letter}` },
    svg("circle", { class: "shadow", cx: 0.025, cy: 0.055, r: 0.39 }),
    svg("circle", { class: "marble", r: 0.38 }),
    svg("path", { class: "shine", d: "M-.28-.09A.295.295 0 0 1-.06-.29" }),
    svg("path", { class: "letter", d: LETTERS[letter] }),
  );
}

/**
 * A piece to stand beside text.
 * @param {string} letter
 */
export const badge = (letter) =>
  svg("svg", { class: "badge", viewBox: "-.45 -.45 .92 .92", "aria-hidden": "true" }, piece(letter));

/**
 * The bare board, and the half width of the picture.
 * @param {Layout} layout
 * @param {PlaceOf} placeOf
 */
export function tableTop(layout, placeOf) {
  const reach = Math.max(...layout.cells.map(({ name }) => Math.abs(placeOf(name).y)));
  const half = reach + (layout.star ? 0.85 : 1.1);
  const edge = half - 0.06;
  const top = layout.star
    ? svg("circle", { class: "table-top", r: edge })
    : svg("rect", { class: "table-top", x: -edge, y: -edge, width: 2 * edge, height: 2 * edge, rx: 0.3 });
  const links = layout.links.map((ends) => {
    const [a, b] = ends.map(placeOf);
    return svg("line", { class: "link", x1: a.x, y1: a.y, x2: b.x, y2: b.y });
  });
  return { half, group: svg("g", { "aria-hidden": "true" }, top, ...links, ...edgeLabels(layout, placeOf)) };
}

/**
 * Column letters and row numbers just outside a grid, however it is turned.
 * @param {Layout} layout
 * @param {PlaceOf} placeOf
 */
function edgeLabels(layout, placeOf) {
  /** @type {(text: string, outer: string, inner: string) => SVGElement} */
  const label = (text, outer, inner) => {
    const [a, b] = [placeOf(outer), placeOf(inner)];
    return svg("text", { class: "edge-label", x: a.x + 0.77 * (a.x - b.x), y: a.y + 0.77 * (a.y - b.y) }, text);
  };
  return (layout.star ? [] : layout.cells).flatMap(({ name, x, y }) => {
    const [column, row] = [name[0], name.slice(1)];
    return [...(y === 0 ? [label(column, name, `${column}2`)] : []), ...(x === 0 ? [label(row, name, `b${row}`)] : [])];
  });
}

/**
 * A cell with every mark that it can show. Its attributes decide which do.
 * @param {Layout} layout
 * @param {import("./api.js").Spot} spot
 */
export function cell(layout, { name, x, y }) {
  // A camp has the colour of the seat that is heading for it.
  const owner = layout.camps.find(({ goal }) => goal.includes(name));
  const classes = ["cell", owner ? `camp seat-${owner.letter}` : "", !layout.star && (x + y) % 2 ? "dark" : ""];
  const ground = layout.star
    ? [svg("circle", { class: "ground", r: 0.5 }), svg("circle", { class: "hole", r: 0.17 })]
    : [svg("rect", { class: "ground", x: -0.5, y: -0.5, width: 1, height: 1 })];
  return svg(
    "g",
    { class: classes.join(" "), "data-cell": name, role: "button", tabindex: -1 },
    ...ground,
    svg("circle", { class: "halo", r: 0.44 }),
    svg("text", { class: "cell-name" }, name),
    svg("circle", { class: "step-mark", r: 0.2 }),
    svg("circle", { class: "jump-mark", r: 0.32 }),
    svg("text", { class: "jump-count" }),
  );
}

/**
 * @param {Point[]} points The start and every landing.
 * @param {string} kind Its classes, such as `last`, `preview` or `hint`.
 */
export function route(points, kind) {
  const hops = points.slice(1).map((to, index) => hop(points[index], to));
  const d = hops.join("");
  return svg("g", { class: `route ${kind}` }, svg("path", { class: "casing", d }), svg("path", { d }));
}

/**
 * An arrow that stops short of both cells, so that what is on them stays readable.
 * @param {Point} from
 * @param {Point} to
 */
function hop(from, to) {
  const top = crest(from, to);
  /** @type {(origin: Point, length: number, turn?: number) => string} A point on the way to the crest. */
  const out = (origin, length, turn = 0) => {
    const angle = Math.atan2(top.y - origin.y, top.x - origin.x) + turn;
    return `${origin.x + length * Math.cos(angle)} ${origin.y + length * Math.sin(angle)}`;
  };
  const tip = out(to, 0.43);
  return `M${out(from, 0.3)}Q${top.x} ${top.y} ${tip}M${out(to, 0.6, 0.2)}L${tip}L${out(to, 0.6, -0.2)}`;
}
