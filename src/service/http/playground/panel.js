// What all tabs share: running a form, and showing the answer that belongs to it.

import { Problem, refusal } from "./api.js";
import { describeCall } from "./call.js";
import { find, html, note } from "./dom.js";
import { Form } from "./form.js";
import { leftOutRemark, unreadRefusal } from "./reader.js";
import { inPageWords } from "./wording.js";

/** @typedef {import("./api.js").Call<unknown>} Call */
/** @typedef {import("./address.js").Values} Values */
/** @typedef {import("./reader.js").LiteralObject} Fields */
/** @typedef {import("./reader.js").Paste} Paste */
/** @typedef {{headline: string, input: string, picture: Element, calls: Call[]}} Answer `input` says what was asked. */
/** @typedef {{values: Values, calls?: Call[]}} Change */
/** @typedef {(form: Form) => Promise<Change> | Change} Button What a button changes before solving. */

/**
 * @typedef {object} Puzzle
 * @property {string} route The start of all its routes.
 * @property {(form: Form) => {routes: string[], body: object}} request What `solve` sends.
 * @property {(form: Form, again: (values: Values) => Promise<boolean>) => Promise<Answer>} solve
 * @property {Record<string, Button>} buttons
 * @property {(fields: Fields) => Values} adopt The controls' values for the named values of a paste.
 * @property {(values: Values, paste: Paste) => Values | false} whole Where those values make a whole problem, the
 *   settings that it implies, if they aren't the page's defaults.
 * @property {(fields: Fields) => Fields} asSent A request's fields, written as `request` would write the same.
 * @property {(name: string, paste: Paste) => boolean} [isOwnText] Whether a control reads such names itself, so that they are no paste.
 * @property {boolean} [followsTyping] Whether the answer is renewed without a button.
 */

/** @typedef {{keep: () => void, askForKey: () => void}} Page `keep` makes the forms a state that Back returns to. */

const TYPING_PAUSE_MS = 300;

/** A request's fields that only say how much its reply should hold. */
const SHAPES_THE_REPLY = /^(include_|order$|horizon$)/;

export class Panel {
  form;
  #puzzle;
  #page;
  #headline = html("h2", { "aria-live": "polite" });
  #notes = html("div", { class: "notes" });
  #details = html("div", { class: "answer" });
  #answer = html("div", { class: "card answer" }, [
    html("p", { class: "warning busy", role: "status" }, ["Working…"]),
    html("p", { class: "warning outdated" }, ["The form has changed since the last answer."]),
    html("header", {}, [this.#headline, this.#notes]),
    this.#details,
  ]);
  /** The values that the answer on show belongs to. */
  #answered = "";
  #latest = 0;
  #typing = 0;

  /**
   * @param {string} id
   * @param {Puzzle} puzzle
   * @param {Page} page
   */
  constructor(id, puzzle, page) {
    this.#puzzle = puzzle;
    this.#page = page;
    this.form = new Form(find(`#${id} > form`, HTMLFormElement));
    this.form.element.after(this.#answer);
    this.form.element.addEventListener("input", () => {
      this.#markIfStale();
      clearTimeout(this.#typing);
      if (puzzle.followsTyping) this.#typing = setTimeout(() => this.refresh(), TYPING_PAUSE_MS);
    });
    this.form.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      const isAnswered = await this.#press(puzzle.buttons[event.submitter?.getAttribute("value") ?? ""]);
      // On a phone, the answer is below the form. Beside a long form, it may be above the button.
      const isBelow = this.#answer.offsetLeft === this.form.element.offsetLeft;
      if (this.form.element.querySelector(".warning")) this.form.showMessage();
      else if (isAnswered && (isBelow || this.#headline.getBoundingClientRect().top < 0)) this.#answer.scrollIntoView();
    });
  }

  /** Answers the form as it stands, and changes nothing in it. A paste waits for a button. */
  async refresh() {
    this.#markIfStale();
    await this.#attempt(async (turn) => {
      if (!this.#hasPendingPaste()) await this.#solve(turn, []);
    });
  }

  /**
   * Returns whether it led to an answer.
   * @param {Button} [button]
   */
  async #press(button) {
    const { form } = this;
    clearTimeout(this.#typing);
    const isAnswered = await this.#attempt(async (turn) => {
      // What a paste sets takes its place in the history, so that one step back undoes both.
      if (!this.#hasPendingPaste()) this.#page.keep();
      for (const [name, paste] of form.pastes()) this.#adopt(name, paste);
      const before = this.#values();
      const change = await button?.(form);
      // Whatever was typed in the meantime stays.
      if (turn !== this.#latest || before !== this.#values()) return;
      form.set(change?.values ?? {});
      this.#page.keep();
      await this.#solve(turn, change?.calls ?? []);
    });
    if (!isAnswered) form.showMessage();
    return isAnswered;
  }

  /**
   * Only the latest attempt may show its outcome.
   * @param {(turn: number) => Promise<void>} work
   */
  async #attempt(work) {
    const turn = ++this.#latest;
    this.#answer.setAttribute("aria-busy", "true");
    this.form.forgetRemarks();
    try {
      await work(turn);
      return turn === this.#latest;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === this.#latest) this.#complain(error);
      return false;
    } finally {
      if (turn === this.#latest) this.#answer.setAttribute("aria-busy", "false");
    }
  }

  #hasPendingPaste() {
    return this.form.pastes().some(([, paste]) => this.#isPending(paste));
  }

  /**
   * Whether a paste has anything left to hand out.
   * @param {Paste} paste
   */
  #isPending({ named, unread }) {
    const values = this.#puzzle.adopt(Object.fromEntries(named));
    return unread !== "" || Object.entries(values).some(([name, value]) => this.form.text(name) !== value);
  }

  /**
   * Hands the values of a paste to the controls that it names. A whole problem resets the others, so that it gets
   * the answer that it would get anywhere. A part of one leaves them.
   * @param {string} name The control that it is in.
   * @param {Paste} paste
   */
  #adopt(name, paste) {
    const { form } = this;
    const { named, bracketed, leftOut, unread } = paste;
    if (unread) throw unreadRefusal(name, unread);
    if (!this.#isPending(paste) && !bracketed.length) return;
    const fields = Object.fromEntries(named);
    if (Object.keys(fields).length < named.length) throw refusal(name, "This gives one name two values. Paste one problem at a time.");
    const ignored = Object.keys(fields).filter((key) => SHAPES_THE_REPLY.test(key) && !form.has(key));
    const values = this.#puzzle.adopt(Object.fromEntries(named.filter(([key]) => !ignored.includes(key))));
    const notAFlag = named.find(([key, value]) => form.isFlag(key) && typeof value !== "boolean" && value !== null);
    if (notAFlag) throw refusal(name, `\`${notAFlag[0]}\` must be true or false, with no quotes.`);
    const unknown = Object.keys(values).find((key) => !form.has(key));
    if (unknown) throw refusal(name, `This tab has no setting for “${unknown}”. Remove it, or use another tab.`);
    if (bracketed.length > Number(!(name in values))) throw unreadRefusal(name, JSON.stringify(bracketed.at(-1)));
    const implied = this.#puzzle.whole(values, paste);
    const others = implied ? { ...form.defaults, ...implied } : { [name]: form.beforePaste(name) };
    form.set({ ...others, ...(bracketed.length && { [name]: JSON.stringify(bracketed[0]) }), ...values });
    const labels = Object.keys(values).map((key) => form.label(key)).filter(Boolean).map((label) => `“${label}”`);
    form.remark(`The paste set ${labels.join(", ")}${implied ? ", and reset the rest" : ""}. The browser's Back button undoes that.`);
    if (ignored.length) form.remark(leftOutRemark(ignored.join(", ")));
    if (leftOut) form.remark(leftOutRemark(leftOut));
  }

  /**
   * @param {number} turn
   * @param {Call[]} earlierCalls
   */
  async #solve(turn, earlierCalls) {
    const { form } = this;
    const asked = this.#values();
    const rules = form.unusualRules();
    form.settle();
    const { headline, input, picture, calls } = await this.#puzzle.solve(form, (values) => this.#press(() => ({ values })));
    if (turn !== this.#latest) return;
    this.#answered = asked;
    this.#markIfStale();
    form.clearMistake();
    const allCalls = [...earlierCalls, ...calls];
    const warnings = new Set();
    for (const message of new Set(allCalls.flatMap((call) => call.warnings ?? []))) {
      const { name, text } = inPageWords(form, { message });
      // A misspelling is mended in its field. The others explain the answer.
      if (text.endsWith("spelled right?")) form.markDoubt(name, text);
      else warnings.add(text);
    }
    this.#headline.textContent = headline;
    this.#notes.replaceChildren(
      ...[input, ...(rules.length ? [`Also: ${rules.join("; ")}.`] : []), ...form.remarks()].map(note),
      ...Array.from(warnings, (text) => html("p", { class: "warning", role: "status" }, [text])),
    );
    const hadFocus = this.#details.contains(document.activeElement);
    this.#details.replaceChildren(html("div", { class: "picture" }, [picture]), ...allCalls.map(describeCall));
    if (hadFocus) picture.querySelector("input")?.focus();
  }

  #values() {
    return JSON.stringify(this.form.values());
  }

  #markIfStale() {
    this.#answer.classList.toggle("stale", this.#answered !== "" && this.#answered !== this.#values());
  }

  /** @param {Problem} problem */
  #complain(problem) {
    this.form.clearMistake();
    this.#markIfStale();
    if (problem.code === "unauthorized") return this.#page.askForKey();
    const { name, text } = inPageWords(this.form, problem);
    this.form.markMistake(name, text);
  }
}
