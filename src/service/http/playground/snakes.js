// The snakes and ladders tab.

import { post } from "./api.js";
import { drawBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { html, note } from "./dom.js";
import { counted, entriesOf, numberOrText } from "./text.js";

/**
 * @typedef {object} Odds
 * @property {number | null} expected_moves
 * @property {number | null} median
 * @property {number | null} mode
 * @property {number[] | null} win_probability
 * @property {number[]} distribution
 * @property {unknown[]} expected_stops
 * @property {{from: number, to: number, expected_uses: number | null}[]} jumps
 */

const MOST_SQUARES_DRAWN = 900;

/** @param {(name: string) => string} value */
function rules(value) {
  const [squares, start, sides] = ["squares", "start", "die_sides"].map((name) => numberOrText(value(name)));
  return { squares, start, die_sides: sides, overshoot: value("overshoot") };
}

/** @type {import("./panel.js").Puzzle} */
export const snakes = {
  async solve(value) {
    const jumps = entriesOf(value("jumps")).map((jump) => jump.split(/[\s>→–-]+/).map(numberOrText));
    const game = { ...rules(value), jumps };
    /** @type {import("./api.js").Call<{moves: number, path: import("./board.js").Move[]}>} */
    const shortest = await post("snakes-and-ladders", game);
    /** @type {import("./api.js").Call<Odds>} */
    const analysis = await post("snakes-and-ladders/analyze", game);
    const [{ moves, path }, odds] = [shortest.result, analysis.result];
    const squares = odds.expected_stops.length - 1;
    const board = squares <= MOST_SQUARES_DRAWN ? drawBoard(squares, odds.jumps, path) : note("The board is too large to draw.");
    return {
      headline: moves < 0 ? "The last square can't be reached" : `The luckiest game takes ${counted(moves, "move")}`,
      picture: html("div", { class: "side-by-side" }, [board, describeOdds(odds, path)]),
      calls: [shortest, analysis],
    };
  },

  async invent(value) {
    const design = rules(value);
    const count = Math.min(40, Math.floor(Number(design.squares) / 12) || 0);
    /** @type {import("./api.js").Call<{jumps: number[][]}>} */
    const { result } = await post("snakes-and-ladders/generate", { ...design, snakes: count, ladders: count });
    return { jumps: result.jumps.map((jump) => jump.join("→")).join(", ") };
  },
};

/**
 * @param {Odds} odds
 * @param {import("./board.js").Move[]} path
 */
function describeOdds(odds, path) {
  const moves = (/** @type {number | null} */ count) => count === null ? null : counted(Number(count.toPrecision(4)), "move");
  const cost = (/** @type {Odds["jumps"][0]} */ jump) => (jump.from - jump.to) * (jump.expected_uses ?? 0);
  const [worst] = odds.jumps.filter((jump) => cost(jump) > 0).sort((a, b) => cost(b) - cost(a));
  const figures = {
    "Luckiest rolls": path.slice(0, 12).map((move) => move.roll).join(" ") + (path.length > 12 ? " …" : ""),
    "Average game": moves(odds.expected_moves),
    "Half are over in": moves(odds.median),
    "Most likely": moves(odds.mode),
    "First of two wins": odds.win_probability && `${(100 * odds.win_probability[0]).toFixed(1)}%`,
    "Costliest snake": worst && `${worst.from} → ${worst.to}`,
  };
  const rows = Object.entries(figures).flatMap(([name, figure]) => [html("dt", {}, [name]), html("dd", {}, [figure || "–"])]);
  const chart = html("div", {}, [html("h3", {}, ["How long games take"]), drawChart(odds.distribution, odds.expected_moves)]);
  return html("div", { class: "odds" }, [chart, html("dl", {}, rows)]);
}
