// The call tree, with its search.

import { countWithin, kindOf, levels, printed, rowCount, rows, shapes, strings } from "./data.js";
import { button, counted, digits, el, indices, query, searchBox } from "./dom.js";
import { cacheOfEvent, EventPanel, eventText, indent, kindBadge } from "./event.js";
import { List } from "./list.js";
import { current, go, setRow } from "./navigation.js";

const [OUT, CALLER, MATCH] = [0, 1, 2];

/**
 * @param {string} label
 * @param {string[]} choices
 * @param {() => void} changed
 */
function menu(label, choices, changed) {
  const element = el("select", "", new Option(label, ""), ...choices.map((choice) => new Option(choice)));
  element.addEventListener("change", changed);
  return Object.assign(element, { ariaLabel: label, hidden: choices.length < 2 });
}

class CallTree {
  #folded = new Uint8Array(rowCount);
  /** What each event is to the search. */
  #standing = new Uint8Array(rowCount).fill(MATCH);
  /** @type {string[]} */
  #words = [];
  /** Each distinct event's kind and text in lower case, made for the first search. */
  #haystack = /** @type {string[] | undefined} */ (undefined);
  #search = searchBox("Search events, as in: Cat sleep miss", () => this.#filter());
  #kind = menu("All kinds", [...new Set(shapes.map((shape) => strings[shape[0]]))].sort(), () => this.#filter());
  #thread = menu(
    "All threads",
    [...new Set(rows.thread)].map((id) => `thread ${id}`),
    () => this.#filter(),
  );
  #count = Object.assign(el("span", "count faint", counted(rowCount, "event")), { role: "status" });
  #panel = new EventPanel();
  #list = new List({
    label: "Call tree",
    empty: "No event matches.",
    isTree: true,
    render: (row) => this.#render(row),
    selected: (row) => this.#choose(row),
    followed: (row) => (cacheOfEvent(row) < 0 ? undefined : go("caches", cacheOfEvent(row))),
  });
  focus = this.#list.element;

  constructor() {
    const toolbar = el(
      "div",
      "toolbar",
      this.#search,
      this.#kind,
      this.#thread,
      this.#count,
      button("Fold all", () => this.#foldAll(1)),
      button("Unfold all", () => this.#foldAll(0)),
    );
    this.parts = [el("div", "panel grow", toolbar, this.#list.element), this.#panel.element];
    this.#search.addEventListener("keydown", (event) => {
      if (event.key === "Enter") this.#nextMatch(event.shiftKey ? -1 : 1);
      if (event.key === "ArrowDown") this.focus.focus();
    });
    this.#list.element.addEventListener("keydown", (event) => this.#press(event));
  }

  enter() {
    if (this.#standing[current.row] === OUT) {
      this.#search.value = this.#kind.value = this.#thread.value = "";
      this.#filter();
    }
    for (let row = rows.parent[current.row]; row >= 0; row = rows.parent[row]) this.#folded[row] = 0;
    this.#layOut();
    this.#panel.show(current.row);
  }

  #filter() {
    const { words, matches } = query(this.#search);
    const [kind, thread] = [this.#kind.value, Number(this.#thread.value.split(" ")[1] ?? -1)];
    this.#haystack ??= shapes.map((shape) => `${strings[shape[0]]} ${strings[shape[1]]}`.toLowerCase());
    const isWanted = this.#haystack.map((text) => words.every((word) => text.includes(word)));
    let count = 0;
    this.#standing.fill(OUT);
    for (let row = rowCount - 1; row >= 0; row--) {
      const line = printed.get(row);
      const hasWords = line === undefined ? isWanted[rows.shape[row]] : matches(`${kindOf(row)} ${line}`);
      if (hasWords && (!kind || kindOf(row) === kind) && (thread < 0 || rows.thread[row] === thread)) {
        this.#standing[row] = MATCH;
        count++;
      }
      if (this.#standing[row] !== OUT && rows.parent[row] >= 0) this.#standing[rows.parent[row]] = CALLER;
    }
    this.#words = words;
    this.#count.textContent = counted(count, words.length > 0 || kind || thread >= 0 ? "match" : "event");
    this.#foldAll(0);
  }

  #layOut() {
    const isHidden = new Uint8Array(rowCount);
    const shown = indices(rowCount, (row) => {
      const parent = rows.parent[row];
      isHidden[row] = parent < 0 ? 0 : isHidden[parent] | this.#folded[parent];
      return !isHidden[row] && this.#standing[row] !== OUT;
    });
    let row = current.row;
    while (isHidden[row]) row = rows.parent[row];
    if (row !== current.row) this.#choose(row);
    this.#list.show(shown, row);
  }

  /** @param {number} isFolded */
  #foldAll(isFolded) {
    this.#folded.fill(isFolded);
    this.#layOut();
  }

  /** @param {number} row */
  #toggle(row) {
    this.#folded[row] ^= 1;
    this.#choose(row);
    this.#layOut();
  }

  /** @param {number} row */
  #choose(row) {
    setRow(row);
    this.#panel.show(row);
  }

  /** @param {1 | -1} direction */
  #nextMatch(direction) {
    const { items, position } = this.#list;
    const start = position < 0 && direction < 0 ? 0 : position;
    for (let distance = 1; distance <= items.length; distance++) {
      const next = (start + direction * distance + items.length) % items.length;
      if (this.#standing[items[next]] === MATCH) return this.#list.moveTo(next);
    }
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const row = this.#list.item;
    if (row < 0 || event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
    const opens = event.key === "ArrowRight";
    if (countWithin[row] > 0 && Boolean(this.#folded[row]) === opens) this.#toggle(row);
    else if (opens) this.#list.moveTo(this.#list.position + 1);
    else if (rows.parent[row] >= 0) this.#list.moveTo(this.#list.items.indexOf(rows.parent[row]));
    event.preventDefault();
  }

  /** @param {number} row */
  #render(row) {
    const [hasMore, isFolded] = [countWithin[row] > 0, this.#folded[row] === 1];
    const twisty = el("span", "twisty", hasMore && (isFolded ? "▸" : "▾"));
    twisty.ariaHidden = "true";
    twisty.addEventListener("click", (event) => {
      event.stopPropagation();
      if (hasMore) this.#toggle(row);
    });
    const element = el(
      "div",
      this.#standing[row] === CALLER ? "caller" : "",
      el("span", "number", digits(row + 1)),
      indent(levels[row]),
      twisty,
      kindBadge(row),
      eventText(row, this.#words),
      hasMore && isFolded && el("span", "faint", `+${digits(countWithin[row])}`),
      rows.thread[row] > 0 && el("span", "tag", `thread ${rows.thread[row]}`),
    );
    return Object.assign(element, {
      ariaLevel: String(levels[row] + 1),
      ariaExpanded: hasMore ? String(!isFolded) : null,
    });
  }
}

/** @returns {import("./navigation.js").View} */
export function callsView() {
  return new CallTree();
}
