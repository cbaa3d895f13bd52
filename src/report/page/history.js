// The events that made or changed one class, each a link.

import { current } from "./address.js";
import { classes } from "./data.js";
import { button, digits, el, fill } from "./dom.js";
import { callLink, eventText, kindBadge } from "./event.js";
import { List } from "./list.js";
import { change, goToEvent } from "./navigation.js";
import { tally } from "./unrecorded.js";

/** @import {Class} from "./data.js" */

/** @param {number} row */
function renderLifeEvent(row) {
  const link = Object.assign(
    button("", () => goToEvent(row), "link text"),
    { tabIndex: -1 },
  );
  return el("div", "", el("span", "number", digits(row + 1)), kindBadge(row), fill(link, [eventText(row)]));
}

/**
 * Which call made a class, if one did.
 * @param {Class} known
 */
export function describeMaking({ origin, history: { making } }) {
  if (!making || (origin !== "runtime" && origin !== "gone")) return false;
  const { row, within } = making;
  return el(
    "p",
    "making",
    "Made by ",
    row === null ? `${making.function} (not recorded)` : button(making.function, () => goToEvent(row), "link"),
    ...(within === null ? [] : [" within ", callLink(within)]),
  );
}

export class ClassHistory {
  #title = el("h3");
  #list = new List({
    label: "Events that made or changed the class",
    empty: "",
    render: renderLifeEvent,
    selected: (row) => change({ row }),
    followed: goToEvent,
  });
  element = el("div", "column history", this.#title, this.#list.element);

  /** @param {number} index */
  show(index) {
    const { origin, history } = classes[index];
    const { rows: events, unrecorded } = history;
    const isSystem = origin === "system";
    this.#title.textContent = `History: ${tally(events.length, unrecorded, "event")}`;
    this.#list.options.empty =
      unrecorded > 0
        ? "The events that made or changed it are not recorded."
        : isSystem
          ? "How the system set it up is not recorded."
          : "No recorded event made or changed it.";
    this.#list.show(events, current.row);
  }
}
