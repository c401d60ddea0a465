// Where cells lie on the screen. Neighbours are 1 apart, and the centre of the board is at the origin.

/** @typedef {import("./api.js").Layout} Layout */
/** @typedef {{x: number, y: number}} Point */

/**
 * Each cell's place, with a seat's home at the bottom of the star or the bottom left of a grid.
 * @param {Layout} layout
 * @param {number | null} facing The seat, or null for the board as the other tools print it.
 * @returns {Map<string, Point>}
 */
export function place(layout, facing) {
  /** @type {(axis: "x" | "y") => number} */
  const middle = (axis) => layout.cells.reduce((sum, cell) => sum + cell[axis], 0) / layout.cells.length;
  const centre = { x: middle("x"), y: middle("y") };
  const centred = layout.cells.map(({ name, x, y }) => ({ name, x: x - centre.x, y: y - centre.y }));
  const corner = facing === null ? undefined : centred.find(({ name }) => name === layout.camps[facing]?.corner);
  const angle = corner ? Math.PI * (layout.star ? 0.5 : 0.75) - Math.atan2(corner.y, corner.x) : 0;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return new Map(centred.map(({ name, x, y }) => [name, { x: x * cos - y * sin, y: x * sin + y * cos }]));
}

/**
 * The seat that is nearest anyway when the board lies as the other tools print it, if there is one.
 * @param {Layout} layout
 */
export function printedFacing({ star, cells, camps }) {
  const seat = camps.findIndex(({ corner }) => corner === cells.at(-1)?.name);
  return star && seat >= 0 ? seat : null;
}

/**
 * The cell that an arrow key leads to. On the star, up and down zigzag about the middle.
 * @param {Map<string, Point>} places
 * @param {Point} from
 * @param {Point} direction
 * @returns {string | undefined}
 */
export function toward(places, from, direction) {
  const ahead = [...places].flatMap(([name, { x, y }]) => {
    const along = (x - from.x) * direction.x + (y - from.y) * direction.y;
    const aside = Math.abs((x - from.x) * direction.y - (y - from.y) * direction.x);
    return along > 0.1 ? [{ name, cost: along + aside + Math.hypot(x, y) / 1000 }] : [];
  });
  return ahead.sort((a, b) => a.cost - b.cost)[0]?.name;
}

/**
 * The top of the arc of a hop, off to one side so that it shows beside the piece that it crosses.
 * @param {Point} from
 * @param {Point} to
 * @returns {Point}
 */
export function crest(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const bow = length > 1.5 ? 0.9 / length : 0;
  return { x: (from.x + to.x) / 2 + (to.y - from.y) * bow, y: (from.y + to.y) / 2 - (to.x - from.x) * bow };
}

/**
 * The cell at a point, if there is one.
 * @param {Map<string, Point>} places
 * @param {Point} point
 */
export function cellAt(places, point) {
  const distances = [...places].map(([name, { x, y }]) => ({ name, distance: Math.hypot(x - point.x, y - point.y) }));
  return distances.filter(({ distance }) => distance < 0.75).sort((a, b) => a.distance - b.distance)[0]?.name;
}
