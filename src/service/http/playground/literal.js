// Reading the lists and objects of problem statements: JSON, and its near kin in Python, Java and C++.

/** @typedef {string | number | boolean | null | LiteralList | LiteralObject} Literal */
/** @typedef {Array<Literal>} LiteralList */
/** @typedef {{[key: string]: Literal}} LiteralObject */

const TOKEN = /\s*("(?:[^"\\]|\\.)*"|'[^']*'|[“”][^“”]*[“”]|[[\](){},:=]|[^\s[\](){},:=]+)/guy;
const CLOSERS = new Map([["[", "]"], ["(", ")"], ["{", "}"]]);
const CONSTANTS = new Map([["null", null], ["None", null], ["true", true], ["True", true], ["false", false], ["False", false]]);
const DEEPEST = 8;

/**
 * One value, or assignments like `board = [[…]], word = "AB"` as an object.
 * @param {string} text
 * @returns {Literal | undefined} Undefined if the text is neither.
 */
export function parseLiteral(text) {
  const bare = text.trim().replace(/^(Example \d+:\s*)?Input:/, "").replace(/\bOutput:.*/s, "").replace(/;\s*$/, "");
  const tokens = Array.from(bare.matchAll(TOKEN), ([, token]) => token);
  const rest = (tokens[1] === "=" ? ["{", ...tokens, "}"] : tokens).reverse();
  try {
    const value = takeValue(rest, 0);
    return rest.length ? undefined : value;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/**
 * @param {string[]} rest The tokens, last first.
 * @param {number} depth
 * @returns {Literal}
 */
function takeValue(rest, depth) {
  const token = rest.pop();
  if (token === undefined || depth > DEEPEST || /^[\])},:=]$/.test(token)) throw new SyntaxError("expected a value");
  const closer = CLOSERS.get(token);
  if (!closer) return scalar(token);
  const list = [];
  const fields = [];
  while (rest.at(-1) !== closer) {
    const value = takeValue(rest, depth + 1);
    if ([":", "="].includes(rest.at(-1) ?? "") && rest.pop()) fields.push([String(value), takeValue(rest, depth + 1)]);
    else list.push(value);
    if (rest.at(-1) === ",") rest.pop();
  }
  rest.pop();
  if (fields.length && list.length) throw new SyntaxError("both a list and an object");
  const object = Object.fromEntries(fields);
  if (Object.keys(object).length < fields.length) throw new SyntaxError("a key is repeated");
  return fields.length ? object : list;
}

/** @param {string} token */
function scalar(token) {
  if (token.startsWith('"')) return JSON.parse(token);
  if (/^('.*'|[“”].*[“”])$/s.test(token)) return token.slice(1, -1);
  const constant = CONSTANTS.get(token);
  if (constant !== undefined) return constant;
  return String(Number(token)) === token ? Number(token) : token;
}
