// The position on the board, and the whole game, as files to download.

import * as api from "./api.js";
import { Newest, find, html } from "./dom.js";

export class Export {
  #newest = new Newest();
  #panel = find("details", "export");
  #links = find("div", "files");

  /**
   * @param {import("./games.js").Game} game
   * @param {string} moves The line on the board.
   * @param {api.View} view
   */
  async attend(game, moves, view) {
    const isNewest = this.#newest.begin();
    find("input", "position-text").value = view.position;
    this.#panel.ontoggle = () => this.attend(game, moves, view);
    for (const link of this.#links.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    this.#links.replaceChildren();
    if (!this.#panel.open) return;
    const players = game.players.map(({ name }) => name ?? "?");
    const variation = moves === game.line.moves ? null : moves;
    const files = await api.files(game.line, {
      ply: api.movesOf(view.line).length,
      players,
      result: game.result,
      variation,
    });
    if (!isNewest()) return;
    for (const { title, name, text } of files) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      this.#links.append(html("a", { className: "button", href, download: name }, title));
    }
  }
}
