// Chromium, and the release build for it to call.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const binary = process.env.PUZZLED_BINARY ?? fileURLToPath(new URL("../../target/release/puzzled", import.meta.url));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim(),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
});
after(() => browser.close());

/** Starts a service that ends with the test, and returns its address. */
export async function serve(t, flags = []) {
  const service = spawn(binary, ["--listen", "127.0.0.1:0", ...flags], { env: { RUST_LOG: "info" } });
  t.after(() => service.kill());
  const [line] = await once(createInterface(service.stderr), "line");
  return line.match(/http:\S+/)[0];
}

/** Opens a page of a new service, and fails the test on any script error, policy violation or outside request. */
export async function open(t, { flags = [], path = "/", origin, ...options } = {}) {
  origin ??= await serve(t, flags);
  const page = await browser.newPage({ viewport: { width: 1240, height: 860 }, ...options });
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security|Trusted/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && faults.push(request.url()));
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(origin + path);
  return page;
}

export async function panelOf(page, id) {
  await page.click(`#${id}-tab`);
  await page.waitForSelector(`#${id} [aria-busy=false]`);
  return page.locator(`#${id}`);
}

export async function press(panel, name) {
  await panel.getByRole("button", { name, exact: true }).click();
  await panel.locator("[aria-busy=false]").waitFor();
}

/** Sets controls by name, unfolding any options, and presses a button. Returns the headline. */
export async function submit(panel, values, button = "Solve") {
  await panel.locator("form details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  for (const [name, value] of Object.entries(values)) {
    const control = panel.locator(`[name=${name}]`);
    await ((await control.evaluate((element) => element.tagName)) === "SELECT" ? control.selectOption(value) : control.fill(value));
  }
  await press(panel, button);
  return panel.locator("h2").textContent();
}
