// How to play: the dialog, and its pictures.

import { find, html, svg } from "./dom.js";
import * as draw from "./drawing.js";
import { inWords, valueOf } from "./rules.js";

/** Rows of cells, where a letter is a piece, a digit a landing. The first `o` moves. */
const PICTURES = {
  step: ["..1..", ".o...", "....."],
  jump: [".....", "ox1..", "....."],
  chain: ["o....", ".x...", "..1o2"],
  long: [".....", "o.x.1", "....."],
  goal: ["...OO", "..o1O", "....O"],
};

/**
 * @param {string[]} rows
 * @param {boolean} hasGoal Whether the landing and the capitals lie in one.
 */
function picture(rows, hasGoal) {
  const spots = rows.flatMap((row, y) => [...row].map((mark, x) => ({ mark, x, y })));
  const cells = spots.map((spot) => {
    const camp = hasGoal && /[O1]/.test(spot.mark) ? "camp seat-o" : "";
    const ground = svg("rect", { class: "ground", x: -0.5, y: -0.5, width: 1, height: 1 });
    const piece = /[ox]/i.test(spot.mark) ? [draw.piece(spot.mark.toLowerCase())] : [];
    const landing = /\d/.test(spot.mark) ? [svg("circle", { class: "landing", r: 0.2 })] : [];
    return draw.put(svg("g", { class: camp }, ground, ...piece, ...landing), spot);
  });
  const route = [..."o12"].flatMap((wanted) => spots.find(({ mark }) => mark === wanted) ?? []);
  return svg("svg", { viewBox: "-.5 -.5 5 3", "aria-hidden": "true" }, ...cells, draw.route(route, "preview"));
}

/** @param {import("./stage.js").Stage} stage */
export function wireHelp(stage) {
  for (const [name, rows] of Object.entries(PICTURES))
    find("li", `help-${name}`).prepend(picture(rows, name === "goal"));
  find("button", "show-help").onclick = () => {
    const rules = inWords(stage.line?.rules ?? "", "label");
    find("li", "help-long").hidden = valueOf(stage.line?.rules ?? "", "--long") === undefined;
    find("div", "house-rules").hidden = !rules.length;
    find("ul", "rules-in-force").replaceChildren(...rules.map((rule) => html("li", {}, `${rule}.`)));
    find("dialog", "help").showModal();
  };
}
