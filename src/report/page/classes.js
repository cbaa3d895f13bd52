// The class graph as the run left it, and all about one class.

import { chosen, setting } from "./address.js";
import { drawAncestry } from "./ancestry.js";
import { checkbox, searchBox } from "./controls.js";
import { ancestryOf, classes, run, strings } from "./data.js";
import { button, counted, el, fill, indices, marked, memoized, query } from "./dom.js";
import { indent } from "./event.js";
import { ClassHistory, describeMaking } from "./history.js";
import { List } from "./list.js";
import { drawLists, foldLists } from "./methods.js";
import { change, goToCache } from "./navigation.js";

const ORIGINS = { image: "", system: "system", missing: "missing", runtime: "made at run time", gone: "gone" };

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

/** The class to begin with: the program's own that has the most lists. */
function richestClass() {
  const weights = classes.map((known) => (known.origin === "system" ? 0 : 1 + known.sides[0].lists.length));
  return weights.indexOf(weights.reduce((a, b) => Math.max(a, b), 0));
}

class ClassGraph {
  #depths = inheritanceOrder();
  #first = richestClass();
  /** The system's classes that are listed for having been chosen. They stay, so that no row moves under the pointer. */
  #visited = new Set();
  #search = searchBox("classes", "Search classes");
  #system = checkbox("system", "All system classes");
  #selector = searchBox("selector", "Search selectors", { lists: "" });
  #sideButtons = ["Instance methods", "Class methods"].map((label, side) =>
    button(label, () => change({ meta: side === 1, lists: "" })),
  );
  #title = el("div", "toolbar");
  #picture = el("div");
  #lists = el("div", "scroll lists");
  #tree = new List({
    label: "Classes",
    empty: "No class matches.",
    isTree: true,
    render: (index) => this.#render(index),
    selected: (index) => change({ class: index, lists: index === this.#index ? setting("lists") : "" }),
  });
  #history = new ClassHistory();
  focus = this.#tree.element;
  parts = [
    el("div", "panel side", el("div", "toolbar", this.#search.element, this.#system.element), this.#tree.element),
    el(
      "div",
      "panel grow",
      this.#title,
      this.#picture,
      el(
        "div",
        "toolbar",
        el("span", "segments", ...this.#sideButtons),
        this.#selector.element,
        el("span", "faint", "in search order, as the run left them"),
      ),
      this.#lists,
      this.#history.element,
    ),
  ];

  get #index() {
    const index = chosen("class", classes.length);
    return index < 0 ? this.#first : index;
  }

  draw() {
    const index = this.#index;
    const [search, showsSystem] = [this.#search.read(), this.#system.read()];
    const list = () => this.#find(search, showsSystem, this.#visited.size);
    if (index >= 0 && !search && !list().includes(index)) this.#visited.add(index);
    this.#tree.show(list(), index);
    if (index < 0) return;
    this.#drawTitle(index);
    this.#drawSide(index, setting("meta") !== "", this.#selector.read());
    foldLists(this.#lists);
    this.#history.show(index);
  }

  arrive() {
    this.#tree.reveal();
  }

  /** @type {(search: string, showsSystem: boolean, visits: number) => number[]} */
  #find = memoized((search, showsSystem, _visits) => {
    const { words, matches } = query(search);
    const shown = new Set();
    classes.forEach((known, index) => {
      const isTouched =
        known.sides.some((side) => side.lists.some((list) => list.category !== null)) || known.history.is_changed;
      const isPlain = known.origin === "system" && !isTouched && !this.#visited.has(index);
      if (words.length > 0 ? !matches(strings[known.name]) : isPlain && !showsSystem) return;
      for (let at = index; at >= 0 && !shown.has(at); at = classes[at].superclass ?? -1) shown.add(at);
    });
    return [...this.#depths.keys()].filter((index) => shown.has(index));
  });

  /** @param {number} index */
  #render(index) {
    const { name, origin, state } = classes[index];
    const depth = this.#depths.get(index) ?? 0;
    const isChanged = origin !== "runtime" && origin !== "gone" && classes[index].history.is_changed;
    const row = el(
      "div",
      `class ${state}`,
      indent(depth),
      el("span", "text", ...marked(strings[name], query(this.#search.read()).words)),
      isChanged && el("span", "tag warm", "changed"),
      ORIGINS[origin] && el("span", `tag ${origin === "system" ? "" : "warm"}`, ORIGINS[origin]),
    );
    return Object.assign(row, { ariaLevel: String(depth + 1) });
  }

  #drawTitle = memoized((/** @type {number} */ index) => {
    const { name, origin, image, state, sides } = classes[index];
    const subclasses = classes.filter((other) => other.superclass === index).length;
    const facts = [
      image === null ? ORIGINS[origin] : `in ${strings[image]}`,
      state !== "unknown" && state,
      counted(subclasses, "subclass"),
    ];
    const links = sides.map(({ cache }, side) => {
      const label = side ? "Metaclass's cache" : "Cache";
      if (cache !== null) return button(label, () => goToCache(cache));
      return run.unrecorded.is_cut && state === "initialized" && el("span", "tag", `${label} not recorded`);
    });
    fill(this.#title, [
      el("h2", "", strings[name]),
      el("span", "faint grow", facts.filter(Boolean).join(" · ")),
      ...links,
      describeMaking(classes[index]),
    ]);
  });

  /** @type {(index: number, isMeta: boolean, selector: string) => void} */
  #drawSide = memoized((index, isMeta, selector) => {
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
      ...drawLists(index, isMeta, query(selector)),
    ]);
    this.#lists.scrollTop = 0;
  });
}

/** @returns {import("./navigation.js").View} */
export function classesView() {
  return new ClassGraph();
}
