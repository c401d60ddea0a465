// The review of a whole game: the lead after every move, where it was decided, and the costliest mistakes.

import * as api from "./api.js";
import { Newest, find, html, svg } from "./dom.js";
import { badge } from "./drawing.js";
import * as games from "./games.js";
import { namesOf } from "./seats.js";
import { goesThrough } from "./variations.js";
import { brief, moveNumber } from "./wording.js";

const CHART = { width: 340, height: 150, left: 30, right: 8, top: 10, bottom: 22 };

export class Review {
  /** The game and the moves that the panel is about. It stays while their variations are tried. */
  #about = "";
  #stage;
  #onOpen;
  #newest = new Newest();
  #panel = find("div", "review-panel");

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {(line: api.Line, ply: number) => unknown} onOpen
   */
  constructor(stage, onOpen) {
    this.#stage = stage;
    this.#onOpen = onOpen;
  }

  /**
   * @param {games.Game} game
   * @param {api.View} view
   */
  attend(game, view) {
    const { id, line, reviewed } = game;
    if (this.#about !== `${id} ${line.moves}`) {
      this.#about = `${id} ${line.moves}`;
      this.#newest.begin();
      this.#panel.replaceChildren();
      if (reviewed && reviewed.moves === line.moves) this.#show(game, reviewed.review, view);
    }
    const button = find("button", "review");
    button.disabled = !line.moves || Boolean(line.solo);
    button.onclick = () => this.#review(game, view);
    const isOnLine = goesThrough(line.moves ?? "", view.line.moves ?? "");
    const x = isOnLine ? across(api.movesOf(view.line).length, api.movesOf(line).length) : -10;
    this.#panel.querySelector(".cursor")?.setAttribute("d", `M${x} ${CHART.top}V${CHART.height - CHART.bottom}`);
  }

  /**
   * @param {games.Game} game
   * @param {api.View} view
   */
  async #review(game, view) {
    const isNewest = this.#newest.begin();
    this.#panel.replaceChildren(html("p", { role: "status" }, "master is going through the game…"));
    const names = namesOf(view, game.players).map((name, seat) => (seat === game.own ? "You" : name));
    const review = await api.review(game.line, names).finally(() => isNewest() && this.#panel.replaceChildren());
    if (games.find(game.id)) games.amend(game, { reviewed: { moves: game.line.moves ?? "", review } });
    if (!isNewest()) return;
    this.#show(game, review, view);
    this.#panel.scrollIntoView({ block: "nearest" });
  }

  /**
   * A player is told of their own game, and an onlooker of everyone's.
   * @param {games.Game} game
   * @param {api.Review} review
   * @param {api.View} view
   */
  #show({ line, own }, review, view) {
    const isTold = (/** @type {number} */ seat) => seat === (own ?? seat);
    const letters = view.seats.map(({ letter }) => letter);
    const mistakes = review.mistakes.filter(({ seat }) => isTold(seat));
    const stories = review.stories.filter((_, seat) => isTold(seat));
    const rows = mistakes.map((mistake) => this.#row(line, mistake, letters));
    this.#panel.append(
      ...stories.map((story) => html("p", { className: "story" }, story)),
      chart({ ...review, mistakes }, letters, (ply) => this.#onOpen(line, ply)),
      html("p", {}, `The lead in moves after each move, as master sees it ${review.depth} plies deep.`),
      rows.length ? html("ol", { id: "mistakes" }, ...rows) : html("p", {}, "It finds no clear mistake."),
    );
  }

  /**
   * @param {api.Line} line
   * @param {api.Mistake} mistake
   * @param {string[]} letters
   */
  #row(line, { ply, seat, cost, better, reason }, letters) {
    const moves = api.movesOf(line);
    const harm =
      typeof cost === "number"
        ? `cost ${cost.toFixed(1)} moves`
        : { "missed-win": "missed a win", "allowed-loss": "allowed a loss" }[cost];
    /** @type {(text: string, target: api.Line, shown: number) => HTMLElement} */
    const link = (text, target, shown) => {
      const onclick = async () => {
        await this.#onOpen(target, shown);
        if (shown < ply) this.#stage.suggest({ mistake: moves[ply - 1].split("-"), route: () => better?.split("-") });
        this.#stage.reveal();
      };
      return html("button", { className: "move", onclick }, text);
    };
    const played = link(`${moveNumber(ply, letters.length)}. ${brief(moves[ply - 1])}`, line, ply - 1);
    played.classList.add("played");
    const tried = better && link(brief(better), api.withMoves(line, [...moves.slice(0, ply - 1), better]), ply);
    const advice = tried ? [" Better: ", tried, html("p", {}, reason ?? "")] : [];
    return html("li", {}, badge(letters[seat]), played, ` ${harm}.`, ...advice);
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
    svg("text", { x: width - right, y: height - 5, "text-anchor": "end" }, `move ${moveNumber(plies, letters.length)}`),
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
