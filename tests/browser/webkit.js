// A short test in WebKit, Safari's engine, through Debian's WebDriver for it. It needs a display.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { serve } from "./service.js";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Asks until there is an answer, for up to a minute. */
async function eventually(ask) {
  for (let tries = 0; tries < 600; tries++) {
    const answer = await ask().catch(() => null);
    if (answer) return answer;
    await sleep(100);
  }
  assert.fail(`no answer from ${ask}`);
}

test("every tab opens solved in WebKit, and a paste is read", async (t) => {
  const port = await freePort();
  const driver = spawn("WebKitWebDriver", [`--port=${port}`], { stdio: "ignore" });
  const call = async (path, body, method = "POST") => {
    const reply = await (await fetch(`http://127.0.0.1:${port}${path}`, { method, body: JSON.stringify(body) })).json();
    assert.equal(reply.value?.error, undefined, reply.value?.message);
    return reply.value;
  };
  let session = "";
  t.after(() => call(session, undefined, "DELETE").finally(() => driver.kill()));
  await eventually(() => call("/status", undefined, "GET"));
  session = `/session/${(await call("/session", { capabilities: {} })).sessionId}`;
  const run = (script) => call(`${session}/execute/sync`, { script, args: [] });

  await call(`${session}/url`, { url: await serve(t) });
  await eventually(() => run('return document.querySelectorAll(".rungs, .game, .grid, .sheets").length === 4'));
  await run(`document.querySelector("[name=word_list]").value = 'beginWord = "hit", endWord = "hot", wordList = ["hot"]';
    document.querySelector("#ladder button").click()`);
  await eventually(() => run('return document.querySelector("#ladder h2").textContent === "1 step, 2 words"'));
});

// Debian's WebKit is much newer than Safari 16.0, so these are looked for in the source.
test("the page uses none of the features that are known to stop Safari 16", () => {
  const folder = new URL("../../src/service/http/playground/", import.meta.url);
  for (const name of readdirSync(folder)) {
    assert.doesNotMatch(readFileSync(new URL(name, folder), "utf8"), /\(\?<[=!]|light-dark\(|color-mix\(|\.groupBy\(/, name);
  }
});
