// Choosing a game from a run, or a record.

import * as api from "./api.js";
import { Newest, find, html, onSubmit } from "./dom.js";
import { lineName } from "./wording.js";

/** A record's title begins with its game and flags. @type {(title: string) => string} */
const inPlainWords = (title) =>
  title.replace(/^((?:halma|star|grid)\S*) ?(.*?): /, (_, game, rules) => `${lineName({ game, rules })}: `);

export class Library {
  #onOpen;
  #newest = new Newest();
  #shelf = find("select", "shelf");
  #entries = find("ul", "entries");
  #more = find("button", "more");

  /**
   * @param {string[]} shelves
   * @param {(exhibit: api.Exhibit) => unknown} onOpen
   */
  constructor(shelves, onOpen) {
    this.#onOpen = onOpen;
    this.#shelf.append(...shelves.map((name, place) => new Option(name, String(place))));
    this.#shelf.onchange = () => this.#list(0);
    const panel = find("details", "library");
    panel.hidden = !shelves.length;
    panel.ontoggle = () => panel.open && this.#list(0);
    onSubmit(find("form", "open-number"), () => this.#open(find("input", "number").valueAsNumber));
  }

  /** @param {number} skip */
  async #list(skip) {
    if (!skip) this.#entries.replaceChildren();
    const isNewest = this.#newest.begin();
    const { entries, next } = await api.shelf(this.#shelf.value, skip);
    if (!isNewest()) return;
    const buttons = entries.map(({ number, title }) =>
      html("button", { onclick: () => this.#open(number) }, inPlainWords(title)),
    );
    this.#entries.append(...buttons.map((button) => html("li", {}, button)));
    this.#more.hidden = next === null;
    this.#more.onclick = () => this.#list(next ?? 0);
  }

  /** @param {number} number */
  async #open(number) {
    const exhibit = await api.exhibit(this.#shelf.value, number);
    return this.#onOpen({ ...exhibit, title: inPlainWords(exhibit.title) });
  }
}
