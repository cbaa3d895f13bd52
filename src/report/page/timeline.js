// Start-up: what dyld and the runtime did before main, and what they put off until later.

import { countWithin, kindOf, lastWithin, rowCount, rows, textOf } from "./data.js";
import { counted, digits, el, indices, query, searchBox } from "./dom.js";
import { eventText, indent, kindBadge } from "./event.js";
import { List } from "./list.js";
import { current, goToEvent, setRow } from "./navigation.js";

const MILESTONES = new Set(
  "map unmap phase constructor realize slide park attach ignore load initialize main".split(" "),
);
/** How much of the axis start-up takes, in per cent, however short it is. */
const STARTUP_WIDTH = 64;

/** @returns {import("./navigation.js").View} */
export function timelineView() {
  const milestones = indices(rowCount, (row) => MILESTONES.has(kindOf(row)));
  const main = milestones.find((row) => kindOf(row) === "main") ?? rowCount;
  /** @param {number} row */
  const place = (row) =>
    row <= main
      ? (STARTUP_WIDTH * row) / Math.max(main, 1)
      : STARTUP_WIDTH + ((100 - STARTUP_WIDTH) * (row - main)) / (rowCount - main);

  // A milestone nests only under milestones, and not under the sends between them.
  const depths = new Uint32Array(rowCount);
  rows.parent.forEach((parent, row) => {
    if (parent >= 0) depths[row] = depths[parent] + Number(MILESTONES.has(kindOf(parent)));
  });

  /** @param {number} row */
  function render(row) {
    const bar = el("i", "bar");
    bar.dataset.kind = kindOf(row);
    bar.style.left = `${place(row)}%`;
    bar.style.width = `${place(row === main ? rowCount : lastWithin[row] + 1) - place(row)}%`;
    const label = el(
      "span",
      "label",
      el("span", "number", digits(row + 1)),
      indent(depths[row]),
      kindBadge(row),
      eventText(row, query(search).words),
      countWithin[row] > 0 && el("span", "faint", counted(countWithin[row], "event")),
    );
    return el("div", "", label, el("span", "track", bar));
  }

  const list = new List({ label: "Timeline", empty: "No such step.", render, selected: setRow, followed: goToEvent });
  const update = () => {
    const { matches } = query(search);
    list.show(
      milestones.filter((row) => matches(`${kindOf(row)} ${textOf(row)}`)),
      current.row,
    );
  };
  const search = searchBox("Search start-up", update);
  const early = milestones.filter((row) => row < main);
  /** @type {(kind: string, noun: string) => string} */
  const total = (kind, noun) => counted(early.filter((row) => kindOf(row) === kind).length, noun);
  const totals = [
    total("map", "image"),
    `${total("realize", "class")} realized`,
    total("load", "+load method"),
    total("constructor", "constructor"),
  ];
  const lead = main < rowCount ? "Before main" : "No call of main is recorded";
  const axis = el(
    "div",
    "row axis",
    el("span", "label", "Bars are measured in events, as a trace has no clock."),
    el(
      "span",
      "track",
      el("span", "", `start-up: ${counted(main, "event")}`),
      el("span", "", `from main: ${digits(rowCount - main)}`),
    ),
  );
  const toolbar = el("div", "toolbar", search, el("span", "totals", `${lead}: ${totals.join(", ")}`));
  const panel = el("div", "panel grow timeline", toolbar, axis, list.element);
  panel.style.setProperty("--startup", `${STARTUP_WIDTH}%`);
  return { parts: [panel], enter: update, focus: list.element };
}
