// Nothing typed is lost, and a link has only its own puzzle.

import assert from "node:assert/strict";
import { test } from "node:test";

import { fill, goBack, goForward, notesOf, open, panelOf, press, submit, valueOf } from "./harness.js";

for (const [id, name, typed, button] of [
  ["snakes", "jumps", "3→30", "New board"],
  ["snakes", "jumps", "Snakes: 16->6, 47->26\nLadders: 4->14, 9->31", "New board"],
  ["search", "board", "CAT\nXES", "Roll a board"],
]) {
  test(`Back brings back ${JSON.stringify(typed)}, and each other board that “${button}” replaced`, async (t) => {
    const panel = await panelOf(await open(t), id);
    const usual = await valueOf(panel, name);
    await submit(panel, { [name]: typed }, button);
    const first = await valueOf(panel, name);
    await press(panel, button);
    for (const earlier of [first, typed, usual]) {
      await goBack(panel);
      assert.equal(await valueOf(panel, name), earlier);
    }
    assert.equal(await panel.locator(".stale").count(), 0);
  });
}

test("One step back undoes a paste, and Forward brings back what was typed after it", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "ladder");
  await submit(panel, { word_list: "start = cat, end = cot" });
  await fill(panel, { end_word: "dog" });
  await goBack(panel);
  assert.equal(await valueOf(panel, "end_word"), "cot");
  await goBack(panel);
  assert.deepEqual([await valueOf(panel, "begin_word"), await valueOf(panel, "word_list")], ["sleep", ""]);
  await page.evaluate(() => history.go(2));
  await page.waitForFunction(() => document.querySelector("[name=end_word]").value === "dog");
});

test("what a paste or a button replaces is in the history, even if it was never solved", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  const usual = await valueOf(panel, "jumps");
  await submit(panel, { die_sides: "8", jumps: "board = [[-1,4],[-1,3]]" }, "New board");
  for (const earlier of [["", "[[-1,4],[-1,3]]"], ["8", usual], ["", usual]]) {
    await goBack(panel);
    assert.deepEqual([await valueOf(panel, "die_sides"), await valueOf(panel, "jumps")], earlier);
  }
});

test("after a reload, a paste that is still unread says what to do", async (t) => {
  const page = await open(t);
  await fill(await panelOf(page, "ladder"), { word_list: "start = cat, end = cot" });
  await page.reload();
  const panel = await panelOf(page, "ladder");
  assert.equal(await notesOf(panel), "Press “Solve” to read what is in “Or your own words”.");
  assert.equal(await submit(panel, {}), "1 step, 2 words");
});

test("a reload straight after typing loses nothing", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "ladder");
  // No timer may save the text first.
  await page.evaluate(() => void (window.setTimeout = () => 1));
  await panel.getByLabel("From").pressSequentially("abc");
  const typed = await valueOf(panel, "begin_word");
  await page.reload();
  assert.equal(await valueOf(await panelOf(page, "ladder"), "begin_word"), typed);
});

test("Back straight after typing, and then Forward, loses nothing", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "ladder");
  await page.evaluate(() => void (window.setTimeout = () => 1));
  await panel.getByLabel("Or your own words").pressSequentially("hot dot dog");
  await goBack(panel);
  assert.equal(await valueOf(panel, "word_list"), "");
  await goForward(panel);
  assert.equal(await valueOf(panel, "word_list"), "hot dot dog");
});

test("a link has one tab's puzzle, and a reload or a visit to the reference keeps them all", async (t) => {
  const page = await open(t);
  await submit(await panelOf(page, "sheet"), { title: "Private" }, "Make");
  const ladder = await panelOf(page, "ladder");
  await submit(ladder, { begin_word: "cold", end_word: "warm" });
  const link = await page.evaluate(() => location.href);
  assert.match(link, /#\/ladder\?ladder.begin_word=cold&ladder.end_word=warm$/);
  await page.reload();
  await page.getByRole("link", { name: "API reference" }).click();
  await page.locator(".opblock").first().waitFor();
  await page.getByRole("link", { name: "Playground" }).click();
  await ladder.getByText("4 steps, 5 words").waitFor();
  assert.equal(await valueOf(page.locator("#sheet"), "title"), "Private");

  const other = await open(t, { origin: new URL(link).origin, path: `/${new URL(link).hash}` });
  assert.equal(await (await panelOf(other, "ladder")).locator("h2").textContent(), "4 steps, 5 words");
});
