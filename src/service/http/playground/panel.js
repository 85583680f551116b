// What all tabs share: running a form, and showing the answer that belongs to it.

import { Problem, curl, hasKey } from "./api.js";
import { find, html, note } from "./dom.js";
import { Form } from "./form.js";
import { refusal, statementOf } from "./paste.js";
import { duration } from "./text.js";
import { inPageWords } from "./wording.js";

/** @typedef {import("./api.js").Call<unknown>} Call */
/** @typedef {import("./address.js").Values} Values */
/** @typedef {Record<string, import("./literal.js").Literal>} Fields */
/** @typedef {{headline: string, input: string, picture: Element, calls: Call[]}} Answer `input` says what was asked. */
/** @typedef {{values: Values, calls?: Call[], remark?: string}} Change */

/**
 * @typedef {object} Puzzle
 * @property {(form: Form, again: (values: Values) => void) => Promise<Answer>} solve
 * @property {Record<string, (form: Form) => Promise<Change> | Change>} buttons What each changes before solving.
 * @property {(fields: Fields) => Values} adopt The values for a pasted request or problem statement.
 * @property {(form: Form) => Change | undefined} [tidy] Rewrites what was pasted, where that sets other controls.
 */

/** Enough of a command to see what it does. All of it is copied. */
const LONGEST_COMMAND_SHOWN = 20_000;

export class Panel {
  form;
  #puzzle;
  #page;
  #headline = html("h2", { "aria-live": "polite" });
  #input = note("");
  #details = html("div", { class: "answer" });
  #answer = html("div", { class: "card answer" }, [
    html("p", { class: "warning busy", role: "status" }, ["Working…"]),
    html("p", { class: "warning outdated" }, ["The form has changed since this answer."]),
    html("header", {}, [this.#headline, this.#input]),
    this.#details,
  ]);
  #undo = html("button", { type: "button", hidden: "" }, ["Undo"]);
  /** The values that the answer on show belongs to. */
  #answered = "";
  #latest = 0;

  /**
   * @param {string} id
   * @param {Puzzle} puzzle
   * @param {{save: () => void, askForKey: () => void}} page
   */
  constructor(id, puzzle, page) {
    this.#puzzle = puzzle;
    this.#page = page;
    this.form = new Form(find(`#${id} > form`, HTMLFormElement));
    this.form.element.after(this.#answer);
    this.form.element.querySelector(".actions")?.append(this.#undo);
    this.form.element.addEventListener("input", () => this.#markIfStale());
    this.form.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.run(puzzle.buttons[event.submitter?.getAttribute("value") ?? ""]);
      // On a phone, the answer is below the form.
      const news = this.form.element.querySelector(".error") ?? this.#answer;
      const isBelow = this.#answer.offsetLeft === this.form.element.offsetLeft;
      news.scrollIntoView({ block: isBelow && news === this.#answer ? "start" : "nearest" });
    });
  }

  /** @param {Puzzle["buttons"][string]} [button] */
  async run(button) {
    const turn = ++this.#latest;
    const { form } = this;
    this.#answer.setAttribute("aria-busy", "true");
    try {
      this.#adoptStatement();
      const tidied = this.#puzzle.tidy?.(form);
      form.set(tidied?.values ?? {});
      const before = form.values();
      const change = await button?.(form);
      // Whatever was typed in the meantime stays.
      if (turn !== this.#latest || JSON.stringify(before) !== JSON.stringify(form.values())) return;
      form.set(change?.values ?? {});
      if (change?.calls) this.#offerUndo(before, change.values);
      this.#page.save();
      const asked = JSON.stringify(form.values());
      const answer = await this.#puzzle.solve(form, (values) => this.run(() => ({ values })));
      if (turn === this.#latest) this.#show(answer, asked, change?.calls ?? [], tidied?.remark);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === this.#latest) this.#complain(error);
    } finally {
      if (turn === this.#latest) this.#answer.setAttribute("aria-busy", "false");
    }
  }

  /** A whole request or problem statement, pasted into any control, fills them all. */
  #adoptStatement() {
    for (const [name, text] of Object.entries(this.form.changes())) {
      const fields = statementOf(text);
      if (!fields) continue;
      const values = this.#puzzle.adopt(fields);
      const unknown = Object.keys(values).find((key) => !this.form.has(key));
      if (unknown) throw refusal(name, `This tab has no setting for “${unknown}”. Remove it, or use another tab.`);
      this.form.set({ [name]: "", ...values });
    }
  }

  /**
   * @param {Values} before
   * @param {Values} replaced
   */
  #offerUndo(before, replaced) {
    const values = Object.fromEntries(Object.keys(replaced).map((name) => [name, before[name]]));
    this.#undo.hidden = false;
    this.#undo.onclick = () => {
      this.#undo.hidden = true;
      this.run(() => ({ values }));
    };
  }

  #markIfStale() {
    this.#answer.classList.toggle("stale", this.#answered !== "" && this.#answered !== JSON.stringify(this.form.values()));
  }

  /**
   * @param {Answer} answer
   * @param {string} asked
   * @param {Call[]} earlierCalls
   * @param {string} [remark]
   */
  #show({ headline, input, picture, calls }, asked, earlierCalls, remark) {
    const allCalls = [...earlierCalls, ...calls];
    this.#answered = asked;
    this.#markIfStale();
    this.form.clearMessages();
    const warnings = allCalls.flatMap((call) => call.warnings ?? []).map((warning) => inPageWords(this.form, warning));
    for (const [text, name] of new Map(warnings.map(({ name, text }) => [text, name]))) this.form.say("warning", name, text);
    if (remark) this.form.say("warning", "", remark);
    this.#headline.textContent = headline;
    this.#input.textContent = input;
    const hadFocus = this.#details.contains(document.activeElement);
    this.#details.replaceChildren(html("div", { class: "picture" }, [picture]), ...allCalls.map(describe));
    if (hadFocus) picture.querySelector("input")?.focus();
  }

  /** @param {Problem} problem */
  #complain({ message, code, pointer }) {
    this.form.clearMessages();
    this.#markIfStale();
    if (code === "unauthorized") return this.#page.askForKey();
    const { name, text } = inPageWords(this.form, message, pointer);
    this.form.say("error", name, text);
  }
}

/** @param {Call} call */
function describe(call) {
  const { solve_us: solving, total_us: total } = call.timing;
  const timing = [`/${call.route} solved in `, html("strong", {}, [duration(solving)]), `, ${duration(total)} in all`];
  const whole = curl(call);
  const command = html("pre", { tabindex: 0 }, [whole.length > LONGEST_COMMAND_SHOWN ? `${whole.slice(0, LONGEST_COMMAND_SHOWN)}…` : whole]);
  const keyNote = hasKey() ? [note("Give the command your key first, with: export PUZZLED_API_KEY=your-key")] : [];
  const details = html("details", {}, [html("summary", {}, ["The command"]), command]);
  const copy = html("button", { type: "button" }, ["Copy curl"]);
  copy.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(whole);
      copy.textContent = "Copied";
    } catch {
      // A page on plain HTTP has no clipboard, unless it is on this machine.
      command.textContent = whole;
      details.open = true;
      getSelection()?.selectAllChildren(command);
      copy.textContent = "Selected: now copy";
    }
  });
  return html("div", { class: "call" }, [html("p", { class: "note" }, timing), copy, details, ...keyNote]);
}
