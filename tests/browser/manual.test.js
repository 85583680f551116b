// Every request of the manual can be pasted, and gets the API's answer.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { fill, open, panelOf, press } from "./harness.js";

const root = new URL("../../", import.meta.url);
const pages = ["README.md", ...readdirSync(new URL("docs", root)).filter((name) => name.endsWith(".md")).map((name) => `docs/${name}`)];
const examples = pages.flatMap((page) => {
  const blocks = Array.from(readFileSync(new URL(page, root), "utf8").matchAll(/```sh\n(.*?)```/gs), ([, block]) => block);
  return blocks.filter((block) => block.includes(" -d '")).map((command) => {
    return { command, route: command.match(/localhost:8080\/([\w/-]+)/)[1], body: command.match(/ -d '([^']*)'/)[1] };
  });
});

/** For each tab: its routes, its button, and a one-line field and a box to paste into. */
const TABS = {
  sheet: [/^word-search\/generate/, "Make", ["title", "words"]],
  search: [/^word-search/, "Solve", ["directions", "board"]],
  snakes: [/^snakes/, "Solve", ["squares", "jumps"]],
  ladder: [/./, "Solve", ["begin_word", "word_list"]],
};

/** What a result says, but for the order of its words, and any tables that the request did without. */
function substance(result, request) {
  const words = result.points !== undefined && result.words?.map(({ word, points }) => `${word} ${points}`).sort();
  const tables = JSON.parse(request).include_tables === false && { expected_stops: [], jumps: [], distribution: [] };
  return { ...result, ...(words && { words }), ...tables };
}

test("each example gets the API's answer: as a command, as a body twice, and as the page's own command", async (t) => {
  assert.ok(examples.length >= 18);
  const page = await open(t);
  // The drivers can't all give a reply's body.
  await page.evaluate(() => {
    const { fetch } = window;
    window.replies = {};
    window.fetch = async (route, request) => {
      const response = await fetch(route, request);
      window.replies[route] = await response.clone().json();
      return response;
    };
  });
  let drawn = 0;
  for (const { command, route, body } of examples) {
    const headers = { "Content-Type": "application/json" };
    const real = await (await fetch(new URL(route, page.url()), { method: "POST", headers, body })).json();
    const [id, [, button, [line, box]]] = Object.entries(TABS).find(([, [routes]]) => routes.test(route));
    const panel = await panelOf(page, id);
    const paste = async (name, text) => {
      await page.evaluate(() => void (window.replies = {}));
      await fill(panel, { [name]: text });
      await press(panel, button);
      const received = await page.evaluate((route) => window.replies[route], route);
      assert.ok(received, `nothing was sent to ${route} for ${text}`);
      if (!real.result) return assert.deepEqual([received.detail, await panel.locator(".error").count()], [real.detail, 1], text);
      assert.equal(await panel.locator(".error, .stale").count(), 0, text);
      assert.deepEqual(substance(received.result, body), substance(real.result, body), text);
      if (await panel.locator(".reply").count()) assert.deepEqual(JSON.parse(await panel.locator(".reply").textContent()), received);
      else drawn += await panel.locator(".rungs, .game, .grid, .sheets").count();
    };
    await paste(line, command);
    await paste(box, body);
    await paste(box, body);
    if (real.result) await paste(line, await panel.locator(".call pre").filter({ hasText: `/${route}'` }).textContent());
  }
  assert.ok(drawn >= 4 * 7, `only ${drawn} answers were drawn`);
});
