// The dialog that asks for a game, its rules and who sits where.

import * as api from "./api.js";
import { Newest, find, html, messageOf, onSubmit } from "./dom.js";
import { badge } from "./drawing.js";
import { keep, recall } from "./storage.js";
import { gameName, seatName } from "./wording.js";

/** @typedef {{line: api.Line, seats: (string | null)[], name: string}} Answer A seat has a computer, or null. */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {api.Line} line The game and rules to begin with. One with a start cannot be changed.
 * @property {(seat: number) => string | null} [sitter] Who to suggest. Without it, seats are not asked for.
 * @property {boolean} [needsName]
 * @property {(answer: Answer) => unknown} accept If it fails, the dialog stays and says why.
 */

const OTHER_GRID = "grid";

export class Setup {
  /** @type {Question | null} */
  #question = null;
  /** @type {Promise<unknown>} The seats of the chosen game are on their way. */
  #loading = Promise.resolve();
  #newest = new Newest();
  #players;
  #dialog = find("dialog", "setup");
  #game = find("select", "setup-game");
  #grid = find("input", "setup-grid");
  #seats = find("div", "setup-seats");
  #name = find("input", "setup-name");
  #flags = [...find("details", "rule-options").querySelectorAll("input")];

  /** @param {api.Catalogue} catalogue */
  constructor({ games, players, limits }) {
    this.#players = players;
    this.#name.maxLength = limits.name;
    this.#game.append(...games.map((game) => new Option(gameName(game), game)), new Option("Another grid", OTHER_GRID));
    this.#game.onchange = () => this.#fitToGame();
    find("button", "setup-cancel").onclick = () => this.#dialog.close();
    onSubmit(find("form", "setup-form"), () => this.#submit().catch((error) => this.#complain(messageOf(error))));
  }

  /** @param {Question} question */
  ask(question) {
    const { title, line, needsName = false } = (this.#question = question);
    find("h2", "setup-title").textContent = title;
    const isGrid = line.game.startsWith(`${OTHER_GRID}:`);
    this.#game.value = isGrid ? OTHER_GRID : line.game;
    if (isGrid) this.#grid.value = line.game;
    const words = line.rules.split(" ");
    for (const input of this.#flags) {
      const at = words.indexOf(input.dataset.flag?.split(" ")[0] ?? "");
      if (input.type === "checkbox") input.checked = at >= 0;
      else input.value = at >= 0 ? words[at + 1] : "";
    }
    find("details", "rule-options").open = Boolean(line.rules);
    find("fieldset", "rule-fields").disabled = Boolean(line.start);
    find("label", "name-field").hidden = !needsName;
    this.#name.required = needsName;
    this.#name.value = recall("name") ?? "";
    this.#seats.replaceChildren();
    this.#fitToGame();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  #fitToGame() {
    const isGrid = this.#game.value === OTHER_GRID;
    find("label", "grid-field").hidden = !isGrid;
    for (const label of this.#flags.flatMap((input) => input.closest("label") ?? [])) {
      label.hidden = label.dataset.board === (this.#game.value.startsWith("star") ? "grid" : "star");
    }
    this.#complain("");
    // Every grid of one's own has the seats of halma.
    const line = { game: isGrid ? "halma" : this.#game.value, rules: "", solo: this.#question?.line.solo };
    this.#loading = this.#listSeats(line).catch((error) => this.#complain(messageOf(error)));
  }

  /** @param {api.Line} line */
  async #listSeats(line) {
    const [isNewest, sitter] = [this.#newest.begin(), this.#question?.sitter];
    if (!sitter) return;
    const { camps } = await api.layout(line);
    if (!isNewest()) return;
    const earlier = this.#chosenSeats();
    const rows = camps.map(({ letter }, seat) => {
      const computers = this.#players.map((player) => new Option(`Computer: ${player}`, player));
      const select = html("select", { id: `sitter-${letter}` }, new Option("Person", ""), ...computers);
      select.value = (seat < earlier.length ? earlier[seat] : sitter(seat)) ?? "";
      select.selectedIndex = Math.max(select.selectedIndex, 0);
      return html("label", { className: "field" }, html("span", {}, badge(letter), ` ${seatName(letter)}`), select);
    });
    this.#seats.replaceChildren(...rows);
  }

  #chosenSeats() {
    return [...this.#seats.querySelectorAll("select")].map((select) => select.value || null);
  }

  async #submit() {
    await this.#loading;
    const question = this.#question;
    const flags = this.#flags.flatMap((input) => {
      if (input.closest("label")?.hidden || !(input.type === "checkbox" ? input.checked : input.value.trim()))
        return [];
      return input.type === "checkbox" ? input.dataset.flag : `${input.dataset.flag} ${input.value}`;
    });
    const game = this.#game.value === OTHER_GRID ? this.#grid.value : this.#game.value;
    const { line } = await api.view(question?.line.start ? question.line : { game, rules: flags.join(" ") });
    if (question?.needsName) keep("name", this.#name.value);
    if (this.#dialog.open) await question?.accept({ line, seats: this.#chosenSeats(), name: this.#name.value });
    this.#dialog.close();
  }

  /** @param {string} message */
  #complain(message) {
    Object.assign(find("p", "setup-error"), { textContent: message, hidden: !message });
  }
}
