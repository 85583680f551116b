// Drives the playground in Chromium, against the release build.
// SCREENSHOTS=DIR also saves each tab, wide and narrow, light and dark.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const binary = process.env.PUZZLED_BINARY ?? fileURLToPath(new URL("../../target/release/puzzled", import.meta.url));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

/** Opens a page of a new service, and fails the test on any script error, policy violation or outside request. */
async function open(t, { flags = [], path = "/", ...options } = {}) {
  const service = spawn(binary, ["--listen", "127.0.0.1:0", ...flags], { env: { RUST_LOG: "info" } });
  const [line] = await once(createInterface(service.stderr), "line");
  const [origin] = line.match(/http:\S+/);
  const page = await browser.newPage({ viewport: { width: 1240, height: 860 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && faults.push(request.url()));
  t.after(async () => {
    await page.close();
    service.kill();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin + path);
  return page;
}

async function panelOf(page, id) {
  await page.click(`#${id}-tab`);
  await page.waitForSelector(`#${id} [aria-busy=false]`);
  return page.locator(`#${id}`);
}

async function press(panel, name) {
  await panel.getByRole("button", { name, exact: true }).click();
  await panel.locator("[aria-busy=false]").waitFor();
}

test("the ladder marks one letter a step", async (t) => {
  const panel = await panelOf(await open(t), "ladder");
  await panel.getByLabel("From").fill("hit");
  await panel.locator("[name=end_word]").fill("cog");
  await panel.getByLabel("Or your own words").fill("hot, dot dog\ncog");
  await press(panel, "Solve");
  assert.equal(await panel.locator("h2").textContent(), "hit to cog in 4 steps");
  assert.deepEqual(await panel.locator("mark").allTextContents(), ["O", "D", "G", "C"]);
  assert.match(await panel.locator(".call .note").textContent(), /solved in [\d.]+ (µs|ms)/);
});

test("the board shows its jumps, its shortest game and its odds", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  const counts = [".square", ".ladder", ".snake.head", ".stop", ".chart .bars"].map((part) => panel.locator(part).count());
  assert.deepEqual(await Promise.all(counts), [100, 9, 10, 7, 1]);
  assert.match(await panel.locator("dl").textContent(), /39\.23 moves/);
});

test("the keyboard moves between tabs, and lights each word's path", async (t) => {
  const page = await open(t);
  await panelOf(page, "ladder");
  await page.keyboard.press("ArrowLeft");
  const words = page.locator("#search .found button");
  await words.first().focus();
  await page.keyboard.press("ArrowRight");
  const lit = (await page.locator("#search .lit").allTextContents()).sort().join("");
  assert.equal(lit, [...(await words.nth(1).textContent()).toUpperCase()].sort().join(""));
  assert.equal(await words.nth(1).getAttribute("aria-pressed"), "true");
});

test("each tab makes and solves a new puzzle", async (t) => {
  const page = await open(t);
  for (const [id, headline] of [["ladder", /in \d steps/], ["snakes", /takes \d+ move/], ["search", /^8 words/]]) {
    const panel = await panelOf(page, id);
    const before = await panel.locator("pre").first().textContent();
    await press(panel, "New puzzle");
    assert.notEqual(await panel.locator("pre").first().textContent(), before);
    assert.match(await panel.locator("h2").textContent(), headline);
  }
});

test("an error stands beside the field that its pointer names, until it is mended", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  await panel.locator("[name=jumps]").fill("2-15, 7-400");
  await press(panel, "Solve");
  assert.match(await panel.locator("[name=jumps][aria-invalid] + .error").textContent(), /^Entry 2: .* from 1 to 100/);
  await panel.locator("[name=jumps]").fill("2-15");
  await press(panel, "Solve");
  assert.equal(await panel.locator(".error, [aria-invalid]").count(), 0);
});

test("markup and shell syntax typed as a word stay text, in the page and in the command", async (t) => {
  const word = `<img src=x onerror=alert(1)>'$(echo no)"\`echo no\`\\`;
  const panel = await panelOf(await open(t), "search");
  await panel.locator("[name=mode]").selectOption("one");
  await panel.locator("[name=word]").fill(word);
  await press(panel, "Solve");
  assert.equal(await panel.locator("h2").textContent(), `“${word}” is not on the board`);
  assert.equal(await panel.locator("img").count(), 0);
  const command = await panel.locator("pre").textContent();
  const run = (script) => JSON.parse(execFileSync("sh", ["-c", script], { encoding: "utf8", stdio: "pipe" }));
  assert.equal(run(`curl() { printf %s "$5"; }; ${command}`).word, word);
  assert.equal(run(command).result.found, false);
});

test("it asks for the key where one is set, and never shows it", async (t) => {
  const page = await open(t, { flags: ["--api-key", "open-sesame"] });
  await page.getByLabel("This service needs a key").fill("open-sesame");
  await page.keyboard.press("Enter");
  assert.match(await page.locator("#ladder pre").textContent(), /Bearer \$PUZZLED_API_KEY/);
  assert.doesNotMatch(await page.content(), /open-sesame/);
});

test("the API reference lists the routes with no network", async (t) => {
  const page = await open(t, { path: "/docs" });
  await page.locator(".opblock-post").first().waitFor();
  assert.equal(await page.locator(".opblock-post").count(), 10);
});

for (const [width, colorScheme] of [[1240, "light"], [1240, "dark"], [360, "light"], [360, "dark"]]) {
  test(`every tab opens solved and fits ${width} pixels in ${colorScheme}`, async (t) => {
    const page = await open(t, { viewport: { width, height: 700 }, colorScheme });
    for (const id of ["ladder", "snakes", "search"]) {
      assert.equal(await (await panelOf(page, id)).locator(".rungs, .game, .grid").count(), 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${id}-${width}-${colorScheme}.png`, fullPage: true });
      }
    }
  });
}
