// The word ladder tab.

import { post } from "./api.js";
import { html, note } from "./dom.js";
import { counted, entriesOf, lettersOf } from "./text.js";

/** @type {import("./panel.js").Puzzle} */
export const ladder = {
  async solve(value) {
    // A ladder's words have no spaces, so spaces may set them apart too.
    const own = entriesOf(value("word_list").replaceAll(" ", ","));
    /** @type {import("./api.js").Call<{found: boolean, steps: number, path: string[]}>} */
    const call = await post("word-ladder", {
      begin_word: value("begin_word"),
      end_word: value("end_word"),
      ...(own.length ? { word_list: own } : { dictionary: value("dictionary") }),
      ...(value("insert_delete") && { insert_delete: true }),
    });
    const { found, steps, path } = call.result;
    if (!found) return { headline: "No ladder", picture: note("No chain of these words joins the two."), calls: [call] };
    const rungs = path.map((word, index) => html("li", { "aria-label": word }, tiles(word, path[index - 1] ?? word)));
    const headline = `${path[0]} to ${path.at(-1)} in ${counted(steps, "step")}`;
    return { headline, picture: html("ol", { class: "rungs" }, rungs), calls: [call] };
  },

  async invent(value) {
    const design = { word_length: 4 + Math.floor(2 * Math.random()), steps: 4 + Math.floor(4 * Math.random()) };
    /** @type {import("./api.js").Call<{begin_word: string, end_word: string}>} */
    const { result } = await post("word-ladder/generate", { ...design, dictionary: value("dictionary") });
    return { begin_word: result.begin_word, end_word: result.end_word, word_list: "" };
  },
};

/**
 * The letters of `word`, with the one that is new since `before` marked, or the dropped one struck out.
 * @param {string} word
 * @param {string} before
 */
function tiles(word, before) {
  const [letters, earlier] = [lettersOf(word), lettersOf(before)];
  const longer = letters.length < earlier.length ? earlier : letters;
  const changed = longer.findIndex((_, index) => letters[index]?.toUpperCase() !== earlier[index]?.toUpperCase());
  const marker = longer === letters ? "mark" : "del";
  return longer.map((letter, index) => html(index === changed ? marker : "span", {}, [letter.toUpperCase()]));
}
