// What the guest printed, and how the run ended.

import { run } from "./data.js";
import { counted, digits, el, indices, marked, query, searchBox } from "./dom.js";
import { List } from "./list.js";
import { current, goToEvent, setRow } from "./navigation.js";

/** @returns {import("./navigation.js").View} */
export function outputView() {
  const { output, ending, warnings } = run;
  const whole = el("pre", "whole");
  const count = el("span", "count faint");
  const list = new List({
    label: "Output",
    empty: output.length > 0 ? "No line matches." : "The program printed nothing.",
    render: (index) =>
      el(
        "div",
        "",
        el("span", "number", digits(index + 1)),
        el("span", "text", ...marked(output[index].text.slice(0, 500), query(search).words)),
        output[index].is_error && el("span", "tag warm", "stderr"),
      ),
    selected: (index) => {
      whole.textContent = output[index].text;
      setRow(output[index].row ?? current.row);
    },
    followed: (index) => goToEvent(output[index].row ?? current.row),
  });
  const update = () => {
    const { matches } = query(search);
    list.show(indices(output.length, (index) => matches(output[index].text)));
    count.textContent = counted(list.items.length, "line");
  };
  const search = searchBox("Search the output", update);
  const outcome = el(
    "div",
    "facts",
    el("h3", "", "How the run ended"),
    el("pre", "outcome", ending.fault?.[1] ?? `The program exited with status ${ending.status}.`),
    warnings.length > 0 && el("h3", "", "Warnings"),
    ...warnings.map((warning) => el("pre", "", warning)),
  );
  return {
    parts: [
      el("div", "panel grow", el("div", "toolbar", search, count), list.element, whole),
      el("aside", "panel", outcome),
    ],
    enter: update,
    focus: list.element,
  };
}
