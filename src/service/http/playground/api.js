// Calls to the service's public API, and the same calls as shell commands.

import { store, stored } from "./storage.js";

/** @typedef {{queue_us: number, parse_us: number, solve_us: number, total_us: number}} Timing */

/**
 * @template T
 * @typedef {{route: string, body: string, reply: string, result: T, warnings?: string[], timing: Timing}} Call `body` and `reply` are JSON.
 */

/** Something to tell the user. `pointer` starts with the name of the control that it is about, and `entry` is the entry there. */
export class Problem extends Error {
  /** @param {{detail: string, code?: string, pointer?: string, entry?: unknown, reply?: string}} problem */
  constructor({ detail, code, pointer, entry, reply }) {
    super(detail);
    this.code = code;
    this.pointer = pointer;
    this.entry = entry;
    this.reply = reply;
  }
}

/**
 * @param {string} name The control, and after a slash the index of an entry in it.
 * @param {string} detail
 * @param {unknown} [entry]
 */
export function refusal(name, detail, entry) {
  return new Problem({ detail, pointer: `/${name}`, entry });
}

/** Many times the service's usual deadline, and as much beyond any other that is asked for. */
const PATIENCE_SECONDS = 10;

let key = stored("key");

/** @param {string} typed The key, perhaps with the rest of its header. */
export function useKey(typed) {
  key = typed.trim().replace(/^(authorization:\s*)?(bearer\s+)?/i, "");
  store("key", key);
}

export function hasKey() {
  return key !== "";
}

/**
 * @param {string} route
 * @param {RequestInit} request
 */
async function send(route, request) {
  const headers = { "Content-Type": "application/json", ...(key && { Authorization: `Bearer ${sendable(key)}` }) };
  const seconds = PATIENCE_SECONDS + Math.ceil(Number(route.match(/timeout_ms=(\d{1,6})/)?.[1] ?? 0) / 1000);
  const signal = AbortSignal.timeout(1000 * seconds);
  const response = await fetch(route, { ...request, headers, signal }).catch(() => null);
  const reply = await response?.text().catch(() => null);
  if (!reply && signal.aborted) throw new Problem({ detail: `The service hasn't answered in ${seconds} seconds. Try again.` });
  if (!response) throw new Problem({ detail: "The service can't be reached." });
  const fields = parsed(reply ?? "");
  if (response.ok && (fields?.timing ?? fields?.dictionaries ?? fields?.openapi)) return { ...fields, reply };
  if (!response.ok && typeof fields?.detail === "string" && typeof fields.code === "string") throw new Problem({ ...fields, reply });
  throw new Problem({ detail: `Something between this page and the service answered instead (status ${response.status}). Try again.` });
}

/**
 * Undefined for text that isn't JSON.
 * @param {string} text
 */
export function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/**
 * No key has other characters, and `fetch` would throw on them before the service could say so.
 * @param {string} typed
 */
function sendable(typed) {
  return typed.replace(/[^!-~]/g, " ");
}

/**
 * @template T
 * @param {string} route
 * @param {object} body
 * @returns {Promise<Call<T>>}
 */
export async function post(route, body) {
  try {
    return await postText(route, JSON.stringify(body));
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    const [, field, index] = error.pointer?.split("/") ?? [];
    error.entry = Reflect.get(body, field)?.[index];
    throw error;
  }
}

/**
 * @template T
 * @param {string} route
 * @param {string} body
 * @returns {Promise<Call<T>>}
 */
export async function postText(route, body) {
  return { route, body, ...(await send(route, { method: "POST", body })) };
}

/** @returns {Promise<{name: string}[]>} */
export async function dictionaries() {
  return (await send("dictionaries", {})).dictionaries;
}

/** @type {Awaited<ReturnType<typeof send>> | undefined} */
let knownDescription;

async function description() {
  return (knownDescription ??= await send("openapi.json", {}));
}

/** @returns {Promise<string[]>} */
export async function languages() {
  return (await description()).components.schemas.WordRequest.properties.language.examples;
}

/** @typedef {{route: string, properties: Record<string, {type?: string | string[]}>, required?: string[]}} Schema */

/**
 * The fields of each route that takes a body.
 * @returns {Promise<Schema[]>}
 */
export async function schemas() {
  const { paths, components } = await description();
  return Object.entries(paths).filter(([, { post }]) => post).map(([path, { post }]) => {
    const name = post.requestBody.content["application/json"].schema.$ref.split("/").at(-1);
    return { route: path.slice(1), ...components.schemas[name] };
  });
}

/**
 * Inside single quotes, a POSIX shell gives no character a meaning but the single quote.
 * @param {string} text
 */
function quoted(text) {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

/**
 * The body comes on standard input, since an argument can't hold a large list. On one line, it can't end that input early.
 * @param {Call<unknown>} call
 */
export function curl({ route, body }) {
  const url = quoted(new URL(route, document.baseURI).href);
  const authorization = key && ' -H "Authorization: Bearer $PUZZLED_API_KEY"';
  return `curl ${url} -H 'Content-Type: application/json'${authorization} --data-binary @- <<'JSON'\n${body.replace(/\s*\n\s*/g, " ")}\nJSON\n`;
}
