// A call's timing, and the command that repeats it.

import { curl, hasKey } from "./api.js";
import { html, note } from "./dom.js";
import { duration } from "./text.js";

/** Enough of a command to see what it does. All of it is copied. */
const LONGEST_COMMAND_SHOWN = 20_000;

/** @param {import("./api.js").Call<unknown>} call */
export function describeCall(call) {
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
