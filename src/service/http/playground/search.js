// The word search tab.

import { post } from "./api.js";
import { html, note } from "./dom.js";
import { drawGrid } from "./grid.js";
import { counted, entriesOf, lettersOf } from "./text.js";

/** @typedef {{word: string, path: number[][]}} Found */

const MOST_WORDS_LISTED = 500;

const THEMES = [
  "otter, heron, badger, sea lion, newt, falcon, lynx, walrus",
  "comet, nebula, orbit, Saturn, eclipse, quasar, galaxy, lunar",
  "basil, ginger, saffron, thyme, nutmeg, fennel, cumin, sage",
  "cello, oboe, trumpet, piano, banjo, marimba, flute, viola",
];

/**
 * A line with spaces or commas is sent as cells, so that it may have tiles and holes.
 * @param {string} line
 */
function rowOf(line) {
  return /[\s,]/.test(line) ? line.split(/[\s,]+/).map((cell) => (cell === "." ? null : cell)) : line;
}

/** @type {import("./panel.js").Puzzle} */
export const search = {
  async solve(value) {
    const board = value("board").trim().split("\n").map((line) => rowOf(line.trim()));
    const cells = board.map((row) => (typeof row === "string" ? lettersOf(row) : row));
    const options = { board, movement: value("movement"), ignore_case: true };
    if (value("mode") === "one") {
      /** @type {import("./api.js").Call<{found: boolean, path: number[][]}>} */
      const call = await post("word-search", { ...options, word: value("word") });
      const { picture, light } = drawGrid(cells);
      light(call.result.path);
      return { headline: `“${value("word")}” is ${call.result.found ? "" : "not "}on the board`, picture, calls: [call] };
    }
    const own = entriesOf(value("words"));
    /** @type {import("./api.js").Call<{count: number, boggle_score: number, words: Found[], missing?: string[]}>} */
    const call = await post("word-search/all", { ...options, ...(own.length ? { words: own } : { dictionary: value("dictionary") }) });
    const { count, boggle_score: score, words, missing = [] } = call.result;
    const { picture, light } = drawGrid(cells);
    const remarks = [
      ...(count > MOST_WORDS_LISTED ? [note(`The longest ${MOST_WORDS_LISTED} are listed.`)] : []),
      ...(missing.length ? [note(`Not on the board: ${missing.join(", ")}`)] : []),
    ];
    return {
      headline: `${counted(count, "word")}, worth ${counted(score, "point")} in Boggle`,
      picture: html("div", { class: "side-by-side" }, [picture, html("div", {}, [wordList(words, light), ...remarks])]),
      calls: [call],
    };
  },

  async invent() {
    const theme = THEMES[Math.floor(THEMES.length * Math.random())];
    const words = entriesOf(theme);
    /** @type {import("./api.js").Call<{board: string[][]}>} */
    const { result } = await post("word-search/generate", { words, rows: 9, columns: 9 });
    return { board: result.board.map((row) => row.join("")).join("\n"), movement: "straight_line", words: theme, word: words[0] };
  },
};

/**
 * Buttons, longest word first, that light a word's path. The list is one stop for the Tab key, and
 * the arrow keys move within it.
 * @param {Found[]} words
 * @param {(path: number[][]) => void} light
 */
function wordList(words, light) {
  const listed = words.toSorted((a, b) => b.path.length - a.path.length).slice(0, MOST_WORDS_LISTED);
  const buttons = listed.map(({ word }) => html("button", { type: "button", tabindex: -1, "aria-pressed": "false" }, [word]));
  let lit = 0;
  const choose = (/** @type {number} */ index) => {
    Object.assign(buttons[lit], { ariaPressed: "false", tabIndex: -1 });
    Object.assign(buttons[index], { ariaPressed: "true", tabIndex: 0 });
    lit = index;
    light(listed[index].path);
  };
  buttons.forEach((button, index) => {
    for (const event of ["focus", "click", "pointerenter"]) button.addEventListener(event, () => choose(index));
    button.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      buttons[index + (["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1)]?.focus();
    });
  });
  if (buttons.length) choose(0);
  return html("ul", { class: "found", "aria-label": "Words found" }, buttons.map((button) => html("li", {}, [button])));
}
