// A list of words, in brackets or plain.

import { refusal } from "./api.js";
import { bracketedIn, isStructured } from "./reader.js";
import { excerpt } from "./text.js";

/** A number or a bullet before an entry. */
const MARKER = /(?:^|\s)(?:\d+[.)](?!\d)|[-*•](?=\s))\s*|^\d+(?:\s*[:,]\s*|\s+[-–]\s+|\s+)(?=\p{L})/gmu;
const WORD = /^[\p{L}\p{M}\p{N}\p{Cf}\p{Pd}'’׳]+$/u;

/**
 * @param {string} name The control.
 * @param {string} text
 * @param {{hasPhrases: boolean, remark: import("./form.js").Remark}} options An entry like “sea lion” is a phrase.
 * @returns {string[]}
 */
export function wordsOf(name, text, { hasPhrases, remark }) {
  if (isStructured(text)) {
    const list = bracketedIn(name, text, remark);
    if (Array.isArray(list) && list.every((word) => typeof word !== "object")) return list.map(String);
    throw refusal(name, "This must be one flat list of words.");
  }
  const entries = markedEntries(name, text.trim(), remark) ?? separatedEntries(withoutLastAnd(text, remark), hasPhrases);
  const words = entries.map((entry) => entry.replace(/^["“](.*)["”]$|^'(.*)'$/, "$1$2"));
  const odd = words.find((word) => (hasPhrases ? /["“”]|^(\d+[.):]|\w\)|\d+\s+[-–]\s|[-*•]\s)/.test(word) : !WORD.test(word)));
  if (odd) throw refusal(name, `“${excerpt(odd)}” doesn't look like a word. Remove it, or put the list in brackets and quotes.`);
  return words;
}

/**
 * The entries of a numbered or bulleted list, or null for another kind.
 * @param {string} name
 * @param {string} text
 * @param {import("./form.js").Remark} remark
 */
function markedEntries(name, text, remark) {
  const [before, ...marked] = text.split(MARKER);
  const numbers = Array.from(text.matchAll(MARKER), ([marker]) => parseInt(marker)).filter(Number.isInteger);
  // “7 Up” and “3 Musketeers” are entries with no marker.
  if (before || marked.length < 2 || numbers.some((number, index) => number !== numbers[0] + index)) return null;
  const entries = marked.map((entry) => entry.trim().replace(/[,;]$/, ""));
  const crowded = entries.find((entry) => /[,;\t\n]/.test(entry));
  if (crowded) throw refusal(name, `Is “${excerpt(crowded)}” one entry, or several? Number every entry, or none.`);
  remark("The list's numbers or bullets were left out.");
  return entries;
}

/**
 * A list with commas may end as it would in a sentence.
 * @param {string} text
 * @param {import("./form.js").Remark} remark
 */
function withoutLastAnd(text, remark) {
  const plain = text.trim().replace(/,([^,\n"“]*)\s(?:and|&)\s(?=[^,\n]+$)/, ",$1,");
  if (plain !== text.trim()) remark("The “and” before the last entry was left out. To keep it, put its entry in quotes.");
  return plain;
}

/**
 * Spaces set entries apart only where nothing else does, or where an entry can't be a phrase.
 * @param {string} text
 * @param {boolean} hasPhrases
 */
function separatedEntries(text, hasPhrases) {
  const entries = text.split(/[,;\t\r\n]/).map((entry) => entry.trim()).filter(Boolean);
  const isOneLineOfWords = entries.length === 1 && !/[,;\t]/.test(text);
  return hasPhrases && !isOneLineOfWords ? entries : entries.flatMap((entry) => entry.match(/["“][^"”]*["”]|\S+/g) ?? []);
}
