// What the browser keeps between visits. The number in the prefix is the version of these formats.

/**
 * @typedef {object} Kept
 * @property {import("./local.js").LocalGame} game
 * @property {import("./study.js").Study} study
 * @property {import("./api.js").Line} opening The server's, at the last visit.
 * @property {Record<string, string>} tokens By table code.
 * @property {string} name
 */

const PREFIX = "halma-board/1/";

/**
 * @template {keyof Kept} Key
 * @param {Key} key
 * @returns {Kept[Key] | null}
 */
export const recall = (key) => JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");

/**
 * @template {keyof Kept} Key
 * @param {Key} key
 * @param {Kept[Key]} value
 */
export const keep = (key, value) => localStorage.setItem(PREFIX + key, JSON.stringify(value));
