// Outlines for a word search, at any size.

/**
 * Whether a point is inside each, where x and y run from -1 to 1, and y runs up.
 * @type {Record<string, (x: number, y: number) => boolean>}
 */
const OUTLINES = {
  circle: (x, y) => x * x + y * y <= 1,
  diamond: (x, y) => Math.abs(x) + Math.abs(y) <= 1.001,
  heart: (x, y) => Math.hypot(Math.abs(x) - 0.5, y - 0.45) <= 0.53 || (y <= 0.3 && Math.abs(x) <= 0.8 * (y + 1)),
};

/** @param {string} name */
export function isOutline(name) {
  return Object.hasOwn(OUTLINES, name);
}

/**
 * Rows of text, as the service takes a shape.
 * @param {string} name
 * @param {number} rows
 * @param {number} columns
 */
export function drawOutline(name, rows, columns) {
  const centres = (/** @type {number} */ count) => Array.from({ length: count }, (_, index) => (2 * index + 1) / count - 1);
  return centres(rows).map((y) => centres(columns).map((x) => (OUTLINES[name](x, -y) ? "#" : ".")).join(""));
}

/**
 * The least odd side at which an outline has `cells` cells.
 * @param {string} name
 * @param {number} cells
 * @param {number} least
 */
export function sideFor(name, cells, least) {
  const sides = Array.from({ length: 47 }, (_, index) => 7 + 2 * index).filter((side) => side >= least);
  return sides.find((side) => drawOutline(name, side, side).join("").replaceAll(".", "").length >= cells) ?? 99;
}
