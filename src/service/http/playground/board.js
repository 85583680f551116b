// A board of snakes and ladders in SVG, at one unit a square.

import { svg } from "./dom.js";

/** @typedef {{from: number, roll: number, landed: number, to: number, move?: number}} Move */
/** @typedef {[number, number]} Point */

/**
 * @param {number} squares
 * @param {number} columns
 * @param {{from: number, to: number}[]} jumps
 * @param {Move[]} path
 */
export function drawBoard(squares, columns, jumps, path) {
  const rows = Math.ceil(squares / columns);
  /** @type {(square: number) => Point} */
  const centre = (square) => {
    if (square === 0) return [0.1, rows - 0.5];
    const [height, along] = [Math.floor((square - 1) / columns), (square - 1) % columns];
    return [(height % 2 ? columns - 1 - along : along) + 0.5, rows - height - 0.5];
  };
  const numbers = range(1, squares);
  const tiles = numbers.map((square) => {
    const [x, y] = centre(square);
    return svg("rect", { class: square % 2 ? "square" : "square shaded", x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
  });
  const labels = numbers.map((square) => {
    const [x, y] = centre(square);
    return svg("text", { class: "number", x: x - 0.45, y: y - 0.24 }, [String(square)]);
  });
  const drawn = jumps.map(({ from, to }) => (to > from ? ladder : snake)(centre(from), centre(to)));
  const leadsTo = new Map(jumps.map(({ from, to }) => [from, to]));
  const walked = path.flatMap(({ from, landed, to }) => {
    const chain = [landed];
    for (let next = landed; next !== to; chain.push(next)) next = leadsTo.get(next) ?? to;
    return [from, ...range(from + 1, landed - 1), ...chain];
  });
  const stops = path.flatMap(({ landed, move }, index) => {
    const [x, y] = centre(landed);
    return [svg("circle", { class: "stop", cx: x, cy: y, r: 0.23 }), svg("text", { class: "move", x, y }, [String(move ?? index + 1)])];
  });
  const trace = svg("polyline", { class: "trace", points: walked.map(centre).join(" ") });
  const attributes = { class: "game", viewBox: `0 0 ${columns} ${rows}`, role: "img", "aria-label": "The board and its shortest game" };
  return svg("svg", attributes, [...tiles, ...drawn, trace, ...labels, ...stops]);
}

/**
 * @param {number} first
 * @param {number} last
 */
function range(first, last) {
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, index) => first + index);
}

/**
 * A group whose x axis runs from `start` to `end`, with what `draw` makes of that length.
 * @param {Point} start
 * @param {Point} end
 * @param {(length: number) => Element[]} draw
 */
function along([x, y], [endX, endY], draw) {
  const degrees = (Math.atan2(endY - y, endX - x) * 180) / Math.PI;
  return svg("g", { transform: `translate(${x} ${y}) rotate(${degrees})` }, draw(Math.hypot(endX - x, endY - y)));
}

/** @type {(foot: Point, top: Point) => Element} */
function ladder(foot, top) {
  return along(foot, top, (length) => {
    const count = Math.round(length / 0.28);
    const rungs = range(1, count).map((rung) => `M${((rung - 0.5) * length) / count} -0.14v0.28`);
    return [svg("path", { class: "ladder", d: `M0 -0.14h${length}M0 0.14h${length}${rungs.join("")}` })];
  });
}

/** @type {(head: Point, tail: Point) => Element} */
function snake(head, tail) {
  return along(head, tail, (length) => {
    const bends = Math.max(2, Math.round(length / 0.9));
    const side = (/** @type {number} */ sign) =>
      range(0, 10 * bends).map((step) => {
        const share = step / (10 * bends);
        return [share * length, 0.17 * Math.sin(share * bends * Math.PI) + sign * (0.015 + 0.085 * Math.sqrt(1 - share))];
      });
    return [
      svg("polygon", { class: "snake", points: [...side(1), ...side(-1).reverse()].join(" ") }),
      svg("ellipse", { class: "snake head", rx: 0.2, ry: 0.145 }),
      ...[-0.06, 0.06].map((cy) => svg("circle", { class: "eye", cx: -0.06, cy, r: 0.035 })),
    ];
  });
}
