// Online: opening a table, or finding one.

import * as api from "./api.js";
import { Newest, find, html, onSubmit } from "./dom.js";
import { keepToken, ownTables } from "./tokens.js";

/** Links to this many of one's latest tables are shown. */
const RECENT = 8;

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
    const codes = ownTables().slice(-RECENT);
    const links = codes.map((code) => html("a", { href: `#table/${code}` }, code));
    find("div", "my-tables").replaceChildren(...(links.length ? ["Your tables:", ...links] : []));
    const isNewest = this.#newest.begin();
    const view = await api.view({ ...this.#app.catalogue.opening, start: null });
    if (isNewest()) await this.#app.stage.show({ view, sitters: [], facing: 0, status: "Open a table, or join one" });
  }

  leave() {
    this.#newest.begin();
  }
}
