// The seats that this browser holds, in all its tabs.

import { keep, recall } from "./storage.js";

/** Also over plain HTTP, where browsers withhold `randomUUID`. */
export const randomText = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(20)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @type {(code: string) => string | undefined} */
export const tokenOf = (code) => recall("tokens")?.[code];

/** @type {(code: string, token: string) => void} */
export const keepToken = (code, token) => keep("tokens", { ...recall("tokens"), [code]: token });

/**
 * The token to ask for a seat with. It is kept first, so that neither a lost reply nor a second tab can lose the seat.
 * @param {string} code
 */
export function claimToken(code) {
  const token = tokenOf(code) ?? randomText();
  keepToken(code, token);
  return token;
}
