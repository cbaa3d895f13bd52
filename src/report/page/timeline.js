// Start-up: what dyld and the runtime did before main, and what they put off until later.

import { chosen, current } from "./address.js";
import { searchBox } from "./controls.js";
import { countWithin, eventCount, kindOf, lastWithin, rowCount, rows, run, textOf, treeOrder } from "./data.js";
import { counted, digits, el, memoized, query } from "./dom.js";
import { eventText, indent, kindBadge, threadTag } from "./event.js";
import { List } from "./list.js";
import { change, goToEvent } from "./navigation.js";
import { countUnrecorded, recorded, tally } from "./unrecorded.js";

const MILESTONES = new Set(
  "map unmap phase constructor realize slide park attach ignore load initialize main".split(" "),
);
/** How much of the axis start-up takes, in per cent, however short it is. */
const STARTUP_WIDTH = 64;

/** @returns {import("./navigation.js").View} */
export function timelineView() {
  const milestones = [...treeOrder.filter((row) => MILESTONES.has(kindOf(row)))];
  const { before_main, from_main } = run.unrecorded;
  const lacking = countUnrecorded([before_main, from_main], (kind) => MILESTONES.has(kind));
  const main = milestones.find((row) => kindOf(row) === "main") ?? eventCount;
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
      eventText(row, query(search.read()).words),
      countWithin[row] > 0 && el("span", "faint", counted(countWithin[row], recorded("event"))),
      rows.thread[row] > 0 && threadTag(row),
    );
    return el("div", "", label, el("span", "track", bar));
  }

  const list = new List({
    label: "Timeline",
    empty: `No such ${recorded("step", lacking === 0)}.`,
    render,
    selected: (row) => change({ row, milestone: row }),
    followed: goToEvent,
  });
  const search = searchBox("startup", "Search start-up");
  const find = memoized((/** @type {string} */ text) => {
    const { matches } = query(text);
    return milestones.filter((row) => matches(`${kindOf(row)} ${textOf(row)}`));
  });
  const draw = () => {
    const isMilestone = current.row >= 0 && MILESTONES.has(kindOf(current.row));
    list.show(find(search.read()), isMilestone ? current.row : chosen("milestone", rowCount));
  };
  const early = milestones.filter((row) => row < main);
  /** @type {(kind: string, noun: string, suffix?: string) => string} */
  const total = (kind, noun, suffix) =>
    tally(early.filter((row) => kindOf(row) === kind).length, before_main[kind] ?? 0, noun, suffix);
  const totals = [
    total("map", "image"),
    total("realize", "class", " realized"),
    total("load", "+load method"),
    total("constructor", "constructor"),
  ];
  const reachesMain = main < eventCount || from_main.main > 0;
  const lead = reachesMain ? "Before main" : "The run ended before main";
  const later = eventCount - main;
  const afterMain = later === 0 && reachesMain ? "not recorded" : counted(later, recorded("event"));
  const beforeMain =
    main === 0 && countUnrecorded([before_main]) > 0 ? "not recorded" : counted(main, recorded("event"));
  const axis = el(
    "div",
    "row axis",
    el("span", "label", `Bars are measured in ${recorded("events")}, as a trace has no clock.`),
    el(
      "span",
      "track",
      el("span", "", `start-up: ${beforeMain}`),
      reachesMain && el("span", "", `from main: ${afterMain}`),
    ),
  );
  const toolbar = el("div", "toolbar", search.element, el("span", "totals", `${lead}: ${totals.join(", ")}`));
  const panel = el("div", "panel grow timeline", toolbar, axis, list.element);
  panel.style.setProperty("--startup", `${STARTUP_WIDTH}%`);
  return { parts: [panel], draw, focus: list.element };
}
