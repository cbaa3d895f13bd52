// What the guest printed, and how the run ended.

import { chosen } from "./address.js";
import { searchBox } from "./controls.js";
import { run } from "./data.js";
import { counted, digits, el, indices, marked, memoized, query } from "./dom.js";
import { List } from "./list.js";
import { change, goToEvent } from "./navigation.js";
import { recorded } from "./unrecorded.js";

/** @returns {import("./navigation.js").View} */
export function outputView() {
  const { output, ending, warnings } = run;
  const noun = recorded("line", !run.is_output_cut);
  const whole = Object.assign(el("pre", "whole"), { hidden: output.length === 0 });
  const count = el("span", "count faint");
  const search = searchBox("output", "Search the output");
  const list = new List({
    label: "Output",
    empty: output.length > 0 ? `No ${noun} matches.` : "The program printed nothing.",
    render: (index) =>
      el(
        "div",
        "",
        el("span", "number", digits(index + 1)),
        el("span", "text", ...marked(output[index].text.slice(0, 500), query(search.read()).words)),
        output[index].is_error && el("span", "tag warm", "stderr"),
        output[index].row === null && el("span", "tag", "event not recorded"),
      ),
    selected: (index) => change({ line: index, row: output[index].row ?? undefined }),
    followed: (index) => output[index].row !== null && goToEvent(output[index].row),
  });
  const find = memoized((/** @type {string} */ text) => {
    const { matches } = query(text);
    return indices(output.length, (index) => matches(output[index].text));
  });
  const draw = () => {
    const line = chosen("line", output.length);
    list.show(find(search.read()), line);
    count.textContent = counted(list.items.length, noun);
    whole.textContent = output[line]?.text ?? "Choose a line to see all of it.";
    whole.classList.toggle("faint", line < 0);
  };
  const outcome = el(
    "div",
    "facts",
    el("h3", "", "How the run ended"),
    el("pre", "outcome", ending.death?.report ?? `The program exited with status ${ending.status}.`),
    warnings.length > 0 && el("h3", "", "Warnings"),
    ...warnings.map((warning) => el("pre", "", warning)),
  );
  return {
    parts: [
      el("div", "panel grow", el("div", "toolbar", search.element, count), list.element, whole),
      el("aside", "panel", outcome),
    ],
    draw,
    arrive: () => list.reveal(),
    focus: list.element,
  };
}
