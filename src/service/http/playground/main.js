// The tabs, and the key.

import { dictionaries, useKey } from "./api.js";
import { find, html } from "./dom.js";
import { ladder } from "./ladder.js";
import { Panel } from "./panel.js";
import { search } from "./search.js";
import { snakes } from "./snakes.js";

const keyForm = find("#key", HTMLFormElement);
const keyField = find("#key input", HTMLInputElement);

function askForKey() {
  keyForm.hidden = false;
  keyField.focus();
}

const tabs = Object.entries({ ladder, snakes, search }).map(([id, puzzle]) => ({
  id,
  button: find(`#${id}-tab`, HTMLButtonElement),
  section: find(`#${id}`, HTMLElement),
  panel: new Panel(id, puzzle, askForKey),
}));

/** @param {number} chosen */
function select(chosen) {
  tabs.forEach(({ id, button, section }, index) => {
    button.ariaSelected = String(index === chosen);
    button.tabIndex = index === chosen ? 0 : -1;
    section.hidden = index !== chosen;
    if (index === chosen) history.replaceState(null, "", `#/${id}`);
  });
}

async function start() {
  for (const { panel } of tabs) panel.solve();
  // A failure here is one that the panels show too.
  const others = (await dictionaries().catch(() => [])).filter(({ name }) => name !== "english");
  for (const choice of document.querySelectorAll("select[name=dictionary]:has(> :only-child)")) {
    choice.append(...others.map(({ name }) => html("option", { value: name }, [name])));
  }
}

tabs.forEach(({ button }, index) => {
  button.addEventListener("click", () => select(index));
  button.addEventListener("keydown", (event) => {
    const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
    const wanted = new Map(Object.entries(moves)).get(event.key);
    if (wanted === undefined) return;
    event.preventDefault();
    const next = (wanted + tabs.length) % tabs.length;
    select(next);
    tabs[next].button.focus();
  });
});

keyForm.addEventListener("submit", (event) => {
  event.preventDefault();
  useKey(keyField.value);
  keyForm.hidden = true;
  start();
});

select(Math.max(0, tabs.findIndex(({ id }) => location.hash === `#/${id}`)));
start();
