// The snakes and ladders tab.

import { post } from "./api.js";
import { drawBoard } from "./board.js";
import { drawChart } from "./chart.js";
import { html, note } from "./dom.js";
import { asValues } from "./form.js";
import { numberRowsOf, refusal } from "./paste.js";
import { counted } from "./text.js";

/** @typedef {import("./form.js").Form} Form */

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

const USUAL_RULES = {
  start: "1",
  die_sides: "6",
  dice_count: "1",
  overshoot: "stay",
  chain_jumps: "",
  roll_again_on: "",
  forfeit_after: "",
  enter_on: "",
  positions: "",
};

/** @param {Form} form */
function rules(form) {
  const squares = form.number("squares");
  if (squares === undefined) throw refusal("squares", "Give the number of squares.");
  const numbers = ["start", "die_sides", "dice_count", "roll_again_on", "forfeit_after"].map((name) => [name, form.number(name)]);
  const others = { overshoot: form.text("overshoot"), chain_jumps: form.flag("chain_jumps"), enter_on: form.numbers("enter_on") };
  return { squares, ...Object.fromEntries(numbers), ...others };
}

/** @param {number[][]} jumps */
function written(jumps) {
  return jumps.map((jump) => jump.join("→")).join(", ");
}

/** @type {import("./panel.js").Puzzle} */
export const snakes = {
  /** A board's rows also say how many squares there are, and that the game starts on the first. */
  tidy(form) {
    const rows = numberRowsOf("jumps", form.text("jumps"));
    if (rows.every((row) => row.length === 2 && !row.includes(-1))) return undefined;
    if (!rows.flat().includes(-1)) {
      throw refusal(`jumps/${rows.findIndex((row) => row.length !== 2)}`, "Write it as two squares, like 4→14. In a board's rows, a plain square is -1.");
    }
    const uneven = rows.findIndex((row) => row.length !== rows[0].length);
    if (uneven >= 0) throw refusal("jumps", `Row ${uneven + 1} isn't as long as the first. Make all rows one length.`);
    const cells = rows.toReversed().flatMap((row, height) => (height % 2 ? row.toReversed() : row));
    const jumps = cells.flatMap((to, index) => (to === -1 ? [] : [[index + 1, to]]));
    const columns = rows.length === rows[0].length ? "" : String(rows[0].length);
    return {
      values: { squares: String(cells.length), start: "1", columns, jumps: written(jumps) },
      remark: `The rows were read as a board of ${cells.length} squares, numbered from the bottom left, starting on 1.`,
    };
  },

  async solve(form) {
    const game = { ...rules(form), jumps: numberRowsOf("jumps", form.text("jumps")) };
    const positions = form.numbers("positions");
    const columns = Math.floor(form.number("columns") ?? 0) || Math.ceil(Math.sqrt(game.squares));
    /** @type {import("./api.js").Call<{moves: number, furthest: number, path: import("./board.js").Move[]}>} */
    const shortest = await post("snakes-and-ladders", game);
    /** @type {import("./api.js").Call<Odds>} */
    const analysis = await post("snakes-and-ladders/analyze", { ...game, positions });
    const [{ moves, furthest, path }, odds] = [shortest.result, analysis.result];
    const isDrawn = game.squares <= MOST_SQUARES_DRAWN;
    const board = isDrawn ? drawBoard(game.squares, columns, odds.jumps, path) : note("The board is too large to draw.");
    const start = game.start === 0 ? "off the board" : `on ${game.start ?? 1}`;
    const again = game.roll_again_on ? `, and rolling again on a ${game.roll_again_on}` : "";
    return {
      headline: moves < 0 ? `No game gets past square ${furthest}` : `The luckiest game takes ${counted(moves, "move")}`,
      input: `${counted(game.squares, "square")} with ${counted(odds.jumps.length, "jump")}, starting ${start}${again}.`,
      picture: html("div", { class: "side-by-side" }, [board, describeOdds(odds, path, positions)]),
      calls: [shortest, analysis],
    };
  },

  buttons: {
    async invent(form) {
      const design = rules(form);
      const some = Math.min(40, Math.floor(design.squares / 11));
      /** @type {import("./api.js").Call<{jumps: number[][]}>} */
      const call = await post("snakes-and-ladders/generate", {
        ...design,
        snakes: form.number("snakes") ?? some,
        ladders: form.number("ladders") ?? some,
        expected_moves: form.number("expected_moves"),
        columns: form.number("columns"),
      });
      return { values: { jumps: written(call.result.jumps) }, calls: [call] };
    },
  },

  adopt({ board, ...fields }) {
    const isWhole = board !== undefined || "squares" in fields;
    return { ...(isWhole && { ...USUAL_RULES, jumps: "", columns: "" }), ...asValues({ ...fields, ...(board && { jumps: board }) }) };
  },
};

/**
 * @param {Odds} odds
 * @param {import("./board.js").Move[]} path
 * @param {number[] | undefined} positions
 */
function describeOdds(odds, path, positions) {
  const moves = (/** @type {number | null} */ count) => count === null ? null : counted(Number(count.toPrecision(4)), "move");
  const cost = (/** @type {Odds["jumps"][0]} */ jump) => (jump.from - jump.to) * (jump.expected_uses ?? 0);
  const [worst] = odds.jumps.filter((jump) => cost(jump) > 0).sort((a, b) => cost(b) - cost(a));
  const racers = positions?.map((square, seat) => `Player ${seat + 1} wins from ${square}`) ?? ["First of two wins"];
  const figures = {
    "Luckiest rolls": path.slice(0, 12).map((move) => move.roll).join(" ") + (path.length > 12 ? " …" : ""),
    "Average game": moves(odds.expected_moves),
    "Half are over in": moves(odds.median),
    "Most likely": moves(odds.mode),
    ...Object.fromEntries(racers.map((racer, seat) => [racer, odds.win_probability && `${(100 * odds.win_probability[seat]).toFixed(1)}%`])),
    "Costliest snake": worst && `${worst.from} → ${worst.to}`,
  };
  const rows = Object.entries(figures).flatMap(([name, figure]) => [html("dt", {}, [name]), html("dd", {}, [figure || "–"])]);
  const chart = html("div", {}, [html("h3", {}, ["How long games take"]), drawChart(odds.distribution, odds.expected_moves)]);
  return html("div", { class: "odds" }, [chart, html("dl", {}, rows)]);
}
