// The position on the board, and the whole game, as files to download.

import * as api from "./api.js";
import { Newest, find, html } from "./dom.js";

export class Export {
  #newest = new Newest();
  #panel = find("details", "export");
  #links = find("div", "files");

  /**
   * @param {import("./study.js").Study} study
   * @param {api.View} view
   */
  async attend(study, view) {
    const isNewest = this.#newest.begin();
    find("input", "position-text").value = view.position;
    this.#panel.ontoggle = () => this.attend(study, view);
    for (const link of this.#links.querySelectorAll("a")) URL.revokeObjectURL(link.href);
    this.#links.replaceChildren();
    if (!this.#panel.open) return;
    const files = await api.files(
      study.line,
      study.ply,
      study.names.map((name) => name ?? "?"),
    );
    if (!isNewest()) return;
    for (const { title, name, text } of files) {
      const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
      this.#links.append(html("a", { className: "button", href, download: name }, title));
    }
  }
}
