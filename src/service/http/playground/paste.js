// Reading lists and boards as people paste them. What is ambiguous gets a message, never a guess.

import { Problem } from "./api.js";
import { parseLiteral } from "./literal.js";
import { lettersOf } from "./text.js";

/** @typedef {import("./literal.js").Literal} Literal */

/**
 * @param {string} name The control.
 * @param {string} detail
 */
export function refusal(name, detail) {
  return new Problem({ detail, pointer: `/${name}` });
}

/**
 * The list that text in brackets holds, or null for other text.
 * @param {string} name
 * @param {string} text
 */
function bracketed(name, text) {
  if (!/^\s*[[{]/.test(text)) return null;
  const value = parseLiteral(text);
  if (value && typeof value === "object") return value;
  throw refusal(name, "This starts like a list in brackets, but doesn't end like one. Check its brackets and quotes.");
}

/**
 * @param {string} name
 * @param {string} text
 * @param {{hasPhrases: boolean}} options Whether an entry may have spaces, like “sea lion”.
 * @returns {string[]}
 */
export function wordsOf(name, text, { hasPhrases }) {
  const list = bracketed(name, text);
  if (list) {
    if (Array.isArray(list) && list.every((word) => typeof word !== "object")) return list.map(String);
    throw refusal(name, "This must be one flat list of words.");
  }
  const entries = text.split(/[,;\t\r\n]/).map((entry) => entry.trim()).filter(Boolean);
  const spaced = entries.filter((entry) => /\s/.test(entry));
  const spacesPart = !hasPhrases || !/[,;\t]/.test(text) && (entries.length === 1 && !/^["“]/.test(entries[0]) || /^"[^"]+" +"/.test(text));
  if (!spacesPart && !/[,;\t"“]/.test(text) && 2 * spaced.length > entries.length) {
    throw refusal(name, `Is “${spaced[0]}” one entry, or several? Put a comma after each entry.`);
  }
  const words = spacesPart ? entries.flatMap((entry) => entry.split(/\s+/)) : entries;
  return words.map((word) => word.replace(/^["“](.*)["”]$|^'(.*)'$/, "$1$2"));
}

/**
 * Rows of cells, with null for a hole.
 * @param {string} name
 * @param {string} text
 * @param {{mayFold: boolean}} options Whether one line of 9, 16 or 25 letters is a square board.
 * @returns {(string | null)[][]}
 */
export function cellsOf(name, text, { mayFold }) {
  const list = bracketed(name, text);
  if (list && !Array.isArray(list)) throw refusal(name, "This must be a list of rows.");
  const isCells = list?.every(Array.isArray) ?? false;
  if (list && isCells) return list.map((row) => [row].flat().map((cell) => (cell === null || cell === "" ? null : String(cell))));
  if (list?.some((row) => typeof row !== "string")) throw refusal(name, "Give every row in the same form.");

  const isTableRule = (/** @type {string} */ line) => /^[|:\s-]*--[|:\s-]*$/.test(line);
  const lines = (list?.map(String) ?? text.split(/[\r\n/]/)).map((line) => line.trim()).filter((line) => line && !isTableRule(line));
  const rows = lines.map((line) => line.split(/[\s,;|"]+/).filter(Boolean));
  const cells = rows.length === 1 ? fromOneLine(name, rows[0], mayFold) : fromLines(name, rows);
  return cells.map((row) => row.map((cell) => (cell === "." ? null : cell)));
}

/** @param {string} part */
function isTile(part) {
  return lettersOf(part).length === 1 || /^qu$/i.test(part);
}

/**
 * @param {string} name
 * @param {string[][]} rows The parts of each line.
 */
function fromLines(name, rows) {
  // As in Boggle, `Qu` among capitals is one tile.
  const cells = rows.map((parts) => (parts.length === 1 ? parts[0].split(/(Qu(?![a-z]))/).flatMap(lettersOrQu) : parts));
  const unclear = cells.findIndex((row) => !row.every(isTile));
  if (unclear >= 0 && !cells.some((row) => row.length === cells[unclear].length && row.every(isTile))) {
    throw refusal(`${name}/${unclear}`, "It isn't clear where its cells begin and end. Put a space between every two cells, or none.");
  }
  return cells;
}

/** @param {string} part */
function lettersOrQu(part) {
  return part === "Qu" ? [part] : lettersOf(part);
}

/**
 * @param {string} name
 * @param {string[]} parts
 * @param {boolean} mayFold
 */
function fromOneLine(name, parts, mayFold) {
  if (parts.length > 1 && !parts.every(isTile)) {
    const rows = fromLines(name, parts.map((part) => [part]));
    if (rows.every((row) => row.length === rows[0].length)) return rows;
    throw refusal(name, "It isn't clear where the rows begin and end. Put each row on a line of its own.");
  }
  const withQu = parts.length > 1 ? parts : parts[0].split(/(qu)/i).flatMap((part) => (isTile(part) ? [part] : lettersOf(part)));
  const [row] = fromLines(name, [parts]);
  const square = [row, withQu].find(({ length }) => mayFold && length >= 9 && Number.isInteger(Math.sqrt(length)));
  if (!square) return [row];
  const side = Math.sqrt(square.length);
  return Array.from({ length: side }, (_, index) => square.slice(index * side, (index + 1) * side));
}

/**
 * Rows of numbers: either a jump's two squares each, or the rows of a board.
 * @param {string} name
 * @param {string} text
 * @returns {number[][]}
 */
export function numberRowsOf(name, text) {
  const value = /^\s*\[[^[]*\]\s*[,\n]/.test(text) ? bracketed(name, `[${text}]`) : bracketed(name, text);
  const rows = value ? listedRows(value) : typedRows(text);
  const faulty = rows.findIndex((row) => !Array.isArray(row) || !row.every(Number.isInteger));
  if (faulty >= 0) throw refusal(`${name}/${faulty}`, "Write it as two squares, like 4→14.");
  return /** @type {number[][]} */ (rows);
}

/** @param {Literal[] | {[key: string]: Literal}} value */
function listedRows(value) {
  if (!Array.isArray(value)) return Object.entries(value).map(([from, to]) => [Number(from), to]);
  if (value.length === 2 && value.every((square) => typeof square === "number")) return [value];
  return value.map((row) => (row && typeof row === "object" && !Array.isArray(row) ? [row.from, row.to] : row));
}

/** @param {string} text */
function typedRows(text) {
  const numbers = (/** @type {string} */ part) => part.split(/[\s,]+/).filter(Boolean).map(Number);
  if (/(^|[^\d\s]\s*|\s)-1(?!\d)/.test(text)) return text.split(/[\r\n;]+/).map(numbers).filter((row) => row.length);
  // An arrow, a dash, a colon or brackets tie a pair together, whatever lies between the pairs.
  const tied = text.replace(/(\d+)[ \t]*(?:->|=>|to|[→>:–-])[ \t]*(\d+)|\((\d+),\s*(\d+)\)/g, "\n$1$3 $2$4\n");
  return tied.split(/[\r\n;]+/).flatMap((line) => {
    const row = numbers(line);
    return row.length === 2 ? [row] : line.split(",").map(numbers).filter((pair) => pair.length);
  });
}

/**
 * The fields of a whole request or problem statement, with their names in snake case; or null for other text.
 * @param {string} text
 */
export function statementOf(text) {
  const looksLikeOne = /^\s*(Example|Input:|\{\s*["']?[A-Za-z]|[A-Za-z_]+\s*=)/.test(text);
  const value = looksLikeOne ? parseLiteral(text) : null;
  if (!value || typeof value !== "object" || Array.isArray(value)) return null;
  const snakeCase = (/** @type {string} */ key) => key.replace(/[A-Z]/g, (capital) => `_${capital.toLowerCase()}`);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [snakeCase(key), field]));
}
