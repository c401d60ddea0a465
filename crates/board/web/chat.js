// A table's chat.

import { find, html, onSubmit } from "./dom.js";

/** @typedef {import("./connection.js").Remark} Remark */

export class Chat {
  #log = find("div", "chat");
  #form = find("form", "say");
  #input = find("input", "say-text");

  /**
   * @param {number} longest In characters.
   * @param {(text: string) => void} send
   */
  constructor(longest, send) {
    this.#input.maxLength = longest;
    onSubmit(this.#form, () => send(this.#input.value));
  }

  /** @param {boolean} maySpeak */
  allow(maySpeak) {
    this.#form.hidden = !maySpeak;
  }

  clear() {
    this.#log.replaceChildren();
  }

  /**
   * @param {Remark[]} lines
   * @param {(string | undefined)[]} names By seat.
   * @param {number | null} ownSeat
   */
  add(lines, names, ownSeat) {
    for (const { seat, text } of lines) {
      this.#log.append(html("p", {}, html("b", {}, html("bdi", {}, names[seat] ?? "")), ": ", html("bdi", {}, text)));
      // The field is emptied only now, so that a line that was refused or lost need not be typed again.
      if (seat === ownSeat && text === this.#input.value.trim()) this.#input.value = "";
    }
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
