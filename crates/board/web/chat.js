// A table's chat.

import { find, html, onSubmit } from "./dom.js";

/** @typedef {import("./connection.js").Remark} Remark */

export class Chat {
  #log = find("div", "chat");
  #form = find("form", "say");
  #input = find("input", "say-text");
  /** Sent, and not yet heard back. */
  #unheard = "";

  /**
   * @param {number} longest In characters.
   * @param {(text: string) => void} send
   */
  constructor(longest, send) {
    this.#input.maxLength = longest;
    onSubmit(this.#form, () => {
      send(this.#input.value);
      [this.#unheard, this.#input.value] = [this.#input.value, ""];
    });
  }

  /** @param {boolean} maySpeak */
  allow(maySpeak) {
    this.#form.hidden = !maySpeak;
  }

  clear() {
    this.#log.replaceChildren();
  }

  /** Leaves nothing of another table. */
  reset() {
    this.clear();
    this.allow(false);
    this.#unheard = this.#input.value = "";
  }

  /** Puts back a line that was refused or may be lost, so that it need not be typed again. */
  restore() {
    this.#input.value ||= this.#unheard;
    this.#unheard = "";
  }

  /**
   * @param {Remark[]} lines
   * @param {(string | undefined)[]} names By seat.
   * @param {number | null} ownSeat
   */
  add(lines, names, ownSeat) {
    for (const { seat, text } of lines) {
      this.#log.append(html("p", {}, html("b", {}, html("bdi", {}, names[seat] ?? "")), ": ", html("bdi", {}, text)));
      if (seat === ownSeat) this.#unheard = "";
    }
    this.#log.scrollTop = this.#log.scrollHeight;
  }
}
