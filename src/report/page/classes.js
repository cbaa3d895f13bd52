// The class graph as the run left it, and all about one class.

import { drawAncestry } from "./ancestry.js";
import { ancestryOf, classes, fieldsOf, kindOf, rowCount, strings } from "./data.js";
import { button, checkbox, counted, digits, el, fill, indices, marked, query, searchBox } from "./dom.js";
import { eventText, indent, kindBadge } from "./event.js";
import { List } from "./list.js";
import { drawLists } from "./methods.js";
import { go, goToEvent } from "./navigation.js";

const ORIGINS = { image: "", system: "system", missing: "missing", runtime: "made at run time", gone: "gone" };
const LIFE_EVENTS = new Set("realize slide park attach load initialize resolve modify".split(" "));

/** Every class after its superclass, with how deep each lies. */
function inheritanceOrder() {
  /** @type {number[][]} */
  const subclasses = classes.map(() => []);
  const { compare } = new Intl.Collator("en", { numeric: true });
  const lastFirst = indices(classes.length).sort((a, b) => compare(strings[classes[b].name], strings[classes[a].name]));
  for (const index of lastFirst) subclasses[classes[index].superclass ?? -1]?.push(index);
  /** @type {Map<number, number>} */
  const depths = new Map();
  // Roots come off this stack first. What is left after them lies on a cycle.
  const roots = lastFirst.filter((index) => classes[index].superclass === null);
  const pending = [...lastFirst, ...roots].map((index) => [index, 0]);
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [index, depth] = next;
    if (depths.has(index)) continue;
    depths.set(index, depth);
    for (const subclass of subclasses[index]) pending.push([subclass, depth + 1]);
  }
  return depths;
}

/** The events that made or changed each class, by its name. */
function lifeEvents() {
  /** @type {Map<string | undefined, number[]>} */
  const events = new Map();
  for (const row of indices(rowCount, (row) => LIFE_EVENTS.has(kindOf(row)))) {
    const name = fieldsOf(row).get("class");
    if (!events.has(name)) events.set(name, []);
    events.get(name)?.push(row);
  }
  return events;
}

class ClassGraph {
  #depths = inheritanceOrder();
  #events = lifeEvents();
  #index = -1;
  #isMeta = false;
  #search = searchBox("Search classes", () => this.#filter());
  #system = checkbox("All system classes", () => this.#filter());
  #selector = searchBox("Search selectors", () => this.#drawSide());
  #sideButtons = ["Instance methods", "Class methods"].map((label, side) =>
    button(label, () => {
      this.#isMeta = side === 1;
      this.#drawSide();
    }),
  );
  #title = el("div", "toolbar");
  #historyTitle = el("h3");
  #picture = el("div");
  #lists = el("div", "scroll lists");
  #tree = new List({
    label: "Classes",
    empty: "No class matches.",
    isTree: true,
    render: (index) => this.#render(index),
    selected: (index) => this.#choose(index),
  });
  #history = new List({
    label: "Events that made or changed the class",
    empty: "No event made or changed it.",
    render: (row) => el("div", "", el("span", "number", digits(row + 1)), kindBadge(row), eventText(row)),
    followed: goToEvent,
  });
  focus = this.#tree.element;
  parts = [
    el("div", "panel side", el("div", "toolbar", this.#search, this.#system.label), this.#tree.element),
    el(
      "div",
      "panel grow",
      this.#title,
      this.#picture,
      el(
        "div",
        "toolbar",
        el("span", "segments", ...this.#sideButtons),
        this.#selector,
        el("span", "faint", "in search order, as the run left them"),
      ),
      this.#lists,
      el("div", "column history", this.#historyTitle, this.#history.element),
    ),
  ];

  /** @param {number} [target] */
  enter(target) {
    if (target !== undefined) this.#search.value = "";
    const mostLists = () => {
      const weights = classes.map((known) => (known.origin === "system" ? 0 : 1 + known.sides[0].lists.length));
      return weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0));
    };
    this.#choose(target ?? (this.#index < 0 ? mostLists() : this.#index));
    this.#filter();
  }

  #filter() {
    const { words, matches } = query(this.#search);
    const shown = new Set();
    classes.forEach((known, index) => {
      const isTouched =
        known.sides.some((side) => side.lists.some((list) => list.category !== null)) || this.#isChanged(index);
      const isPlain = known.origin === "system" && !isTouched && index !== this.#index;
      if (words.length > 0 ? !matches(strings[known.name]) : isPlain && !this.#system.input.checked) return;
      for (let at = index; at >= 0 && !shown.has(at); at = classes[at].superclass ?? -1) shown.add(at);
    });
    this.#tree.show(
      [...this.#depths.keys()].filter((index) => shown.has(index)),
      this.#index,
    );
  }

  /** @param {number} index */
  #eventsOf(index) {
    return this.#events.get(strings[classes[index].name]) ?? [];
  }

  /** @param {number} index */
  #isChanged(index) {
    return this.#eventsOf(index).some((row) => kindOf(row) === "modify");
  }

  /** @param {number} index */
  #render(index) {
    const { name, origin, state } = classes[index];
    const depth = this.#depths.get(index) ?? 0;
    const isChanged = origin !== "runtime" && origin !== "gone" && this.#isChanged(index);
    const row = el(
      "div",
      `class ${state}`,
      indent(depth),
      el("span", "text", ...marked(strings[name], query(this.#search).words)),
      isChanged && el("span", "tag warm", "changed"),
      ORIGINS[origin] && el("span", `tag ${origin === "system" ? "" : "warm"}`, ORIGINS[origin]),
    );
    return Object.assign(row, { ariaLevel: String(depth + 1) });
  }

  /** @param {number} index */
  #choose(index) {
    this.#index = index;
    if (index < 0) return;
    const { name, origin, image, state, sides } = classes[index];
    const subclasses = classes.filter((other) => other.superclass === index).length;
    const facts = [
      image === null ? ORIGINS[origin] : `in ${strings[image]}`,
      state !== "unknown" && state,
      counted(subclasses, "subclass"),
    ];
    const links = sides.map(
      ({ cache }, side) => cache !== null && button(side ? "Metaclass's cache" : "Cache", () => go("caches", cache)),
    );
    fill(this.#title, [
      el("h2", "", strings[name]),
      el("span", "faint grow", facts.filter(Boolean).join(" · ")),
      ...links,
    ]);
    this.#historyTitle.textContent = `History: ${counted(this.#eventsOf(index).length, "event")}`;
    this.#history.show(this.#eventsOf(index), -1);
    this.#drawSide();
  }

  #drawSide() {
    const [index, isMeta] = [this.#index, this.#isMeta];
    if (index < 0) return;
    this.#sideButtons.forEach((element, side) => {
      element.ariaPressed = String(side === Number(isMeta));
    });
    const isPartial = ancestryOf(index).some((member) => classes[member].sides[Number(isMeta)].is_partial);
    const caveats = [
      classes[index].origin === "gone" && "The class was disposed of or unloaded, so its own lists are gone.",
      classes[index].state === "unrealized" &&
        "The class was never realized. This is the order that realizing it would give.",
      isPartial && "Some lists could not be read, and are left out.",
    ];
    fill(this.#picture, [drawAncestry(index, isMeta)]);
    fill(this.#lists, [
      ...caveats.map((text) => text && el("p", "caveat", text)),
      ...drawLists(index, isMeta, query(this.#selector)),
    ]);
  }
}

/** @returns {import("./navigation.js").View} */
export function classesView() {
  return new ClassGraph();
}
