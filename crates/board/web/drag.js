// Dragging a piece with a mouse or a finger.

/** @typedef {import("./geometry.js").Point} Point */

/** A pointer that strays less than either is only clicking. A finger slips by more than a small cell's half. */
const SLACK = { cells: 0.4, pixels: 18 };

/**
 * Follows a pointer from where it went down until it is lifted.
 * @param {PointerEvent} down
 * @param {SVGSVGElement} root
 * @param {(point: Point) => void} onDrag
 * @param {(point: Point | null) => unknown} onDrop Only after a drag. It has no point if the browser cut that short.
 */
export function follow(down, root, onDrag, onDrop) {
  /** @type {(event: PointerEvent) => Point} */
  const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(root.getScreenCTM()?.inverse());
  const [start, lifted] = [place(down), new AbortController()];
  const options = { signal: lifted.signal, passive: false };
  let isDragging = false;
  /** @param {PointerEvent} event */
  const move = (event) => {
    const point = place(event);
    const pixels = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    isDragging ||= pixels > SLACK.pixels && Math.hypot(point.x - start.x, point.y - start.y) > SLACK.cells;
    if (isDragging) onDrag(point);
  };
  /** @param {PointerEvent} event */
  const end = (event) => {
    lifted.abort();
    return isDragging && onDrop(event.type === "pointerup" ? place(event) : null);
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", end, options);
  addEventListener("pointercancel", end, options);
}
