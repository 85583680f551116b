// The one reader of pasted problems, requests and lists in brackets: JSON, and its kin in Python, Java and C++.
// It accounts for all of a text. What it can't place is handed back as unread, and never becomes data.

import { refusal } from "./api.js";
import { excerpt } from "./text.js";

/** @typedef {string | number | boolean | null | LiteralList | LiteralObject} Literal */
/** @typedef {Array<Literal>} LiteralList */
/** @typedef {{[key: string]: Literal}} LiteralObject */

/**
 * @typedef {object} Paste
 * @property {[string, Literal][]} named Such as `beginWord = "hit"`, with the name in snake case.
 * @property {boolean} isRequest Whether the names are those of an object, as in JSON.
 * @property {Literal[]} bracketed Lists and objects with no name.
 * @property {string} leftOut Comments, and a problem's own answer from `Output:` on.
 * @property {string} unread From the first thing that is none of these.
 */

const TOKEN = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|[“”][^“”\n]*[“”]|‘[^’\n]*’|[[\](){},;:=]|[^\s[\](){},;:=`]+/uy;
const SPACE = /[\s`]*/y;
/** A comment counts only if a line ends it. In a one-line field it would take all that follows. */
const COMMENTS = /(?:(?:\/\/|# ).*\n[\s`]*)*/y;
/** What Java has before a list's bracket. */
const LIST_CONSTRUCTOR = /new\s+\w+\s*(?:\[\]\s*)+(?=\{)|(?:Arrays\.asList|List\.of)\s*(?=\()/y;
const CODE_FENCE = /^```\w*/gm;
// LeetCode prints its problems in English and in Chinese.
const HEADING = /^[*_#\s]*(((example|示例)(\s*\d+)?|input|输入)[*_\s]*[:：]|given\b\s*:?)[*_]*/i;
const ANSWER = /^[*_#\s]*(output|explanation|输出|解释)[*_\s]*[:：]/i;
const MODIFIER = /(?:export|const|let|var|final|static|private|public|auto)\s+/;
const TYPE = /(?:char|int|string)\b[\s[\]]*|[\w:]+<[\w:<>, ]*>\s*/;
/** What a program has before a variable's name. */
const DECLARATION = new RegExp(`^(?:${MODIFIER.source})*(?:${TYPE.source}|self\\.|this\\.)?(?=\\w+\\s*=)`, "i");
/** An arrow, a dash or a colon ties two squares together. */
export const JUMP = /\b(\d+)[ \t]*(?:->|to|[→>:–-])[ \t]*(\d+)\b/g;
const JUMPS = new RegExp(`^(?:${JUMP.source}[\\s,;]*)+`);
const TITLE = /^\w+:[ \t\r]*\n\s*\p{L}/u;
const OPENS_A_VALUE = /^\s*(\w+\s*[:=]\s*)?[[{("“]/;
const NAME = /^[A-Za-z_]\w*$/;
const CLOSERS = new Map([["[", "]"], ["(", ")"], ["{", "}"]]);
const CONSTANTS = new Map([["null", null], ["None", null], ["true", true], ["True", true], ["false", false], ["False", false]]);
const DEEPEST = 8;

/**
 * Whether text has names or brackets. Other text is plain, and each kind of field has its own way to write that.
 * @param {string} text
 */
export function isStructured(text) {
  return /[[\]{}=]|\p{L}["']?\s?:/u.test(text) || new Tokens(text).peek() === "(";
}

/**
 * @param {string} text
 * @returns {Paste}
 */
export function readPaste(text) {
  const tokens = new Tokens(text.replace(CODE_FENCE, ""));
  /** @type {Paste} */
  const paste = { named: [], isRequest: false, bracketed: [], leftOut: "", unread: "" };
  while (tokens.skipSeparators() && !ANSWER.test(tokens.rest())) {
    const rest = tokens.rest();
    try {
      readPiece(tokens, paste);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      return { ...paste, unread: rest };
    }
  }
  return { ...paste, leftOut: tokens.comments + tokens.rest() };
}

/**
 * @param {string} name The control.
 * @param {string} unread
 */
export function unreadRefusal(name, unread) {
  const cure = OPENS_A_VALUE.test(unread) ? "Check its brackets and quotes, or remove it." : "Remove it, or put it in its own field.";
  return refusal(name, `This part can't be read: “${excerpt(unread)}”. ${cure}`);
}

/**
 * The one value in brackets that a control holds. Several side by side are the rows of one.
 * @param {string} name
 * @param {string} text
 * @param {import("./form.js").Remark} remark
 */
export function bracketedIn(name, text, remark) {
  const { bracketed, leftOut, unread } = readPaste(text);
  if (unread || !bracketed.length) throw unreadRefusal(name, unread || text);
  if (leftOut) remark(leftOutRemark(leftOut));
  return bracketed.length === 1 ? bracketed[0] : bracketed;
}

/** @param {string} leftOut */
export function leftOutRemark(leftOut) {
  return `Left out of the paste: “${excerpt(leftOut)}”.`;
}

/**
 * @param {Literal} value
 * @returns {value is LiteralObject}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * @param {Tokens} tokens
 * @param {Paste} paste
 */
function readPiece(tokens, paste) {
  const [preface] = tokens.rest().match(HEADING) ?? tokens.rest().match(DECLARATION) ?? [];
  if (preface) return tokens.skipText(preface.length);
  if (TITLE.test(tokens.rest())) throw new SyntaxError("a title over plain text");
  const isBracketed = CLOSERS.has(tokens.peek());
  const value = takeValue(tokens, 0);
  if (isObject(value) && isARequest(value)) {
    // To the API, a field that is null is absent.
    for (const [key, field] of Object.entries(value)) if (field !== null) paste.named.push([snakeCase(key), field]);
    paste.isRequest = true;
  } else if (isBracketed) {
    paste.bracketed.push(value);
  } else if (NAME.test(String(value)) && tokens.takeIf(":", "=")) {
    paste.named.push([snakeCase(String(value)), takeJumps(tokens) ?? takeValue(tokens, 0)]);
  } else {
    throw new SyntaxError("neither a name nor a bracket");
  }
}

/**
 * Other objects are a jump, jumps by their squares, or points by their letters.
 * @param {LiteralObject} object
 */
function isARequest(object) {
  const keys = Object.keys(object);
  return keys.every((key) => NAME.test(key)) && keys.some((key) => key.length > 2) && !("from" in object && "to" in object);
}

/**
 * A list like `16→6, 47→26`, if one comes next.
 * @param {Tokens} tokens
 */
function takeJumps(tokens) {
  const [jumps] = tokens.rest().match(JUMPS) ?? [];
  if (!jumps) return undefined;
  tokens.skipText(jumps.length);
  return Array.from(jumps.matchAll(JUMP), ([, from, to]) => [Number(from), Number(to)]);
}

/**
 * @param {Tokens} tokens
 * @param {number} depth
 * @returns {Literal}
 */
function takeValue(tokens, depth) {
  const token = tokens.take();
  if (depth > DEEPEST || /^[\])},;:=]?$/.test(token)) throw new SyntaxError("expected a value");
  const closer = CLOSERS.get(token);
  if (!closer) return scalar(token);
  const list = [];
  const fields = [];
  while (!tokens.takeIf(closer)) {
    const value = takeValue(tokens, depth + 1);
    if (tokens.takeIf(":", "=")) fields.push([String(value), takeValue(tokens, depth + 1)]);
    else list.push(value);
    tokens.takeIf(",");
  }
  if (fields.length && list.length) throw new SyntaxError("both a list and an object");
  const object = Object.fromEntries(fields);
  if (Object.keys(object).length < fields.length) throw new SyntaxError("a key is repeated");
  return fields.length ? object : list;
}

/**
 * @param {string} token
 * @returns {Literal}
 */
function scalar(token) {
  if (token.startsWith('"')) return JSON.parse(token);
  if (/^('.*'|[“”].*[“”]|‘.*’)$/.test(token)) return token.slice(1, -1);
  if (/["“”…]|\.\.\./.test(token)) throw new SyntaxError("half a quotation, or something left out");
  const constant = CONSTANTS.get(token);
  if (constant !== undefined) return constant;
  // A word like 007 is no number, and nor is one that would be rounded.
  const digits = token.replace("−", "-").replace(/\.0+$|(\.\d*[1-9])0+$/, "$1");
  return String(Number(digits)) === digits && Number.isFinite(Number(digits)) ? Number(digits) : token;
}

/** @param {string} name */
export function snakeCase(name) {
  return name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
}

class Tokens {
  #text;
  /** Where the next token starts. */
  #offset = 0;
  /** Those that have been passed. */
  comments = "";

  /** @param {string} text */
  constructor(text) {
    this.#text = text;
    this.skipText(0);
  }

  /** Empty at the end. */
  peek() {
    return this.#match(TOKEN);
  }

  take() {
    const token = this.peek();
    this.skipText(token.length);
    return token;
  }

  /** @param {string[]} wanted */
  takeIf(...wanted) {
    return wanted.includes(this.peek()) && this.take() !== "";
  }

  /** Returns whether anything follows them. */
  skipSeparators() {
    while (this.takeIf(",", ";", ".", "and"));
    return this.peek() !== "";
  }

  /** @param {number} length */
  skipText(length) {
    this.#offset += length;
    this.#offset += this.#match(SPACE).length;
    const comments = this.#match(COMMENTS);
    this.#offset += comments.length;
    this.comments += comments;
    this.#offset += this.#match(LIST_CONSTRUCTOR).length;
  }

  rest() {
    return this.#text.slice(this.#offset);
  }

  /** @param {RegExp} sticky */
  #match(sticky) {
    sticky.lastIndex = this.#offset;
    return sticky.exec(this.#text)?.[0] ?? "";
  }
}
