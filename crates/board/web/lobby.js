// Online: opening a table, or finding one.

import * as api from "./api.js";
import { Newest, find, html, onSubmit } from "./dom.js";
import { keepToken, ownTables } from "./tokens.js";
import { endingText, lineName } from "./wording.js";

/** @param {api.OwnTable} table */
function tableRow(table) {
  const { code, seats, seat, turn, ending } = table;
  const names = seats.map(({ name }) => name ?? "an open seat");
  const playing = turn === seat ? "Your move" : turn === null ? "Waiting for players" : `${names[turn]} to move`;
  const state = html(turn === seat ? "b" : "span", {}, ending ? endingText(ending, names) : playing);
  const details = html("small", {}, `${lineName(table)} · ${code}`);
  return html("li", {}, html("a", { href: `#table/${code}` }, `${names.join(" v ")}: `, state, details));
}

export class Lobby {
  #app;
  #newest = new Newest();

  /** @param {import("./app.js").App} app */
  constructor(app) {
    this.#app = app;
    const { opening, limits } = app.catalogue;
    find("span", "idle-days").textContent = String(limits.idle_days);
    find("button", "open-table").onclick = () =>
      app.setup.ask({
        title: "Open a table",
        line: { ...opening, start: null },
        sitter: () => null,
        needsName: true,
        isRemembered: true,
        accept: async ({ line, seats, name }) => {
          const { code, token } = await api.openTable(line, seats, name);
          keepToken(code, token);
          location.hash = `table/${code}`;
        },
      });
    // A whole link will do in place of its code, also one that brings a seat.
    onSubmit(find("form", "join"), () => {
      const { value } = find("input", "join-code");
      location.hash = `table/${value.match(/#table\/(\w+(\/\w+)?)/)?.[1] ?? value.replaceAll(/\W/g, "")}`;
    });
  }

  async enter() {
    const isNewest = this.#newest.begin();
    const opening = { ...this.#app.catalogue.opening, start: null };
    const [view, tables] = await Promise.all([api.view(opening), ownTables()]);
    if (!isNewest()) return;
    /** Those that wait for a move come first, and finished ones last. @type {(table: api.OwnTable) => number} */
    const rank = ({ seat, turn, ending }) => Number(Boolean(ending)) - Number(turn === seat);
    tables.sort((a, b) => rank(a) - rank(b));
    find("div", "my-tables").hidden = !tables.length;
    find("ul", "table-list").replaceChildren(...tables.map(tableRow));
    await this.#app.stage.show({ view, sitters: [], facing: 0, status: "Open a table, or join one" });
  }

  leave() {
    this.#newest.begin();
  }
}
