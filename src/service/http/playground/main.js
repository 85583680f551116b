// The tabs, the address, and the key.

import { readState, writeState } from "./address.js";
import { dictionaries, hasKey, languages, useKey } from "./api.js";
import { find, html } from "./dom.js";
import { ladder } from "./ladder.js";
import { Panel } from "./panel.js";
import { search } from "./search.js";
import { sheet } from "./sheet.js";
import { snakes } from "./snakes.js";
import { store, stored } from "./storage.js";

/** Browsers limit how often the address may change. */
const SAVE_DELAY_MS = 200;

const keyForm = find("#key", HTMLFormElement);
const keyField = find("#key input", HTMLInputElement);
const tooLong = html("p", { class: "warning", hidden: "" }, ["This is too long for the address, so a link won't carry it."]);
keyForm.after(tooLong);
const docsLink = find("header a", HTMLAnchorElement);

function askForKey() {
  keyForm.hidden = false;
  find("#key .error", HTMLElement).hidden = !hasKey();
  keyField.ariaInvalid = String(hasKey());
  keyField.focus();
}

const tabs = Object.entries({ ladder, snakes, search, sheet }).map(([id, puzzle]) => ({
  id,
  button: find(`#${id}-tab`, HTMLButtonElement),
  section: find(`#${id}`, HTMLElement),
  panel: new Panel(id, puzzle, { keep, askForKey }),
}));
let chosen = 0;
/** Whether the history's current state has been answered, so that a change must make a new one. */
let isKept = true;
let saving = 0;

function currentState() {
  return { tab: tabs[chosen].id, forms: Object.fromEntries(tabs.map(({ id, panel }) => [id, panel.form.changes()])) };
}

function save() {
  clearTimeout(saving);
  saving = 0;
  const { tab, forms } = currentState();
  const before = JSON.stringify(history.state?.forms ?? forms);
  tooLong.hidden = writeState({ tab, forms }, { keepsTheLast: isKept && before !== JSON.stringify(forms) });
  isKept &&= before === JSON.stringify(forms);
  docsLink.hash = location.hash;
}

function keep() {
  save();
  isKept = true;
}

/** @param {number} wanted */
function select(wanted) {
  chosen = wanted;
  tabs.forEach(({ button, section }, index) => {
    button.ariaSelected = String(index === chosen);
    button.tabIndex = index === chosen ? 0 : -1;
    section.hidden = index !== chosen;
  });
  save();
}

/** @param {import("./address.js").State} state */
function restore({ tab, forms }) {
  for (const { id, panel } of tabs.filter(({ id }) => id in forms)) panel.form.set({ ...panel.form.defaults, ...forms[id] });
  isKept = false;
  select(Math.max(0, tabs.findIndex(({ id }) => id === tab)));
  keep();
  start();
}

async function start() {
  for (const { panel } of tabs) panel.refresh();
  // A failure here is one that the panels show too.
  const [lists, tags] = await Promise.all([dictionaries().catch(() => []), languages().catch(() => [])]);
  const names = new Intl.DisplayNames("en", { type: "language" });
  for (const { form } of tabs.map(({ panel }) => panel)) {
    for (const { name } of lists) form.offer("dictionary", name);
    for (const tag of tags) form.offer("language", tag, names.of(tag));
  }
}

tabs.forEach(({ button }, index) => {
  button.addEventListener("click", () => select(index));
  button.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const wanted = new Map(Object.entries(moves)).get(event.key);
    if (wanted === undefined) return;
    event.preventDefault();
    select((wanted + tabs.length) % tabs.length);
    tabs[chosen].button.focus();
  });
});

keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  useKey(keyField.value);
  keyForm.hidden = true;
  start();
});

document.addEventListener("input", () => {
  clearTimeout(saving);
  if (isKept) save();
  else saving = setTimeout(save, SAVE_DELAY_MS);
});
document.addEventListener("change", save);
document.addEventListener("paste", keep);
window.addEventListener("popstate", () => restore(readState()));

// The address can't change while the page is leaving, so what was typed last waits in storage for a reload.
window.addEventListener("pagehide", () => saving && store("unsaved", JSON.stringify({ address: location.href, ...currentState() })));
const unsaved = JSON.parse(stored("unsaved") || "null");
store("unsaved", "");
restore(history.state && unsaved?.address === location.href ? unsaved : readState());
