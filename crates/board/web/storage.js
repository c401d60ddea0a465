// What the browser keeps. The number in the prefix is the version of these formats; a new key needs no new version.

/**
 * @typedef {object} Kept
 * @property {import("./local.js").LocalGame} game The one played last.
 * @property {import("./local.js").LocalGame[]} games Those of all tabs, the latest first.
 * @property {import("./study.js").Study} study
 * @property {import("./variations.js").Variation[]} variations
 * @property {import("./api.js").Line} opening The server's, at the last visit.
 * @property {Record<string, string>} tokens By table code.
 * @property {Record<string, import("./connection.js").Letter[]>} outbox By table code.
 * @property {Record<string, Omit<import("./setup.js").Answer, "name">>} answers The last to each dialog, by its title.
 * @property {Record<string, boolean>} switches By the id of their checkboxes.
 * @property {string} name
 */

const PREFIX = "halma-board/1/";

/**
 * @template {keyof Kept} Key
 * @param {Key} key
 * @param {Storage} [storage] `sessionStorage` has what belongs to this tab alone.
 * @returns {Kept[Key] | null}
 */
export const recall = (key, storage = localStorage) => JSON.parse(storage.getItem(PREFIX + key) ?? "null");

/**
 * @template {keyof Kept} Key
 * @param {Key} key
 * @param {Kept[Key]} value
 * @param {Storage} [storage]
 */
export const keep = (key, value, storage = localStorage) => storage.setItem(PREFIX + key, JSON.stringify(value));

/** Whether two values would be kept alike. @type {(a: unknown, b: unknown) => boolean} */
export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/**
 * Lets a checkbox keep its state between visits.
 * @param {HTMLInputElement} box
 */
export function remembered(box) {
  box.checked = recall("switches")?.[box.id] ?? false;
  box.addEventListener("change", () => keep("switches", { ...recall("switches"), [box.id]: box.checked }));
  return box;
}
