// The seats that this browser holds, in all its tabs.

import * as api from "./api.js";
import { Slot, randomText } from "./storage.js";

/** By table code, the oldest first. @type {Slot<Record<string, string>>} */
const tokens = new Slot("tokens");
/** @type {Slot<string>} */
export const ownName = new Slot("name");

/** @type {(code: string) => string | undefined} */
export const tokenOf = (code) => tokens.read()?.[code];

/** @type {(code: string, token: string) => void} */
export const keepToken = (code, token) => tokens.write({ ...tokens.read(), [code]: token });

/**
 * The token to ask for a seat with. It is kept first, so that neither a lost reply nor a second tab can lose the seat.
 * @param {string} code
 */
export function claimToken(code) {
  const token = tokenOf(code) ?? randomText();
  keepToken(code, token);
  return token;
}

/**
 * The latest first. A seat's token also holds one in the rematch, which may have begun while this browser was away.
 * @returns {Promise<api.OwnTable[]>}
 */
export async function ownTables() {
  const held = tokens.read() ?? {};
  const tables = await api.ownTables(held);
  const missed = tables.filter(({ rematch }) => rematch && !held[rematch]);
  for (const { code, rematch } of missed) keepToken(String(rematch), held[code]);
  const codes = Object.keys(held);
  return missed.length ? ownTables() : tables.sort((a, b) => codes.indexOf(b.code) - codes.indexOf(a.code));
}
