// Asking about the position on the board: its reach, and master's opinion.

import * as api from "./api.js";
import { Newest, find } from "./dom.js";
import { brief, counted, seatName } from "./wording.js";

export class Insight {
  #stage;
  #newest = new Newest();
  #text = find("p", "insight");
  #reach = find("button", "show-reach");

  /** @param {import("./stage.js").Stage} stage */
  constructor(stage) {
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
      const opinion = await api.assess(view.line, Number(find("select", "thinking-time").value));
      if (!isNewest()) return;
      this.#text.textContent = opinionText(opinion, view);
      this.#stage.suggest({ route: () => opinion.moves[0].split("-") });
    } catch (error) {
      if (isNewest()) this.forget();
      throw error;
    }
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
 * @param {api.Assessment} opinion
 * @param {api.View} view
 */
function opinionText({ depth, lead, end, win_chance, moves }, { seats, mover }) {
  // With no rival, the lead is the moves still needed, negated.
  const verb = seats.length === 1 ? "needs about" : Number(lead) < 0 ? "trails by" : "leads by";
  const chance = win_chance === null ? "" : `, and its chance of winning is ${Math.round(100 * win_chance)}%`;
  const standing =
    end === null
      ? `${verb} ${Math.abs(Number(lead)).toFixed(2)} moves${chance}`
      : `${end > 0 ? "can finish" : "loses"} in ${counted(Math.abs(end), "move")}`;
  return `At depth ${depth}, ${seatName(seats[mover].letter)} ${standing}. Best line: ${moves.map(brief).join(" ")}.`;
}
