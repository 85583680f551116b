// The chance of finishing on each move, as bars.

import { note, svg } from "./dom.js";

const [WIDTH, TOP, BASE, MARGIN] = [300, 18, 150, 12];

/**
 * @param {number[]} distribution
 * @param {number | null} mean
 */
export function drawChart(distribution, mean) {
  const total = distribution.reduce((sum, chance) => sum + chance, 0);
  if (total === 0) return note(`No game ends within ${distribution.length - 1} moves.`);
  // The longest hundredth of games would take up most of the width.
  let [shown, covered] = [0, 0];
  while (covered < 0.99 * total) covered += distribution[shown++];

  const [peak, step] = [distribution.reduce((a, b) => Math.max(a, b)), (WIDTH - 2 * MARGIN) / shown];
  const x = (/** @type {number} */ moves) => MARGIN + (moves + 0.5) * step;
  const width = step > 2 ? 0.8 * step : step;
  const bars = distribution.slice(0, shown).map((chance, moves) => {
    return `M${x(moves) - width / 2} ${BASE}v${((TOP - BASE) * chance) / peak}h${width}V${BASE}z`;
  });
  const power = 10 ** Math.max(0, Math.floor(Math.log10(shown / 7)));
  const spacing = [1, 2, 5, 10].map((digit) => digit * power).find((spacing) => shown / spacing <= 7) ?? power;
  const ticks = Array.from({ length: Math.ceil(shown / spacing) }, (_, tick) => tick * spacing);
  const parts = [
    svg("path", { class: "bars", d: bars.join("") }),
    svg("path", { class: "axis", d: `M${MARGIN} ${BASE}H${WIDTH - MARGIN}` }),
    ...ticks.map((moves) => svg("text", { x: x(moves), y: BASE + 14 }, [String(moves)])),
    svg("text", { x: WIDTH / 2, y: BASE + 29 }, ["moves"]),
  ];
  if (mean !== null && mean < shown) {
    parts.push(svg("path", { class: "mean", d: `M${x(mean)} ${TOP - 3}V${BASE}` }), svg("text", { x: x(mean), y: TOP - 7 }, ["average"]));
  }
  const label = "The chance that a game ends on each move";
  return svg("svg", { class: "chart", viewBox: `0 0 ${WIDTH} ${BASE + 33}`, role: "img", "aria-label": label }, parts);
}
