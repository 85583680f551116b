// Chromium, or with BROWSER=firefox Firefox, and the steps that tests take in it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after } from "node:test";

import { chromium, firefox } from "playwright-core";

import { serve } from "./service.js";

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();
export const isFirefox = process.env.BROWSER === "firefox";
// That channel drives a stock Firefox, over WebDriver BiDi.
const browser = await (isFirefox
  ? firefox.launch({
      channel: "moz-firefox",
      executablePath: process.env.FIREFOX ?? pathOf("firefox-esr"),
      // The driver loses track of a page that comes back from the back-forward cache.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    })
  : chromium.launch({
      executablePath: process.env.CHROMIUM ?? pathOf("chromium"),
      args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
    }));
after(() => browser.close());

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

export const valueOf = (panel, name) => panel.locator(`[name=${name}]`).inputValue();
export const mistakeAt = (panel, name) => panel.locator(`[name=${name}] + .error`).textContent();
/** What stands under the answer's headline. */
export const notesOf = (panel) => panel.locator(".notes").textContent();

/** Whether all of an element is on the screen. */
export function isInView(locator) {
  return locator.evaluate((element) => {
    const { top, bottom, left, right } = element.getBoundingClientRect();
    return top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
  });
}

/** Moves through the browser's history, and waits for the answer that comes with that. */
async function go(panel, steps) {
  await panel.evaluate((_, steps) => new Promise((resolve) => (addEventListener("popstate", () => resolve(), { once: true }), history.go(steps))), steps);
  await panel.locator("[aria-busy=false]").waitFor();
}

export const goBack = (panel) => go(panel, -1);
export const goForward = (panel) => go(panel, 1);

/** Sets controls by name, unfolding any options. */
export async function fill(panel, values) {
  await panel.locator("form details").evaluateAll((all) => all.forEach((details) => (details.open = true)));
  for (const [name, value] of Object.entries(values)) {
    const control = panel.locator(`[name=${name}]`);
    if (typeof value === "boolean") await control.setChecked(value);
    else if ((await control.evaluate((element) => element.tagName)) === "SELECT") await control.selectOption(value);
    else await control.fill(value);
  }
}

/** Sets controls, and presses a button. Returns the headline. */
export async function submit(panel, values, button = "Solve") {
  await fill(panel, values);
  await press(panel, button);
  return panel.locator("h2").textContent();
}
