// The controls that step through a line.

import { find } from "./dom.js";

/**
 * @param {() => number} ply The one on the board.
 * @param {(ply: number) => unknown} step
 */
export function wireStepper(ply, step) {
  /** @type {[string, string, () => number][]} */
  const controls = [
    ["first", "Home", () => 0],
    ["back", "ArrowLeft", () => ply() - 1],
    ["forward", "ArrowRight", () => ply() + 1],
    ["last", "End", () => Infinity],
  ];
  for (const [id, , target] of controls) find("button", id).onclick = () => step(target());
  const slider = find("input", "ply");
  slider.oninput = () => step(slider.valueAsNumber);
  document.addEventListener("keydown", (event) => {
    const control = controls.find(([, key]) => key === event.key);
    const isTaken = event.target instanceof Element && event.target.closest("input, textarea, select, dialog, #board");
    if (!control || isTaken || event.altKey || find("div", "stepper").hidden) return;
    event.preventDefault();
    step(control[2]());
  });
}
