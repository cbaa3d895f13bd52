// How an event looks as a row, and the panel that tells all about one.

import { Buckets } from "./buckets.js";
import {
  cacheName,
  caches,
  callersOf,
  classes,
  countWithin,
  deathRows,
  fieldsOf,
  kindOf,
  lastWithin,
  rows,
  run,
  strings,
  textOf,
  threads,
} from "./data.js";
import { button, counted, digits, el, fill, marked, memoized } from "./dom.js";
import { goToCache, goToClass, goToEvent } from "./navigation.js";
import { stepAt } from "./replay.js";
import { recorded } from "./unrecorded.js";

const MAX_INDENT = 24;
const MAX_CALLERS = 5;

/** @param {number} row */
export function kindBadge(row) {
  const badge = el("span", "kind", kindOf(row));
  badge.dataset.kind = kindOf(row);
  return badge;
}

/** @param {number} row */
export function threadTag(row) {
  return (threads.length > 1 || rows.thread[row] > 0) && el("span", "tag", `thread ${rows.thread[row]}`);
}

/** @param {number} row */
export function callLink(row) {
  return button(textOf(row).split("  ")[0], () => goToEvent(row), "link");
}

/** @param {number} level */
export function indent(level) {
  const element = el("span", "indent", level > MAX_INDENT && String(level));
  element.style.setProperty("--level", String(Math.min(level, MAX_INDENT)));
  return element;
}

/**
 * @param {number} row
 * @param {string[]} words What to mark.
 */
export function eventText(row, words = []) {
  const text = textOf(row).slice(0, 500);
  const result = kindOf(row) === "send" && fieldsOf(row).get("cache");
  const at = result ? text.lastIndexOf(`  ${result}`) : -1;
  if (!result || at < 0) return el("span", "text", ...marked(text, words));
  return el(
    "span",
    "text",
    ...marked(text.slice(0, at + 2), words),
    el("b", result, ...marked(result, words)),
    el("span", "faint", ...marked(text.slice(at + 2 + result.length), words)),
  );
}

/**
 * The cache that an event is about, or -1. Of several classes of one name, it is the latest's.
 * @param {number} row
 */
export function cacheOfEvent(row) {
  const fields = fieldsOf(row);
  const [name, meta] = [fields.get("class"), fields.get("meta")];
  /** @param {import("./data.js").MethodCache} cache */
  const isNamed = (cache) => strings[cache.name] === name && String(cache.meta) === meta;
  const latest = caches.findLastIndex((cache) => isNamed(cache) && cache.steps[0].row <= lastWithin[row]);
  return latest < 0 ? caches.findIndex(isNamed) : latest;
}

export class EventPanel {
  #facts = el("div", "facts");
  #heading = el("h3");
  #buckets = new Buckets();
  #cache = el("div", "column grow", this.#heading, this.#buckets.element);
  element = Object.assign(el("aside", "panel", this.#facts, this.#cache), { ariaLabel: "The current event" });

  show = memoized((/** @type {number} */ row) => {
    const index = row < 0 ? -1 : cacheOfEvent(row);
    this.#cache.hidden = index < 0;
    fill(this.#facts, row < 0 ? [el("p", "empty", "Choose an event to see more of it.")] : describeEvent(row));
    if (index < 0) return;
    const cache = caches[index];
    const step = stepAt(cache, row);
    fill(this.#heading, ["Cache of ", button(cacheName(cache), () => goToCache(index), "link")]);
    this.#buckets.show(cache, step, cache.steps[step]?.row === row && !cache.steps[step].hidden);
  });
}

/** @param {number} row */
function describeEvent(row) {
  const facts = el("dl");
  for (const [name, value] of fieldsOf(row)) {
    const isClass = name === "class" || name === "superclass";
    const index = isClass ? classes.findIndex((known) => strings[known.name] === value) : -1;
    facts.append(el("dt", "", name), el("dd", "", index < 0 ? value : button(value, () => goToClass(index), "link")));
  }
  if (threadTag(row)) facts.append(el("dt", "", "thread"), el("dd", "", String(rows.thread[row])));
  if (countWithin[row] > 0)
    facts.append(el("dt", "", "holds"), el("dd", "", counted(countWithin[row], recorded("event"))));
  for (const [order, caller] of callersOf(row, MAX_CALLERS).entries()) {
    facts.append(el("dt", "", order === 0 && "within"), el("dd", "", callLink(caller)));
  }
  if (deathRows.includes(row))
    return [el("h3", "", "How the run ended"), facts, el("pre", "", run.ending.death?.report)];
  return [el("h3", "", `Event ${digits(row + 1)} `, kindBadge(row)), el("p", "line", textOf(row)), facts];
}
