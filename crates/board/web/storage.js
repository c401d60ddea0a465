// What the browser keeps. The number in the prefix is the version of these formats; a new key needs no new version.

import { toast } from "./dom.js";

const PREFIX = "halma-board/1/";

/** @typedef {"localStorage" | "sessionStorage"} Area The second has what belongs to this tab alone. */

/** What a blocked or full storage refused. It lasts as long as the page. @type {Map<string, unknown>} */
const refused = new Map();

/** A browser that blocks a storage throws at any touch of it. @type {(area: Area) => Storage | null} */
function opened(area) {
  try {
    return window[area];
  } catch {
    return null;
  }
}

/** @template Value */
export class Slot {
  #key;
  #areas;

  /**
   * @param {string} key
   * @param {Area[]} areas It is written to all, and read from the first that has it.
   */
  constructor(key, areas = ["localStorage"]) {
    this.#key = PREFIX + key;
    this.#areas = areas;
  }

  /** @returns {Value | null} */
  read() {
    if (refused.has(this.#key)) return /** @type {Value} */ (structuredClone(refused.get(this.#key)));
    const texts = this.#areas.map((area) => opened(area)?.getItem(this.#key));
    return JSON.parse(texts.find(Boolean) ?? "null");
  }

  /** @param {Value | null} value */
  write(value) {
    try {
      for (const area of this.#areas) {
        if (value === null) window[area].removeItem(this.#key);
        else window[area].setItem(this.#key, JSON.stringify(value));
      }
      refused.delete(this.#key);
    } catch {
      if (!refused.size) toast("The browser's storage is blocked or full, so new games last only as long as this tab.");
      refused.set(this.#key, structuredClone(value));
    }
  }
}

/** Whether all that was written will outlast the page. */
export const isAllKept = () => !refused.size;

/** @param {string} start */
export function keysFrom(start) {
  const keys = new Set([...Object.keys(opened("localStorage") ?? {}), ...refused.keys()]);
  return [...keys].filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice(PREFIX.length));
}

/** Whether two values would be kept alike. @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Also over plain HTTP, where browsers withhold `randomUUID`. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** By the id of their checkboxes. @type {Slot<Record<string, boolean>>} */
const switches = new Slot("switches");

/**
 * Lets a checkbox keep its state between visits.
 * @param {HTMLInputElement} box
 */
export function remembered(box) {
  box.checked = switches.read()?.[box.id] ?? false;
  box.addEventListener("change", () => switches.write({ ...switches.read(), [box.id]: box.checked }));
  return box;
}
