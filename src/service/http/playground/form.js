// One tab's form: its values as text, and the messages that stand beside its controls.

import { html } from "./dom.js";
import { refusal, wordsOf } from "./paste.js";

/** @typedef {import("./address.js").Values} Values */
/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export class Form {
  element;
  /** @type {Map<string, Control>} */
  #controls;
  defaults;

  /** @param {HTMLFormElement} element */
  constructor(element) {
    this.element = element;
    const controls = /** @type {NodeListOf<Control>} */ (element.querySelectorAll("[name]"));
    this.#controls = new Map(Array.from(controls, (control) => [control.name, control]));
    this.defaults = this.values();
    element.addEventListener("change", () => this.#showControlsOfMode());
  }

  /** @param {string} name */
  has(name) {
    return this.#controls.has(name);
  }

  /**
   * A ticked box is "on", and any other is empty.
   * @param {string} name
   */
  text(name) {
    const control = this.#controls.get(name);
    return isCheckbox(control) ? (control.checked ? "on" : "") : (control?.value ?? "");
  }

  /**
   * Undefined for an empty control, so that the request leaves it out.
   * @param {string} name
   */
  number(name) {
    const text = this.text(name).trim();
    if (text && !/^\d+(\.\d+)?$/.test(text)) throw refusal(name, "This must be a number, in digits alone.");
    return text ? Number(text) : undefined;
  }

  /** @param {string} name */
  numbers(name) {
    const numbers = this.words(name, false)?.map(Number);
    if (numbers?.some(Number.isNaN)) throw refusal(name, "This must be numbers, with commas between them.");
    return numbers;
  }

  /** @param {string} name */
  words(name, hasPhrases = true) {
    return this.text(name).trim() ? wordsOf(name, this.text(name), { hasPhrases }) : undefined;
  }

  /** @param {string} name */
  flag(name) {
    return this.text(name) === "on" || undefined;
  }

  /** @returns {Values} */
  values() {
    return Object.fromEntries(Array.from(this.#controls.keys(), (name) => [name, this.text(name)]));
  }

  /** The values that differ from those that the page opens with. */
  changes() {
    return Object.fromEntries(Object.entries(this.values()).filter(([name, value]) => value !== this.defaults[name]));
  }

  /**
   * Unfolds any options that this changes, so that none acts unseen.
   * @param {Values} values
   */
  set(values) {
    for (const [name, value] of Object.entries(values)) {
      const control = this.#controls.get(name);
      if (!control) continue;
      if (control instanceof HTMLSelectElement) this.offer(name, value);
      if (isCheckbox(control)) control.checked = value === "on";
      else control.value = value;
      if (value !== this.defaults[name]) unfold(control);
    }
    this.#showControlsOfMode();
  }

  /**
   * Adds a choice to a menu that lacks it.
   * @param {string} name
   * @param {string} value
   */
  offer(name, value, label = value) {
    const menu = this.#controls.get(name);
    if (!(menu instanceof HTMLSelectElement)) return;
    const known = Array.from(menu.options).find((option) => option.value === value);
    if (!known) menu.append(html("option", { value }, [label]));
    else if (label !== value) known.text = label;
  }

  /**
   * What the page calls a control.
   * @param {string} name
   */
  label(name) {
    const nodes = Array.from(this.#controls.get(name)?.closest("label")?.childNodes ?? []);
    return nodes.filter((node) => node instanceof Text).map((node) => node.data).join("").trim();
  }

  /**
   * Puts a message beside a control or, where there is no such control, above the buttons.
   * @param {"error" | "warning"} kind
   * @param {string} name
   * @param {string} text
   */
  say(kind, name, text) {
    const control = this.label(name) ? this.#controls.get(name) : undefined;
    const message = html("span", { class: kind, role: kind === "error" ? "alert" : "status" }, [text]);
    if (kind === "error") control?.setAttribute("aria-invalid", "true");
    if (control) unfold(control);
    if (isCheckbox(control)) control.closest("label")?.after(message);
    else if (control) control.after(message);
    else this.element.querySelector(".actions")?.before(message);
    return message;
  }

  clearMessages() {
    for (const message of this.element.querySelectorAll(".error, .warning")) message.remove();
    for (const control of this.#controls.values()) control.removeAttribute("aria-invalid");
  }

  #showControlsOfMode() {
    for (const label of this.element.querySelectorAll("[data-mode]")) {
      label.toggleAttribute("hidden", !label.getAttribute("data-mode")?.split(" ").includes(this.text("mode")));
    }
  }
}

/**
 * @param {Control | undefined} control
 * @returns {control is HTMLInputElement & {type: "checkbox"}}
 */
function isCheckbox(control) {
  return control?.type === "checkbox";
}

/** @param {Control} control */
function unfold(control) {
  control.closest("details")?.setAttribute("open", "");
}

/**
 * The fields of a pasted request, as the text of controls.
 * @param {Record<string, import("./literal.js").Literal>} fields
 * @returns {Values}
 */
export function asValues(fields) {
  /** @param {import("./literal.js").Literal} value */
  const asText = (value) => {
    if (typeof value === "boolean" || value === null) return value ? "on" : "";
    return typeof value === "object" ? JSON.stringify(value) : String(value);
  };
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, asText(value)]));
}
