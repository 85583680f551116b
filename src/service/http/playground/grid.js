// A grid of letters in SVG, at one unit a cell, on which one path at a time is lit.

import { note, svg } from "./dom.js";

const MOST_CELLS_DRAWN = 10_000;

/**
 * @param {(string | null)[][]} cells
 * @returns {{picture: Element, light: (path: number[][]) => void}}
 */
export function drawGrid(cells) {
  const [rows, columns] = [cells.length, cells[0].length];
  if (rows * columns > MOST_CELLS_DRAWN) return { picture: note("The board is too large to draw."), light() {} };
  const tiles = cells.flatMap((row, y) =>
    row.flatMap((cell, x) => (cell ? [svg("rect", { x: x + 0.04, y: y + 0.04, width: 0.92, height: 0.92, rx: 0.14 })] : [])),
  );
  const letters = cells.map((row, y) =>
    row.map((cell, x) => svg("text", { x: x + 0.5, y: y + 0.5, "font-size": 0.42 / Math.sqrt(cell?.length || 1) }, [cell ?? ""])),
  );
  const trail = svg("g");
  const attributes = { class: "grid", viewBox: `0 0 ${columns} ${rows}`, role: "img", "aria-label": "The board, with the word's path" };
  const picture = svg("svg", attributes, [...tiles, trail, ...letters.flat()]);
  return {
    picture,
    light(path) {
      for (const letter of picture.querySelectorAll(".lit")) letter.classList.remove("lit");
      for (const [row, column] of path) letters[row]?.[column]?.classList.add("lit");
      const centres = path.map(([row, column]) => [column + 0.5, row + 0.5]);
      const discs = centres.map(([cx, cy], index) => svg("circle", { class: index ? "" : "first", cx, cy, r: 0.33 }));
      trail.replaceChildren(svg("polyline", { points: centres.join(" ") }), ...discs);
    },
  };
}

/**
 * The grid as it is printed: bare letters, with a loop round each of the `paths` in the answer key.
 * @param {(string | null)[][]} cells
 * @param {number[][][]} paths
 * @param {number[][]} message The cells to shade.
 */
export function drawSheet(cells, paths, message) {
  const shades = message.map(([y, x]) => svg("circle", { cx: x + 0.5, cy: y + 0.5, r: 0.4 }));
  const loops = paths.map((path) => {
    const [[y1, x1], [y2, x2]] = [path[0], path[path.length - 1]].map((cell) => cell.map((at) => at + 0.5));
    const length = Math.hypot(x2 - x1, y2 - y1);
    const degrees = (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
    const place = `translate(${x1} ${y1}) rotate(${degrees})`;
    return svg("rect", { x: -0.38, y: -0.38, width: length + 0.76, height: 0.76, rx: 0.38, transform: place });
  });
  const letters = cells.flatMap((row, y) =>
    row.flatMap((cell, x) => (cell ? [svg("text", { x: x + 0.5, y: y + 0.5, "font-size": 0.56 }, [cell])] : [])),
  );
  const viewBox = `0 0 ${cells[0].length} ${cells.length}`;
  return svg("svg", { class: "letters", viewBox, role: "img", "aria-label": "The word search" }, [...shades, ...loops, ...letters]);
}
