// What all three tabs share: the buttons, errors beside their fields, timing and the curl command.

import { Problem, curl } from "./api.js";
import { find, html } from "./dom.js";
import { duration } from "./text.js";

/** @typedef {import("./api.js").Call<unknown>} Call */
/** @typedef {{headline: string, picture: Element, calls: Call[]}} Answer */

/**
 * @typedef {object} Puzzle
 * @property {(value: (name: string) => string) => Promise<Answer>} solve
 * @property {(value: (name: string) => string) => Promise<Record<string, string>>} invent New values for fields.
 */

export class Panel {
  #puzzle;
  #form;
  #onUnauthorized;
  #headline = html("h2", { "aria-live": "polite" });
  #details = html("div", { class: "answer" });
  #answer = html("div", { class: "card answer" }, [this.#headline, this.#details]);
  #latest = 0;

  /**
   * @param {string} id
   * @param {Puzzle} puzzle
   * @param {() => void} onUnauthorized
   */
  constructor(id, puzzle, onUnauthorized) {
    this.#puzzle = puzzle;
    this.#onUnauthorized = onUnauthorized;
    this.#form = find(`#${id} form`, HTMLFormElement);
    const another = html("button", { type: "button", class: "another" }, ["New puzzle"]);
    this.#form.append(html("div", { class: "actions" }, [html("button", { class: "primary" }, ["Solve"]), another]));
    this.#form.after(this.#answer);
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.solve();
    });
    this.#form.addEventListener("change", () => this.#showFieldsOfMode());
    another.addEventListener("click", () => this.solve(true));
  }

  async solve(isNew = false) {
    const turn = ++this.#latest;
    const value = (/** @type {string} */ name) => String(new FormData(this.#form).get(name) ?? "");
    this.#answer.setAttribute("aria-busy", "true");
    try {
      const invented = isNew ? await this.#puzzle.invent(value) : {};
      if (turn !== this.#latest) return;
      for (const [name, text] of Object.entries(invented)) Object.assign(this.#field(name) ?? {}, { value: text });
      this.#showFieldsOfMode();
      const answer = await this.#puzzle.solve(value);
      if (turn === this.#latest) this.#show(answer);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      if (turn === this.#latest) this.#complain(error);
    } finally {
      if (turn === this.#latest) this.#answer.setAttribute("aria-busy", "false");
    }
  }

  /** @param {string} name */
  #field(name) {
    const field = this.#form.elements.namedItem(name);
    return field instanceof HTMLElement ? field : null;
  }

  #showFieldsOfMode() {
    const mode = new FormData(this.#form).get("mode");
    for (const label of this.#form.querySelectorAll("[data-mode]")) {
      label.toggleAttribute("hidden", label.getAttribute("data-mode") !== mode);
    }
  }

  #clearError() {
    this.#form.querySelector(".error")?.remove();
    this.#form.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
  }

  /** @param {Answer} answer */
  #show({ headline, picture, calls }) {
    this.#clearError();
    this.#answer.classList.remove("stale");
    this.#headline.textContent = headline;
    const warnings = [...new Set(calls.flatMap((call) => call.warnings ?? []))];
    this.#details.replaceChildren(
      ...warnings.map((warning) => html("p", { class: "warning" }, [warning])),
      html("div", { class: "picture" }, [picture]),
      ...calls.map(describe),
    );
  }

  /** @param {Problem} problem */
  #complain({ message, code, pointer }) {
    this.#clearError();
    this.#answer.classList.add("stale");
    const [, name, entry] = (pointer ?? "").split("/");
    const where = entry === undefined ? "" : `${name === "board" ? "Line" : "Entry"} ${Number(entry) + 1}: `;
    const error = html("span", { class: "error", role: "alert" }, [where + message]);
    const field = name ? this.#field(name) : null;
    field?.setAttribute("aria-invalid", "true");
    (field ?? this.#form.lastElementChild)?.after(error);
    if (code === "unauthorized") this.#onUnauthorized();
  }
}

/** @param {Call} call */
function describe(call) {
  const { solve_us: solving, total_us: total } = call.timing;
  const timing = [`/${call.route} solved in `, html("strong", {}, [duration(solving)]), `, ${duration(total)} in all`];
  const command = html("pre", { tabindex: 0 }, [curl(call)]);
  const copy = html("button", { type: "button" }, ["Copy curl"]);
  copy.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(command);
    try {
      await navigator.clipboard.writeText(curl(call));
      copy.textContent = "Copied";
    } catch {
      // A page on plain HTTP has no clipboard, unless it is on this machine.
      copy.textContent = "Selected: now copy";
    }
  });
  return html("div", { class: "call" }, [html("p", { class: "note" }, timing), copy, command]);
}
