// The tab that finds words on a board, and rolls Boggle boards.

import { post } from "./api.js";
import { html, note } from "./dom.js";
import { asValues } from "./form.js";
import { drawGrid } from "./grid.js";
import { cellsOf } from "./paste.js";
import { counted } from "./text.js";

/** @typedef {{word: string, path: number[][]}} Found */
/** @typedef {import("./api.js").Call<{count: number, boggle_score: number, words: Found[], missing?: string[]}>} AllWords */

/** @type {Record<string, string>} */
const MOVING = { eight_way: "eight ways", orthogonal: "four ways", straight_line: "in a line" };

/** @type {import("./panel.js").Puzzle} */
export const search = {
  async solve(form) {
    const mode = form.text("mode");
    const movement = form.text("movement");
    const board = cellsOf("board", form.text("board"), { mayFold: movement !== "straight_line" });
    const ownWords = { ignore_case: form.flag("ignore_case"), language: form.text("language") || undefined };
    const request = { board, movement, ignore_accents: form.flag("ignore_accents"), ...(mode !== "all" && ownWords) };
    const input = `On this board of ${board.length} by ${board[0]?.length}, moving ${MOVING[movement]}`;
    if (mode === "one") {
      const word = form.text("word").trim().replace(/^"(.*)"$/, "$1");
      /** @type {import("./api.js").Call<{found: boolean, path: number[][]}>} */
      const call = await post("word-search", { ...request, word });
      const { picture, light } = drawGrid(board);
      light(call.result.path);
      return { headline: `“${word}” is ${call.result.found ? "" : "not "}on the board`, input: `${input}.`, picture, calls: [call] };
    }
    const dictionary = form.text("dictionary");
    const sought = { ...request, ...(mode === "all" ? { dictionary } : { words: form.words("words") ?? [] }), min_length: form.number("min_length") };
    /** @type {AllWords} */
    const call = await post("word-search/all", sought);
    /** @type {AllWords | null} */
    const common = mode === "all" ? await post("word-search/all", { ...sought, common_only: true, include_paths: false }) : null;
    const { count, boggle_score: score, words, missing = [] } = call.result;
    const { picture, light } = drawGrid(board);
    const remarks = [
      ...(common ? [note(`In bold: ${counted(common.result.count, "common word")}.`)] : []),
      ...(missing.length ? [note(`Not on the board: ${missing.join(", ")}`)] : []),
    ];
    const list = wordList(words, new Set(common?.result.words.map(({ word }) => word)), light);
    return {
      headline: `${counted(count, "word")}, worth ${counted(score, "point")} in Boggle`,
      input: `${input}, with ${mode === "all" ? `the dictionary ${dictionary}` : "your words"}.`,
      picture: html("div", { class: "side-by-side" }, [picture, html("div", {}, [list, ...remarks])]),
      calls: [call],
    };
  },

  buttons: {
    async invent(form) {
      /** @type {import("./api.js").Call<{board: string[][]}>} */
      const call = await post("word-search/roll", {
        rows: form.number("rows"),
        dictionary: form.text("dictionary"),
        movement: form.text("movement"),
        min_length: form.number("min_length"),
        min_words: form.number("min_words"),
        include: form.words("include"),
        ignore_accents: form.flag("ignore_accents"),
      });
      return { values: { board: call.result.board.map((row) => row.join(" ")).join("\n"), mode: "all" }, calls: [call] };
    },
  },

  /** A problem statement, like the API, moves four ways and heeds capitals unless it says otherwise. */
  adopt(fields) {
    const mode = [["word", "one"], ["words", "list"], ["dictionary", "all"]].find(([name]) => name in fields)?.[1];
    const usual = { movement: "orthogonal", ignore_case: "", ignore_accents: "", language: "", min_length: "" };
    return { ...("board" in fields && usual), ...(mode && { mode }), ...asValues(fields) };
  },
};

/**
 * Buttons, longest word first, that light a word's path. The list is one stop for the Tab key, and
 * the arrow keys move within it.
 * @param {Found[]} words
 * @param {Set<string>} common
 * @param {(path: number[][]) => void} light
 */
function wordList(words, common, light) {
  const listed = words.toSorted((a, b) => b.path.length - a.path.length);
  const buttons = listed.map(({ word }) => {
    return html("button", { type: "button", class: common.has(word) ? "common" : "", tabindex: -1, "aria-pressed": "false" }, [word]);
  });
  let lit = 0;
  const choose = (/** @type {number} */ index) => {
    Object.assign(buttons[lit], { ariaPressed: "false", tabIndex: -1 });
    Object.assign(buttons[index], { ariaPressed: "true", tabIndex: 0 });
    lit = index;
    light(listed[index].path);
  };
  buttons.forEach((button, index) => {
    for (const event of ["focus", "click"]) button.addEventListener(event, () => choose(index));
    button.addEventListener("keydown", (event) => {
      if (!event.key.startsWith("Arrow")) return;
      event.preventDefault();
      buttons[index + (["ArrowRight", "ArrowDown"].includes(event.key) ? 1 : -1)]?.focus();
    });
  });
  if (buttons.length) choose(0);
  return html("ul", { class: "found", "aria-label": "Words found" }, buttons.map((button) => html("li", {}, [button])));
}
