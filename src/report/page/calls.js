// The call tree, with its search.

import { current, remember, setting } from "./address.js";
import { checkbox, menu, searchBox } from "./controls.js";
import {
  callersOf,
  countWithin,
  deathRows,
  eventCount,
  kindOf,
  levels,
  printed,
  rowCount,
  rows,
  run,
  shapes,
  strings,
  threads,
  treeOrder,
} from "./data.js";
import { button, counted, digits, el, indices, memoized, query } from "./dom.js";
import { cacheOfEvent, EventPanel, eventText, indent, kindBadge, threadTag } from "./event.js";
import { Folds } from "./folds.js";
import { List } from "./list.js";
import { change, go, goToCache, goToEvent } from "./navigation.js";
import { recorded } from "./unrecorded.js";

const [OUT, CALLER, MATCH] = [0, 1, 2];
const UNFOLDED = { folds: "" };

/** Each distinct event's kind and text in lower case, made for the first search. */
const haystack = memoized(() => shapes.map((shape) => `${strings[shape[0]]} ${strings[shape[1]]}`.toLowerCase()));

/**
 * What each event is to a search.
 * @param {string} text
 * @param {string} kind
 * @param {string} threadName
 */
function searchCalls(text, kind, threadName) {
  const { words, matches } = query(text);
  const standing = new Uint8Array(rowCount);
  if (words.length === 0 && !kind && !threadName) {
    return { words, standing: standing.fill(MATCH), summary: counted(eventCount, recorded("event")) };
  }
  const thread = Number(threadName.split(" ")[1] ?? -1);
  const isWanted = haystack().map((text) => words.every((word) => text.includes(word)));
  let count = 0;
  for (let row = rowCount - 1; row >= 0; row--) {
    const line = printed.get(row);
    const hasWords = line === undefined ? isWanted[rows.shape[row]] : matches(`${kindOf(row)} ${line}`);
    if (hasWords && (!kind || kindOf(row) === kind) && (thread < 0 || rows.thread[row] === thread)) {
      standing[row] = MATCH;
      count++;
    }
    if (standing[row] !== OUT && rows.parent[row] >= 0) standing[rows.parent[row]] = CALLER;
  }
  return { words, standing, summary: counted(count, recorded("match")) };
}

/**
 * @param {Uint8Array} standing
 * @param {string} foldSetting
 * @param {boolean} isFlat
 */
function layOutCalls(standing, foldSetting, isFlat) {
  if (isFlat) return indices(rowCount, (row) => standing[row] === MATCH);
  const folds = new Folds(foldSetting);
  const shown = [];
  for (let position = 0; position < rowCount; position++) {
    const row = treeOrder[position];
    if (standing[row] !== OUT) shown.push(row);
    if (countWithin[row] > 0 && folds.has(row)) position += countWithin[row];
  }
  return shown;
}

/** @param {number} row */
function followEvent(row) {
  if (cacheOfEvent(row) >= 0) goToCache(cacheOfEvent(row));
  else if (deathRows.includes(row)) go("output");
  else if (printed.has(row)) go("output", { output: "", line: run.output.findIndex((line) => line.row === row) });
}

class CallTree {
  #folds = new Folds();
  #found = searchCalls("", "", "");
  /** Threads' events are mingled as they happened, so nothing can nest. */
  #isFlat = false;
  #fatalCalls = new Set(deathRows.flatMap((row) => callersOf(row)));
  #find = memoized(searchCalls);
  #layOut = memoized(layOutCalls);
  #search = searchBox("calls", "Search events, as in: Cat sleep miss", UNFOLDED);
  #kind = menu("kind", "All kinds", [...new Set(shapes.map((shape) => strings[shape[0]]))].sort(), UNFOLDED);
  #thread = menu(
    "thread",
    "All threads",
    threads.map((id) => `thread ${id}`),
    UNFOLDED,
  );
  #timeOrder = checkbox("time", "In time order");
  #count = Object.assign(el("span", "count faint"), { role: "status" });
  #foldButtons = [
    button("Fold all", () => change({ folds: "all", row: callersOf(current.row).at(-1) })),
    button("Unfold all", () => change(UNFOLDED)),
  ];
  #hiddenNote = el(
    "p",
    "caveat",
    "The search hides this event. ",
    button("Show it", () => goToEvent(current.row), "link"),
  );
  #panel = new EventPanel();
  #list = new List({
    label: "Call tree",
    empty: `No ${recorded("event")} matches.`,
    isTree: true,
    render: (row) => this.#render(row),
    selected: (row) => change({ row }),
    toggled: (row) => this.#toggle(row),
    followed: followEvent,
  });
  focus = this.#list.element;

  constructor() {
    const toolbar = el(
      "div",
      "toolbar",
      this.#search.element,
      this.#kind.element,
      this.#thread.element,
      threads.length > 1 && this.#timeOrder.element,
      this.#count,
      ...this.#foldButtons,
    );
    this.#panel.element.prepend(this.#hiddenNote);
    this.parts = [el("div", "panel grow", toolbar, this.#list.element), this.#panel.element];
    this.#search.element.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#nextMatch(event.shiftKey ? -1 : 1);
      if (event.key === "ArrowDown") this.focus.focus();
    });
    this.#list.element.addEventListener("keydown", (event) => this.#press(event));
  }

  draw() {
    this.#found = this.#find(this.#search.read(), this.#kind.read(), this.#thread.read());
    this.#isFlat = threads.length > 1 && this.#timeOrder.read();
    this.#folds = new Folds().unfoldAround(current.row);
    remember({ folds: String(this.#folds) });
    this.#count.textContent = this.#found.summary;
    for (const element of this.#foldButtons) element.disabled = this.#isFlat;
    this.#list.show(this.#layOut(this.#found.standing, setting("folds"), this.#isFlat), current.row);
    this.#hiddenNote.hidden = this.#list.item === current.row;
    this.#panel.show(current.row);
  }

  arrive() {
    if (this.#list.item !== current.row) {
      remember({ calls: "", kind: "", thread: "" });
      this.draw();
    }
    this.#list.reveal();
  }

  /** @param {number} row */
  #toggle(row) {
    change({ row, folds: String(this.#folds.toggle(row)) });
  }

  /** @param {1 | -1} direction */
  #nextMatch(direction) {
    const { items, position } = this.#list;
    const start = position < 0 && direction < 0 ? 0 : position;
    for (let distance = 1; distance <= items.length; distance++) {
      const next = (start + direction * distance + items.length) % items.length;
      if (this.#found.standing[items[next]] === MATCH) return this.#list.moveTo(next);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const row = this.#list.item;
    const isPlain = !event.altKey && !event.metaKey;
    if (row < 0 || this.#isFlat || !isPlain || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const opens = event.key === "ArrowRight";
    if (countWithin[row] > 0 && this.#folds.has(row) === opens) this.#toggle(row);
    else if (opens) this.#list.moveTo(this.#list.position + 1);
    else if (rows.parent[row] >= 0) this.#list.moveTo(this.#list.items.indexOf(rows.parent[row]));
    event.preventDefault();
  }

  /** @param {number} row */
  #render(row) {
    const [hasMore, isFolded] = [countWithin[row] > 0 && !this.#isFlat, this.#folds.has(row)];
    const level = this.#isFlat ? 0 : levels[row];
    const element = el(
      "div",
      deathRows.includes(row) ? "death" : this.#found.standing[row] === CALLER ? "caller" : "",
      el("span", "number", digits(row + 1)),
      indent(level),
      Object.assign(el("span", "twisty", hasMore && (isFolded ? "▸" : "▾")), { ariaHidden: "true" }),
      kindBadge(row),
      eventText(row, this.#found.words),
      hasMore && isFolded && el("span", "faint", `+${digits(countWithin[row])}`),
      this.#fatalCalls.has(row) && el("span", "tag fatal", "never returned"),
      threadTag(row),
    );
    return Object.assign(element, { ariaLevel: String(level + 1), ariaExpanded: hasMore ? String(!isFolded) : null });
  }
}

/** @returns {import("./navigation.js").View} */
export function callsView() {
  return new CallTree();
}
