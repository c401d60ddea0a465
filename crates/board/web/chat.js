// A table's chat.

import { find, html, onSubmit, toast } from "./dom.js";

export class Chat {
  #log = find("div", "chat");
  #form = find("form", "say");
  #input = find("input", "say-text");

  /**
   * @param {number} longest In characters.
   * @param {(text: string) => void} send
   */
  constructor(longest, send) {
    onSubmit(this.#form, () => {
      const { length } = [...this.#input.value];
      if (length > longest) return toast(`That line has ${length} characters, and the limit is ${longest}.`);
      send(this.#input.value);
      this.#input.value = "";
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
    this.#input.value = "";
  }

  /**
   * Puts back a line that was refused, so that it need not be typed again.
   * @param {string} text
   */
  restore(text) {
    this.#input.value += this.#input.value ? ` ${text}` : text;
  }

  /**
   * @param {import("./connection.js").Remark[]} lines
   * @param {(string | undefined)[]} names By seat.
   */
  add(lines, names) {
    for (const { seat, text, name = names[seat] ?? "" } of lines) {
      this.#log.append(html("p", {}, html("b", {}, html("bdi", {}, name)), ": ", html("bdi", {}, text)));
    }
    this.#log.scrollTop = this.#log.scrollHeight;
  }

  /** @param {string[]} texts The lines that are on their way. */
  showPending(texts) {
    for (const line of this.#log.querySelectorAll(".pending")) line.remove();
    this.#log.append(...texts.map((text) => html("p", { className: "pending" }, html("bdi", {}, text), " (sending…)")));
    if (texts.length) this.#log.scrollTop = this.#log.scrollHeight;
  }
}
