// The word ladder tab.

import { Problem, post } from "./api.js";
import { note } from "./dom.js";
import { asValues } from "./form.js";
import { drawRungs, playLadder } from "./play.js";
import { counted, lettersOf } from "./text.js";

/** @typedef {import("./form.js").Form} Form */

const SYNONYMS = new Map([["start", "begin_word"], ["end", "end_word"], ["dict", "word_list"], ["word_dict", "word_list"]]);

/** @type {Record<string, string>} */
const REASONS = {
  end_not_listed: "The last word isn't listed, and the rules say that it must be.",
  different_lengths: "The two words differ in length.",
  not_connected: "No chain of these words joins the two.",
};

/** @param {Form} form */
function vocabulary(form) {
  // A ladder's words have no spaces, so spaces may set them apart too.
  const own = form.words("word_list", false);
  const source = own ? { word_list: own, language: form.text("language") || undefined } : { dictionary: form.text("dictionary") };
  return { ...source, exclude: form.words("exclude", false), ignore_accents: form.flag("ignore_accents") };
}

/** @param {string} word */
function unquoted(word) {
  return word.trim().replace(/^["“](.*)["”],?$|^'(.*)'$/, "$1$2");
}

/** @type {import("./panel.js").Puzzle} */
export const ladder = {
  async solve(form, again) {
    const words = vocabulary(form);
    const puzzle = {
      begin_word: unquoted(form.text("begin_word")),
      end_word: unquoted(form.text("end_word")),
      ...words,
      insert_delete: form.flag("insert_delete"),
      require_end_in_list: form.flag("require_end_in_list"),
    };
    if (form.text("playing")) {
      const played = form.text("played").split(",").filter(Boolean);
      return playLadder(puzzle, played, (words) => again({ played: words.join(",") }));
    }
    /** @type {import("./api.js").Call<{steps: number, path: string[], reason: string | null}>} */
    const call = await post("word-ladder", puzzle);
    const { steps, path, reason } = call.result;
    const source = "dictionary" in words ? `the dictionary ${words.dictionary}` : `your list of ${counted(words.word_list.length, "word")}`;
    const input = `From ${puzzle.begin_word} to ${puzzle.end_word}, with ${source}.`;
    if (reason) return { headline: "No ladder", input, picture: note(REASONS[reason]), calls: [call] };
    return { headline: `${counted(steps, "step")}, ${counted(path.length, "word")}`, input, picture: drawRungs(path), calls: [call] };
  },

  buttons: {
    solve: () => ({ values: { playing: "" } }),
    play: () => ({ values: { playing: "on", played: "" } }),

    async invent(form) {
      const words = vocabulary(form);
      const usualLength = "word_list" in words ? lettersOf(words.word_list?.[0] ?? "").length : 4 + Math.floor(2 * Math.random());
      const design = { ...words, word_length: form.number("word_length") ?? usualLength };
      const asked = form.number("steps");
      // A short list may only have short ladders.
      for (let steps = asked ?? 4 + Math.floor(3 * Math.random()); ; steps--) {
        try {
          /** @type {import("./api.js").Call<{begin_word: string, end_word: string}>} */
          const call = await post("word-ladder/generate", { ...design, steps });
          return { values: { begin_word: call.result.begin_word, end_word: call.result.end_word, played: "" }, calls: [call] };
        } catch (error) {
          const isTooLong = error instanceof Problem && (error.code === "unsatisfiable" || error.pointer === "/steps");
          if (!isTooLong || asked !== undefined || steps === 1) throw error;
        }
      }
    },
  },

  adopt(fields) {
    const named = Object.fromEntries(Object.entries(fields).map(([name, value]) => [SYNONYMS.get(name) ?? name, value]));
    const usual = { word_list: "", exclude: "", insert_delete: "", require_end_in_list: "", ignore_accents: "", language: "", playing: "" };
    return { ...("begin_word" in named && usual), ...asValues(named) };
  },
};
