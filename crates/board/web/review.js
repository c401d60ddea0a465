// The review of a whole game: the lead after every move, and the costliest mistakes.

import * as api from "./api.js";
import { Newest, find, html, svg } from "./dom.js";
import { badge } from "./drawing.js";
import { namesOf } from "./seats.js";
import { haveSameStart } from "./variations.js";
import { brief } from "./wording.js";

const CHART = { width: 340, height: 150, left: 30, right: 8, top: 10, bottom: 22 };

export class Review {
  /** @type {api.Line | null} The one on show. It stays while its variations are tried. */
  #reviewed = null;
  #onOpen;
  #newest = new Newest();
  #panel = find("div", "review-panel");

  /** @param {(line: api.Line, ply: number) => unknown} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
  }

  /**
   * @param {import("./study.js").Study} study
   * @param {api.View} view
   * @param {import("./seats.js").Sitter[]} sitters
   */
  attend({ line, ply }, view, sitters) {
    if (this.#reviewed && !haveSameStart(this.#reviewed, line)) this.#clear();
    const button = find("button", "review");
    button.disabled = !line.moves || Boolean(line.solo);
    button.onclick = () =>
      this.#review(
        line,
        view.seats.map(({ letter }) => letter),
        namesOf(view, sitters),
      );
    const cursor = this.#panel.querySelector(".cursor");
    const x = this.#reviewed?.moves === line.moves ? across(ply, api.movesOf(line).length) : -10;
    cursor?.setAttribute("d", `M${x} ${CHART.top}V${CHART.height - CHART.bottom}`);
  }

  #clear() {
    this.#reviewed = null;
    this.#panel.replaceChildren();
    return this.#newest.begin();
  }

  /**
   * @param {api.Line} line
   * @param {string[]} letters
   * @param {string[]} names
   */
  async #review(line, letters, names) {
    const isNewest = this.#clear();
    this.#reviewed = line;
    this.#panel.append(html("p", { role: "status" }, "master is going through the game…"));
    const review = await api.review(line).finally(() => isNewest() && this.#panel.replaceChildren());
    if (!isNewest()) return;
    const rows = review.mistakes.map((mistake) => this.#row(line, mistake, letters[mistake.seat], names[mistake.seat]));
    this.#panel.append(
      html("p", {}, `The lead in moves after each move, as master sees it ${review.depth} moves deep.`),
      chart(review, letters, (ply) => this.#onOpen(line, ply)),
      rows.length ? html("ol", { id: "mistakes" }, ...rows) : html("p", {}, "It finds no mistake."),
    );
    this.#panel.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {api.Line} line
   * @param {api.Mistake} mistake
   * @param {string} letter
   * @param {string} name
   */
  #row(line, { ply, cost, better }, letter, name) {
    const moves = api.movesOf(line);
    const harm =
      typeof cost === "number"
        ? `cost ${cost.toFixed(1)} moves`
        : { "missed-win": "missed a win", "allowed-loss": "allowed a loss" }[cost];
    /** @type {(text: string, target: api.Line) => HTMLElement} */
    const link = (text, target) =>
      html("button", { className: "move", onclick: () => this.#onOpen(target, ply) }, text);
    const advice = better
      ? [" Better: ", link(brief(better), api.withMoves(line, [...moves.slice(0, ply - 1), better]))]
      : [];
    return html(
      "li",
      { title: name },
      badge(letter),
      link(`${ply}. ${brief(moves[ply - 1])}`, line),
      ` ${harm}.`,
      ...advice,
    );
  }
}

/** @type {(ply: number, plies: number) => number} */
const across = (ply, plies) => CHART.left + ((CHART.width - CHART.left - CHART.right) * ply) / plies;

/**
 * A line for each seat, with its mistakes ringed. A click goes to that move.
 * @param {api.Review} review
 * @param {string[]} letters
 * @param {(ply: number) => unknown} onPly
 */
function chart({ leads, mistakes }, letters, onPly) {
  const { width, height, left, right, top, bottom } = CHART;
  const plies = leads.length;
  const most = Math.ceil(Math.max(1, ...leads.map(({ lead }) => Math.abs(lead ?? 0))));
  /** @type {(lead: number) => number} */
  const up = (lead) => top + ((height - top - bottom) * (most - lead)) / (2 * most);
  const points = leads.flatMap(({ seat, lead }, index) =>
    lead === null ? [] : [{ seat, ply: index + 1, x: across(index + 1, plies), y: up(lead) }],
  );
  const grid = [most, 0, -most].flatMap((lead) => [
    svg("path", { class: "grid", d: `M${left} ${up(lead)}H${width - right}` }),
    svg(
      "text",
      { x: left - 5, y: up(lead) + 4, "text-anchor": "end" },
      lead > 0 ? `+${lead}` : String(lead).replace("-", "−"),
    ),
  ]);
  const ends = [
    svg("text", { x: left, y: height - 5 }, "start"),
    svg("text", { x: width - right, y: height - 5, "text-anchor": "end" }, `move ${plies}`),
  ];
  const curves = letters.map((letter, seat) => {
    const own = points.filter((point) => point.seat === seat);
    const rings = own.filter(({ ply }) => mistakes.some((mistake) => mistake.ply === ply));
    return svg(
      "g",
      { class: `lead seat-${letter}` },
      svg("polyline", { points: own.map(({ x, y }) => `${x},${y}`).join(" ") }),
      ...rings.map(({ x, y }) => svg("circle", { cx: x, cy: y, r: 3.5 })),
    );
  });
  const attributes = {
    id: "lead-chart",
    viewBox: `0 0 ${width} ${height}`,
    role: "img",
    "aria-label": "The lead by move",
  };
  const root = svg("svg", attributes, ...grid, ...ends, svg("path", { class: "cursor" }), ...curves);
  root.onclick = ({ clientX }) => {
    const box = root.getBoundingClientRect();
    const share = (((clientX - box.x) * width) / box.width - left) / (width - left - right);
    return onPly(Math.round(plies * Math.min(Math.max(share, 0), 1)));
  };
  return root;
}
