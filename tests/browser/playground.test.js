// Drives the playground in Chromium. SCREENSHOTS=DIR also saves each tab: wide, narrow, dark and printed.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { open, panelOf, press, submit } from "./harness.js";

const valueOf = (panel, name) => panel.locator(`[name=${name}]`).inputValue();
const messageAt = (panel, name) => panel.locator(`[name=${name}] + :is(.error, .warning)`).textContent();

test("a list of words is read however it is pasted", async (t) => {
  const panel = await panelOf(await open(t), "ladder");
  const lists = ['["hot","dot","dog","lot","log"]', "['hot', 'dot', 'dog',]", "hot, dot dog\ncog", "hot\tdot\tdog", '"hot", "dot", "dog"'];
  for (const word_list of lists) {
    assert.equal(await submit(panel, { begin_word: "hit", end_word: "cog", word_list }), "4 steps, 5 words", word_list);
  }
  assert.deepEqual(await panel.locator("mark").allTextContents(), ["O", "D", "G", "C"]);
  assert.match(await messageAt(panel, "end_word"), /tick “The last word must be listed”/);
  assert.match(await panel.locator(".call .note").textContent(), /solved in [\d.]+ (µs|ms)/);
  await submit(panel, { word_list: '["hot", "dot"' });
  assert.match(await messageAt(panel, "word_list"), /brackets/);
  assert.equal(await submit(panel, { word_list: 'Input: beginWord = "a", endWord = "c", wordList = ["b","c"]\nOutput: 2' }), "1 step, 2 words");
});

test("a board of letters is read however it is pasted", async (t) => {
  const panel = await panelOf(await open(t), "search");
  const statement = 'board = [["A","B","C","E"],["S","F","C","S"],["A","D","E","E"]], word = "ABCCED"';
  assert.equal(await submit(panel, { board: statement }), "“ABCCED” is on the board");
  assert.equal(await submit(panel, { word: "AF" }), "“AF” is not on the board");
  const boards = ['[["Qu","I","T"],["A","B","E"],["C","D","F"]]', "QuITABECDF", "QuIT ABE CDF", "Qu,I,T\nA,B,E\n\nC,D,F\n", "|Qu|I|T|\n|--|--|--|\n|A|B|E|\n|C|D|F|"];
  for (const board of boards) {
    assert.equal(await submit(panel, { board, word: "QuITE" }), "“QuITE” is on the board", board);
    assert.equal(await panel.locator(".grid rect").count(), 9);
  }
  await submit(panel, { board: "AB CD\nEF GH" });
  assert.match(await messageAt(panel, "board"), /^Row 1: It isn't clear/);
  await submit(panel, { board: "AB\nC" });
  assert.match(await messageAt(panel, "board"), /^Row 2: This row's length is 1/);
  await submit(panel, { board: "AB\nCD", mode: "list", words: "ab cd\nac bd" });
  assert.match(await messageAt(panel, "words"), /one entry, or several/);
});

test("snakes and ladders are read as pairs or as a matrix", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  const counts = [".square", ".ladder", ".snake.head", ".stop", ".chart .bars"].map((part) => panel.locator(part).count());
  assert.deepEqual(await Promise.all(counts), [100, 9, 10, 7, 1]);
  assert.match(await panel.locator("dl").textContent(), /39\.23 moves/);
  const plain = "[-1,-1,-1,-1,-1,-1]";
  const matrix = `[${plain},${plain},${plain},[-1,35,-1,-1,13,-1],${plain},[-1,15,-1,-1,-1,-1]]`;
  const pairs = ["2-15, 14-35, 17-13", "2 15\n14,35\n17 to 13", "[[2,15],[14,35],[17,13]]", '{"2": 15, "14": 35, "17": 13}', "(2, 15), (14, 35), (17, 13)"];
  for (const jumps of [matrix, `board = ${matrix}`, matrix.replaceAll("],[", "\n").replace(/[[\],]/g, " "), ...pairs]) {
    assert.equal(await submit(panel, { jumps }), "The luckiest game takes 4 moves", jumps);
    assert.match(await panel.locator("header .note").textContent(), /^36 squares with 3 jumps, starting on 1/);
  }
  await submit(panel, { jumps: "2 15 14" });
  assert.match(await messageAt(panel, "jumps"), /^Entry 1: Write it as two squares/);
});

test("a board is designed to a length under family rules, and Undo brings the old one back", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  const classic = await valueOf(panel, "jumps");
  await submit(panel, { roll_again_on: "6", forfeit_after: "3", expected_moves: "50", positions: "9, 50" }, "New board");
  assert.match(await panel.locator("dl").textContent(), /Average game(49\.|50).*Player 2 wins from 50/);
  await press(panel, "Undo");
  assert.equal(await valueOf(panel, "jumps"), classic);
});

test("a ladder is played with rulings and hints, and a new one keeps the player's own words", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "ladder");
  await submit(panel, { begin_word: "cat", end_word: "dog", word_list: "cat cot dot dog cut" }, "Play");
  const play = async (word) => {
    await panel.getByLabel("Your next word").fill(word);
    await press(panel, "Add");
  };
  await play("cab");
  assert.equal(await panel.locator(".play .error").textContent(), "“cab” isn't in the word list.");
  await play("cot");
  await page.reload();
  await panel.getByRole("button", { name: "Hint" }).click();
  assert.equal(await panel.locator(".play .note").textContent(), "Try “dot”.");
  await play("dot");
  await play("dog");
  assert.equal(await panel.locator("h2").textContent(), "Solved in 3 steps: none is shorter");
  await press(panel, "New puzzle");
  assert.equal(await valueOf(panel, "word_list"), "cat cot dot dog cut");
  assert.match(await panel.locator("header .note").textContent(), /takes 3 steps/);
});

test("a rolled board lists all its words, marks the common ones, and a chosen word stays chosen", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "search");
  const count = parseInt((await submit(panel, { rows: "7", min_words: "600" }, "Roll a board")).replace(",", ""));
  const words = panel.locator(".found button");
  assert.ok(count > 600 && (await words.count()) === count);
  const common = await panel.locator(".found .common").count();
  assert.ok(common >= 600 && common < count);
  await words.first().click();
  await page.keyboard.press("ArrowRight");
  await words.nth(5).hover();
  const lit = [...(await panel.locator(".lit").allTextContents()).join("").toLowerCase()];
  assert.deepEqual(lit.sort(), [...(await words.nth(1).textContent())].sort());
});

test("a sheet has its shape, survives a reload, and prints as two clean pages", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "sheet");
  assert.equal(await submit(panel, { words: "love\nsweet heart\ncupid\nroses\nvalentine", mode: "heart", message: "Be mine" }, "Shuffle"), "5 words hidden");
  const letters = () => panel.locator(".paper svg").first().textContent();
  const before = await letters();
  await page.reload();
  await panelOf(page, "sheet");
  assert.equal(await letters(), before);
  assert.deepEqual(await panel.locator(".paper").evaluateAll((pages) => pages.map((one) => one.querySelectorAll("rect").length)), [0, 5]);
  const pdf = await page.pdf({ format: "A4", path: process.env.SCREENSHOTS && `${process.env.SCREENSHOTS}/sheet.pdf` });
  assert.equal(pdf.toString("latin1").match(/\/Type \/Page\b/g).length, 2);
  await submit(panel, { mode: "rectangle", rows: "3", columns: "3" }, "Make");
  assert.match(await messageAt(panel, "words"), /^Entry 1: .* ask for 10 “Rows” and 10 “Columns”/);
});

test("an answer is stale once the form changes, and a slow or foreign reply says so", async (t) => {
  const page = await open(t);
  const panel = await panelOf(page, "ladder");
  await panel.getByLabel("From").fill("cold");
  assert.ok(await panel.getByText("The form has changed").isVisible());
  const held = new Promise((resolve) => page.route("**/word-ladder", resolve));
  await panel.getByRole("button", { name: "Solve" }).click();
  await panel.getByText("Working…").waitFor();
  await (await held).fulfill({ status: 200, contentType: "text/html", body: "<p>Please sign in" });
  assert.match(await panel.locator(".error").textContent(), /answered instead \(status 200\)/);
  assert.match(await panel.locator("header .note").textContent(), /^From sleep to dream/);
});

test("an error stands beside its control in the page's words, until it is mended", async (t) => {
  const panel = await panelOf(await open(t), "snakes");
  await submit(panel, { jumps: "2-15, 7-400" });
  assert.match(await messageAt(panel, "jumps"), /^Entry 2: .* from 1 to 100/);
  await submit(panel, { jumps: "2-15", die_sides: "200" });
  assert.equal(await messageAt(panel, "die_sides"), "“Sides of a die” may be at most 100.");
  await submit(panel, { die_sides: "6", dice_count: "2" });
  assert.match(await messageAt(panel, "jumps"), /^(Square 99 is a trap|Too few)[^`_]*$/);
  assert.equal(await panel.locator(".error, [aria-invalid]").count(), 0);
});

test("markup and shell syntax stay text, and the copied command takes a large list", async (t) => {
  const word = `<img src=x onerror=alert(1)>'$(echo no)"\`echo no\`\\`;
  const page = await open(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const run = async (panel, preamble = "") => {
    await panel.getByRole("button", { name: "Copy curl" }).click();
    await panel.getByText("Copied").waitFor();
    const input = preamble + (await page.evaluate(() => navigator.clipboard.readText()));
    return JSON.parse(execFileSync("sh", { input, encoding: "utf8", stdio: "pipe" }));
  };
  const search = await panelOf(page, "search");
  assert.equal(await submit(search, { mode: "one", word }), `“${word}” is not on the board`);
  assert.equal(await search.locator("img").count(), 0);
  assert.equal((await run(search, "curl() { cat; }\n")).word, word);
  const ladder = await panelOf(page, "ladder");
  const word_list = Array.from({ length: 30_000 }, (_, number) => String(100_000 + number)).join(" ");
  await submit(ladder, { begin_word: "100000", end_word: "100011", word_list });
  assert.equal((await run(ladder)).result.steps, 2);
});

test("a wrong key is reported at the key, and the right one is never shown", async (t) => {
  const page = await open(t, { flags: ["--api-key", "open-sesame"] });
  const enter = async (key) => {
    await page.getByLabel("This service needs a key").fill(key);
    await page.keyboard.press("Enter");
  };
  await enter("barley");
  await page.locator("#key").getByText("That key is wrong.").waitFor();
  await enter("open-sesame");
  await page.locator("#ladder").getByText("export PUZZLED_API_KEY").waitFor();
  assert.doesNotMatch((await page.content()) + page.url(), /open-sesame/);
});

test("the keyboard moves between tabs, and on a phone the answer comes into view", async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 600 } });
  await panelOf(page, "ladder");
  await page.keyboard.press("ArrowRight");
  await press(page.locator("#snakes"), "Solve");
  await page.waitForFunction(() => document.querySelector("#snakes h2").getBoundingClientRect().top < 100);
});

for (const [width, colorScheme] of [[1240, "light"], [1240, "dark"], [360, "light"], [360, "dark"]]) {
  test(`every tab opens solved and fits ${width} pixels in ${colorScheme}`, async (t) => {
    const page = await open(t, { viewport: { width, height: 700 }, colorScheme });
    for (const id of ["ladder", "snakes", "search", "sheet"]) {
      assert.equal(await (await panelOf(page, id)).locator(".rungs, .game, .grid, .sheets").count(), 1);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
      if (process.env.SCREENSHOTS) {
        await page.screenshot({ path: `${process.env.SCREENSHOTS}/${id}-${width}-${colorScheme}.png`, fullPage: true });
      }
    }
  });
}
