// Online: opening a table, or finding one.

import * as api from "./api.js";
import { Newest, find, html, onSubmit } from "./dom.js";
import { recall } from "./storage.js";
import { keepToken } from "./tokens.js";
import { lineName } from "./wording.js";

/** @param {api.OwnTable} table */
function tableRow(table) {
  const { code, seats, seat, turn, over } = table;
  const names = seats.map(({ name }) => name ?? "an open seat");
  const playing = turn === seat ? "Your move" : turn === null ? "Waiting for players" : `${names[turn]} to move`;
  const state = html(turn === seat ? "b" : "span", {}, over ? "Finished" : playing);
  const details = html("small", {}, `${lineName(table)} · ${code}`);
  return html("li", {}, html("a", { href: `#table/${code}` }, `${names.join(" v ")}: `, state, details));
}

export class Lobby {
  #app;
  #newest = new Newest();

  /** @param {import("./main.js").App} app */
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
    // A whole link will do in place of its code.
    onSubmit(find("form", "join"), () => {
      location.hash = `table/${find("input", "join-code").value.replaceAll(/.*#table\/|\W/g, "")}`;
    });
  }

  async enter() {
    const [isNewest, tokens] = [this.#newest.begin(), recall("tokens") ?? {}];
    const opening = { ...this.#app.catalogue.opening, start: null };
    const [view, tables] = await Promise.all([api.view(opening), api.ownTables(tokens)]);
    if (!isNewest()) return;
    /** Those that wait for a move come first, and finished ones last. @type {(table: api.OwnTable) => number} */
    const rank = ({ seat, turn, over }) => Number(over) - Number(turn === seat);
    const codes = Object.keys(tokens);
    tables.sort((a, b) => rank(a) - rank(b) || codes.indexOf(b.code) - codes.indexOf(a.code));
    find("div", "my-tables").hidden = !tables.length;
    find("ul", "table-list").replaceChildren(...tables.map(tableRow));
    await this.#app.stage.show({ view, sitters: [], facing: 0, status: "Open a table, or join one" });
  }

  leave() {
    this.#newest.begin();
  }
}
