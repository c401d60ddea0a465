// Asking about the position on the board: its reach, and master's opinion.

import * as api from "./api.js";
import { Newest, find, html } from "./dom.js";
import { seatName } from "./rules.js";
import { brief, counted } from "./wording.js";

const BEST_MOVES = 3;
/** Of each line. The rest can be stepped through. */
const PLIES_SHOWN = 8;

export class Insight {
  #stage;
  #onFollow;
  #lines = find("ol", "best-lines");
  #newest = new Newest();
  #text = find("p", "insight");
  #reach = find("button", "show-reach");

  /**
   * @param {import("./stage.js").Stage} stage
   * @param {(line: api.Line, ply: number) => unknown} onFollow
   */
  constructor(stage, onFollow) {
    this.#onFollow = onFollow;
    this.#stage = stage;
  }

  /**
   * Reach stays on from one position to the next, so that it can be watched while editing or stepping.
   * @param {api.View} view
   */
  attend(view) {
    this.#reach.onclick = () => {
      this.#setReach(this.#reach.ariaPressed !== "true");
      return this.attend(view);
    };
    find("button", "ask-master").onclick = () => this.#askMaster(view);
    const isNewest = this.forget();
    return this.#reach.ariaPressed === "true" ? this.#showReach(view, isNewest) : undefined;
  }

  forget() {
    this.#text.textContent = "";
    this.#lines.replaceChildren();
    this.#stage.suggest(null);
    return this.#newest.begin();
  }

  /** @param {boolean} isOn */
  #setReach(isOn) {
    this.#reach.ariaPressed = String(isOn);
    this.#reach.classList.toggle("primary", isOn);
  }

  /**
   * @param {api.View} view
   * @param {() => boolean} isNewest
   */
  async #showReach(view, isNewest) {
    const { pieces } = await api.reach(view.line);
    if (!isNewest()) return;
    /** @type {(chosen: string | null) => string[] | undefined} */
    const route = (chosen) => {
      const shown = pieces.filter(({ from }) => !chosen || from === chosen);
      const [longest] = shown.map((piece) => piece.longest_chain).sort((a, b) => b.jumps - a.jumps);
      this.#text.textContent = reachText(shown, longest);
      return longest?.path;
    };
    this.#stage.suggest({ reach: true, route });
  }

  /** @param {api.View} view */
  async #askMaster(view) {
    this.#setReach(false);
    const isNewest = this.forget();
    this.#text.textContent = "master is thinking…";
    try {
      const opinion = await api.assess(view.line, Number(find("select", "thinking-time").value), BEST_MOVES);
      if (!isNewest()) return;
      this.#text.textContent = opinionText(opinion, view);
      this.#lines.append(...[opinion, ...opinion.others].map((line) => this.#row(line, view)));
      this.#stage.suggest({ route: () => opinion.moves[0].split("-") });
    } catch (error) {
      if (isNewest()) this.forget();
      throw error;
    }
  }

  /**
   * A click on a move takes the whole line into the variations, and goes to that move.
   * @param {api.Assessment} opinion
   * @param {api.View} view
   */
  #row({ lead, end, moves }, view) {
    const played = api.movesOf(view.line);
    const line = api.withMoves(view.line, [...played, ...moves]);
    const buttons = moves.slice(0, PLIES_SHOWN).map((move, index) => {
      const onclick = () => this.#onFollow(line, played.length + index + 1);
      const onpointerenter = () => this.#stage.suggest({ route: () => moves[0].split("-") });
      return html("button", { className: "move", title: move, onclick, onpointerenter }, brief(move));
    });
    const score =
      end === null
        ? `${Number(lead) < 0 ? "−" : "+"}${Math.abs(Number(lead)).toFixed(2)}`
        : `${end > 0 ? "wins" : "loses"} in ${Math.abs(end)}`;
    return html("li", {}, html("b", {}, (lead ?? end) === null ? "" : score), ...buttons);
  }
}

/**
 * @param {api.Reach[]} pieces
 * @param {api.Chain | undefined} longest
 */
function reachText(pieces, longest) {
  const landings = pieces.flatMap(({ from, farthest }) => (farthest ? [{ from, ...farthest }] : []));
  const [farthest] = landings.sort((a, b) => b.distance - a.distance);
  if (!farthest) return "No piece can move.";
  const doubt = pieces.every((piece) => piece.longest_chain.exact) ? "" : "at least ";
  const chain = longest?.jumps ? `${doubt}${counted(longest.jumps, "jump")}, ${longest.path.join("-")}` : "none";
  return `Longest chain: ${chain}. Farthest landing: ${farthest.from} to ${farthest.to}, ${counted(farthest.distance, "step")} away.`;
}

/**
 * @param {api.Opinion} opinion
 * @param {api.View} view
 */
function opinionText({ depth, lead, end, win_chance, alone }, { seats, mover }) {
  if ((lead ?? end) === null) return "An army is short of pieces, so there is no race to judge. These moves do best.";
  // With no rival, the lead is the moves still needed, negated.
  const verb = alone ? "needs about" : Number(lead) < 0 ? "trails by" : "leads by";
  const chance = win_chance === null ? "" : `, and its chance of winning is ${Math.round(100 * win_chance)}%`;
  const standing =
    end === null
      ? `${verb} ${Math.abs(Number(lead)).toFixed(2)} moves${chance}`
      : `${end > 0 ? "can finish" : "loses"} in ${counted(Math.abs(end), "move")}`;
  return `At depth ${depth}, ${seatName(seats[mover].letter)} ${standing}.`;
}
