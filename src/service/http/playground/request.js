// A request for the API, as a command or a bare body. One that a form can't hold is sent just as it is.

import { Problem, parsed, postText, schemas } from "./api.js";
import { html, note } from "./dom.js";
import { snakeCase } from "./reader.js";

/** @typedef {{route?: string, body: string}} Request */

const COMMAND = /^\s*(?:```\w*\s*)?(?:\$\s*)?(?:curl\b|post\b|echo\b|\/)/i;
/** Only this is taken from a command's address, so that nothing is ever sent to another host. */
const ROUTE = /\/((?:word-ladder|snakes-and-ladders|word-search|batch)(?:\/[a-z-]+)?(?:\?[\w=&.]*)?)(?![\w/-])/;
const UP_TO_THE_QUOTE = /^[^']*(?:'\\''[^']*)*/;
const KEY = /(authorization:\s*bearer\s+|--oauth2-bearer\s+["']?|api_key=["']?)[^\s"']+/gi;
const LONGEST_REPLY_SHOWN = 50_000;

/**
 * The route and the body of a shell command, or of one request of a batch.
 * @param {string} text
 * @returns {Request | undefined}
 */
export function commandIn(text) {
  const command = shellCommandIn(text);
  const inBulk = parsed(command?.body ?? text);
  const [, route] = (inBulk?.body && String(inBulk.route).match(ROUTE)) || [];
  return route ? { route, body: JSON.stringify(inBulk.body) } : command;
}

/**
 * @param {string} text As the manual or this page writes a command.
 * @returns {Request | undefined}
 */
function shellCommandIn(text) {
  const [, route] = (COMMAND.test(text) && text.match(ROUTE)) || [];
  const start = text.search(/\{\s*\\?["}]/);
  if (!route || start < 0) return undefined;
  const inBraces = text.slice(start, text.lastIndexOf("}") + 1);
  const before = text[start - 1];
  if (before === '"') return { route, body: inBraces.replace(/\\(["\\$`])/g, "$1") };
  // In a one-line field, a here-document's body follows its quoted name directly.
  const isQuoted = before === "'" && !/<<'\w+'$/.test(text.slice(0, start));
  return { route, body: isQuoted ? String(text.slice(start).match(UP_TO_THE_QUOTE)).replaceAll("'\\''", "'") : inBraces };
}

/**
 * A request as its box holds it, which `commandIn` reads back.
 * @param {Request} request
 */
export function written({ route, body }) {
  return route ? `/${route}\n${body}` : body;
}

/**
 * A pasted command may have the key, which mustn't reach the address or the history.
 * @param {string} text
 */
export function withoutKey(text) {
  return text.replace(KEY, "$1KEY");
}

/**
 * @param {string} text What the request's box holds.
 * @param {string} ownRoute That of the tab, whose kin are preferred for a bare body.
 * @returns {Promise<import("./panel.js").Answer>}
 */
export async function sendAsItIs(text, ownRoute) {
  const command = commandIn(text);
  const body = command?.body ?? text;
  const route = command?.route ?? (await routeFor(parsed(body) ?? {}, ownRoute));
  const input = `The form can't hold this request, so it was sent as it is.${command ? "" : " Its fields chose the route."}`;
  try {
    const call = await postText(route, body);
    return { headline: `The reply from /${route}`, input, picture: drawReply(call.reply), calls: [{ ...call, warnings: [] }] };
  } catch (error) {
    if (!(error instanceof Problem && error.reply) || error.code === "unauthorized") throw error;
    const picture = html("div", { class: "answer" }, [html("p", { class: "error", role: "alert" }, [error.message]), drawReply(error.reply)]);
    return { headline: `An error from /${route}`, input, picture, calls: [] };
  }
}

/**
 * The route that finds the fewest faults with a body. Among equals, it is the first of the tab's own kin.
 * @param {object} body
 * @param {string} ownRoute
 */
async function routeFor(body, ownRoute) {
  const fields = new Map(Object.entries(body).filter(([, value]) => value !== null).map(([name, value]) => [snakeCase(name), value]));
  const cost = (/** @type {import("./api.js").Schema} */ { route, properties, required = [] }) => {
    const fits = (/** @type {[string, unknown]} */ [name, value]) =>
      Object.hasOwn(properties, name) && (typeof value === "number") === /integer|number/.test(String(properties[name].type));
    const faults = Array.from(fields).filter((field) => !fits(field)).length + required.filter((name) => !fields.has(name)).length;
    return 2 * faults + Number(!route.startsWith(ownRoute));
  };
  return (await schemas()).sort((a, b) => cost(a) - cost(b))[0].route;
}

/**
 * Each field of an object on its own line, but for objects in a list. The text isn't parsed, which would round a large seed.
 * @param {string} reply
 */
function drawReply(reply) {
  /** @type {string[]} */
  const open = [];
  const lineBreak = () => `\n${"  ".repeat(open.length)}`;
  const laidOut = reply.slice(0, LONGEST_REPLY_SHOWN).replace(/"(?:[^"\\]|\\.)*"|[[\]{},:]/g, (token, at) => {
    const isInAList = open.includes("[");
    if ("[{".includes(token)) open.push(token);
    if ("]}".includes(token)) open.pop();
    if (token === "}" && !isInAList) return `${lineBreak()}}`;
    const beginsALine = ("{,".includes(token) && !isInAList) || ("[,".includes(token) && reply[at + 1] === "{");
    return token + (beginsALine ? lineBreak() : ",:".includes(token) ? " " : "");
  });
  const rest = reply.length > LONGEST_REPLY_SHOWN ? [note("This is only the start of the reply. The command gives all of it.")] : [];
  return html("div", {}, [html("pre", { class: "reply", tabindex: 0 }, [laidOut]), ...rest]);
}
