// The dialog that asks for a game, its rules and who sits where.

import * as api from "./api.js";
import { Newest, find, html, messageOf, onSubmit } from "./dom.js";
import { badge } from "./drawing.js";
import { RULES, seatName, valueOf } from "./rules.js";
import { Slot } from "./storage.js";
import { ownName } from "./tokens.js";
import { gameName } from "./wording.js";

/** @typedef {{line: api.Line, seats: (string | null)[], name: string}} Answer A seat has a computer, or null. */
/**
 * @typedef {object} Question
 * @property {string} title
 * @property {api.Line} line The game and rules to begin with. One with a start cannot be changed.
 * @property {(seat: number) => string | null} [sitter] Who to suggest. Without it, seats are not asked for.
 * @property {boolean} [needsName]
 * @property {boolean} [isRemembered] Whether the last answer takes the place of the line and the sitters.
 * @property {(answer: Answer) => unknown} accept If it fails, the dialog stays and says why.
 */

export const USUAL_COMPUTER = "medium";

/** One person against the usual computer. @type {(seat: number) => string | null} */
export const usualSitter = (seat) => (seat === 0 ? null : USUAL_COMPUTER);

/** The last to each dialog, by its title. @type {Slot<Record<string, Omit<Answer, "name">>>} */
const answers = new Slot("answers");

/** Boards of one's own, with an example of each. @type {Record<string, string>} */
const OWN_BOARDS = { grid: "grid:9:6:4-3-2-1", star: "star:3:2" };

/** @param {import("./rules.js").Rule} rule */
function ruleField({ flag, label, blank, board }) {
  const input = html("input", blank ? { inputMode: "numeric", placeholder: blank } : { type: "checkbox" });
  input.dataset.flag = flag;
  const row = blank ? html("label", { className: "field" }, label, input) : html("label", {}, input, ` ${label}`);
  return { flag, board, input, row };
}

/**
 * The choice of who takes a seat, with a sentence on how the chosen computer plays.
 * @param {string} letter
 * @param {Awaited<ReturnType<typeof api.computers>>} computers
 * @param {string | null} suggested
 */
function seatField(letter, { levels, others }, suggested) {
  /** @type {(label: string, list: api.Computer[]) => HTMLElement} */
  const group = (label, list) => html("optgroup", { label }, ...list.map(({ name }) => new Option(name)));
  const groups = [group("Levels, weakest first", levels), group("Other computers", others)];
  const select = html("select", { id: `sitter-${letter}` }, new Option("Person", ""), ...groups);
  select.value = suggested ?? "";
  // The level may be one of another board's.
  if (select.selectedIndex < 0) select.value = USUAL_COMPUTER;
  const about = html("small", { className: "about" });
  const describe = () => {
    const chosen = [...levels, ...others].find(({ name }) => name === select.value);
    about.textContent = `${chosen?.about ?? ""}${chosen?.elo ? ` It is ${chosen.elo} Elo above beginner.` : ""}`;
  };
  select.onchange = describe;
  describe();
  const name = html("span", {}, badge(letter), ` ${seatName(letter)}`);
  return html("div", {}, html("label", { className: "field" }, name, select), about);
}

export class Setup {
  /** @type {Question | null} */
  #question = null;
  /** @type {Promise<unknown>} The seats of the chosen game are on their way. */
  #loading = Promise.resolve();
  #isSubmitting = false;
  #newest = new Newest();
  #dialog = find("dialog", "setup");
  #game = find("select", "setup-game");
  #grid = find("input", "setup-grid");
  #seats = find("div", "setup-seats");
  #name = find("input", "setup-name");
  #rules = RULES.map(ruleField);

  /** @param {api.Catalogue} catalogue */
  constructor({ games }) {
    find("details", "rule-options").append(...this.#rules.map(({ row }) => row));
    this.#game.append(...games.map((game) => new Option(gameName(game), game)));
    this.#game.append(...Object.keys(OWN_BOARDS).map((kind) => new Option(`Another ${kind}`, kind)));
    this.#game.onchange = () => {
      this.#grid.value = OWN_BOARDS[this.#game.value] ?? "";
      this.#fitToGame();
    };
    this.#grid.onchange = () => this.#fitToGame();
    find("button", "setup-cancel").onclick = () => this.#dialog.close();
    onSubmit(find("form", "setup-form"), async () => {
      // A double click must not open two tables.
      if (this.#isSubmitting) return;
      this.#isSubmitting = true;
      await this.#submit().catch((error) => this.#complain(messageOf(error)));
      this.#isSubmitting = false;
    });
  }

  /** @param {Question} question */
  ask(question) {
    const last = question.isRemembered && answers.read()?.[question.title];
    /** @type {Question["sitter"]} */
    const sitter = last
      ? (seat) => (seat < last.seats.length ? last.seats[seat] : (question.sitter?.(seat) ?? null))
      : question.sitter;
    const {
      title,
      line,
      needsName = false,
    } = (this.#question = { ...question, sitter, line: (last || question).line });
    find("h2", "setup-title").textContent = title;
    [this.#game.value, this.#grid.value] = [line.game.split(":")[0], line.game];
    for (const { flag, input } of this.#rules) {
      const value = valueOf(line.rules, flag);
      if (input.type === "checkbox") input.checked = value !== undefined;
      else input.value = value ?? "";
    }
    find("details", "rule-options").open = Boolean(line.rules);
    find("fieldset", "rule-fields").disabled = Boolean(line.start);
    find("label", "name-field").hidden = !needsName;
    this.#name.required = needsName;
    this.#name.value = ownName.read() ?? "";
    this.#seats.replaceChildren();
    this.#fitToGame();
    this.#dialog.showModal();
  }

  close() {
    this.#dialog.close();
  }

  #chosenGame() {
    return this.#game.value in OWN_BOARDS ? this.#grid.value : this.#game.value;
  }

  #fitToGame() {
    const kind = this.#game.value.startsWith("star") ? "star" : "grid";
    find("label", "grid-field").hidden = !(this.#game.value in OWN_BOARDS);
    find("span", "grid-form").textContent = kind === "star" ? "star:side:seats" : "grid:size:directions:camp rows";
    for (const { board = kind, row } of this.#rules) row.hidden = board !== kind;
    this.#complain("");
    const line = { game: this.#chosenGame(), rules: "", solo: this.#question?.line.solo };
    this.#loading = this.#listSeats(line).catch((error) => this.#complain(messageOf(error)));
  }

  /** @param {api.Line} line */
  async #listSeats(line) {
    const [isNewest, sitter] = [this.#newest.begin(), this.#question?.sitter];
    if (!sitter) return;
    const [{ camps }, computers] = await Promise.all([api.layout(line), api.computers(line)]);
    if (!isNewest()) return;
    const earlier = this.#chosenSeats();
    const rows = camps.map(({ letter }, seat) =>
      seatField(letter, computers, seat < earlier.length ? earlier[seat] : sitter(seat)),
    );
    this.#seats.replaceChildren(...rows);
  }

  #chosenSeats() {
    return [...this.#seats.querySelectorAll("select")].map((select) => select.value || null);
  }

  async #submit() {
    await this.#loading;
    const question = this.#question;
    const flags = this.#rules.flatMap(({ flag, input, row }) => {
      if (row.hidden || !(input.type === "checkbox" ? input.checked : input.value.trim())) return [];
      return input.type === "checkbox" ? flag : `${flag} ${input.value}`;
    });
    const [chosen, seats] = [{ game: this.#chosenGame(), rules: flags.join(" ") }, this.#chosenSeats()];
    const { line } = await api.view(question?.line.start ? question.line : chosen);
    if (question?.isRemembered) answers.write({ ...answers.read(), [question.title]: { line: chosen, seats } });
    if (question?.needsName) ownName.write(this.#name.value);
    if (this.#dialog.open) await question?.accept({ line, seats, name: this.#name.value });
    this.#dialog.close();
  }

  /** @param {string} message */
  #complain(message) {
    Object.assign(find("p", "setup-error"), { textContent: message, hidden: !message });
  }
}
