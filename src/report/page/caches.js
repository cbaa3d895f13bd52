// Steps through the life of one cache.

import { Buckets } from "./buckets.js";
import { cacheName, caches, rowCount, strings } from "./data.js";
import { button, checkbox, counted, digits, el, fill, indices, marked, query, searchBox, svg } from "./dom.js";
import { List } from "./list.js";
import { current, goToEvent, setRow } from "./navigation.js";
import { apply, collides, evicts, stepAt } from "./replay.js";

/** @import {MethodCache, Step} from "./data.js" */

/** The most points in the chart. */
const CHART_POINTS = 600;

/**
 * What each step is about, and how full it leaves the table.
 * @param {MethodCache} cache
 */
function chronicle(cache) {
  /** @type {import("./replay.js").Table} */
  const table = { capacity: 0, entries: new Map() };
  return cache.steps.map((step) => {
    apply(table, step);
    const selector = "bucket" in step ? table.entries.get(step.bucket)?.selector : "";
    const subject =
      "cause" in step ? strings[step.cause] : step.op === "grow" ? `to ${step.capacity} buckets` : selector;
    return { subject, occupied: table.entries.size, capacity: table.capacity };
  });
}

/**
 * Entries in use, against the capacity.
 * @param {{occupied: number, capacity: number}[]} states
 */
function drawChart(states) {
  const stride = Math.ceil(states.length / CHART_POINTS);
  const points = states.filter((_, index) => index % stride === 0);
  const top = Math.max(1, ...points.map((point) => point.capacity));
  /** @param {"occupied" | "capacity"} key */
  const area = (key) =>
    svg("path", { class: key, d: `M0 ${top}${points.map((point) => `V${top - point[key]}h1`).join("")}V${top}z` });
  const frame = { viewBox: `0 0 ${points.length} ${top}`, preserveAspectRatio: "none", "aria-hidden": "true" };
  return svg("svg", frame, area("capacity"), area("occupied"));
}

class CacheStepper {
  #index = -1;
  /** The current event when a step was last chosen here. */
  #row = -1;
  /** @type {ReturnType<typeof chronicle>} */
  #states = [];
  #search = searchBox("Search caches", () => this.#filter());
  #skipHits = checkbox("Skip hits", () => this.#listSteps(this.#steps.item));
  #nextCollision = button("Next collision", () => this.#seek(collides));
  #nextEviction = button("Next growth or flush", () => this.#seek(evicts));
  #title = el("div", "toolbar");
  #place = el("span", "place faint grow");
  #chart = el("div", "chart");
  #slider = Object.assign(el("input"), { type: "range", min: "0", ariaLabel: "Step" });
  #buckets = new Buckets();
  #list = new List({
    label: "Caches",
    empty: "No such cache was filled.",
    render: (index) => this.#renderCache(caches[index]),
    selected: (index) => this.#open(index),
  });
  #steps = new List({
    label: "Steps",
    empty: "",
    render: (index) => this.#renderStep(index),
    selected: (index) => this.#take(index),
    followed: () => goToEvent(this.#row),
  });
  focus = this.#steps.element;

  constructor() {
    const controls = el(
      "div",
      "toolbar",
      el(
        "span",
        "segments",
        button("First", () => this.#steps.moveTo(0)),
        button("Back", () => this.#move(-1)),
        button("Next", () => this.#move(1)),
        button("Last", () => this.#steps.moveTo(Infinity)),
      ),
      this.#nextCollision,
      this.#nextEviction,
      this.#skipHits.label,
      this.#place,
      button("Show in calls", () => goToEvent(this.#row)),
    );
    const legend = el(
      "p",
      "legend faint",
      el("span", "home", "in its home bucket"),
      el("span", "displaced", "moved by a collision"),
      el("span", "stale", "stale"),
    );
    this.#buckets.element.append(legend);
    const stepper = el(
      "div",
      "panel grow",
      this.#title,
      controls,
      el("div", "scrubber", el("span", "faint caption", "Buckets in use, against capacity"), this.#chart, this.#slider),
      el("div", "split", this.#steps.element, this.#buckets.element),
    );
    stepper.hidden = caches.length === 0;
    this.parts = [el("div", "panel side", el("div", "toolbar", this.#search), this.#list.element), stepper];
    this.#slider.addEventListener("input", () => this.#steps.moveTo(this.#slider.valueAsNumber));
    for (const element of [stepper, this.#list.element]) {
      element.addEventListener("keydown", (event) => {
        if (event.altKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
        this.#move(event.key === "ArrowLeft" ? -1 : 1);
        event.preventDefault();
      });
    }
  }

  /** @param {number} [target] */
  enter(target) {
    if (target !== undefined) this.#search.value = "";
    this.#filter();
    const index = target ?? (this.#index < 0 ? this.#list.items[0] : this.#index);
    if (index === undefined || (index === this.#index && current.row === this.#row)) return;
    this.#list.select(index);
    this.#open(index, current.row);
  }

  /** The program's own classes come first, and the busiest of them first of all. */
  #filter() {
    const { matches } = query(this.#search);
    const found = indices(caches.length, (index) => matches(cacheName(caches[index])));
    found.sort(
      (a, b) => Number(caches[a].host) - Number(caches[b].host) || caches[b].steps.length - caches[a].steps.length,
    );
    this.#list.show(found, this.#index);
  }

  /**
   * @param {number} index
   * @param {number} row The event at which to show it; -1 for its last step.
   */
  #open(index, row = -1) {
    const cache = caches[index];
    /** @type {(noun: string, test: (step: Step) => boolean) => string} */
    const total = (noun, test) => counted(cache.steps.filter(test).length, noun);
    const totals = [
      total("fill", (step) => step.op === "fill"),
      total("collision", collides),
      total("hit", (step) => step.op === "hit"),
      total("growth", (step) => step.op === "grow"),
      total("flush", (step) => "cause" in step),
    ];
    this.#index = index;
    this.#states = chronicle(cache);
    this.#nextCollision.disabled = !cache.steps.some(collides);
    this.#nextEviction.disabled = !cache.steps.some(evicts);
    fill(this.#title, [el("h2", "", cacheName(cache)), el("span", "faint totals", totals.join(" · "))]);
    this.#listSteps(row < 0 ? Infinity : stepAt(cache, row));
  }

  /** @param {number} wanted The step to show, or else the nearest before it. */
  #listSteps(wanted) {
    const { steps } = caches[this.#index];
    const shown = indices(steps.length, (index) => !this.#skipHits.input.checked || steps[index].op !== "hit");
    this.#slider.max = String(shown.length - 1);
    this.#slider.style.setProperty("--steps", String(shown.length));
    fill(this.#chart, [drawChart(shown.map((index) => this.#states[index]))]);
    this.#steps.show(shown, -1);
    this.#steps.moveTo(shown.findLastIndex((index) => index <= wanted));
  }

  /** @param {number} distance */
  #move(distance) {
    this.#steps.moveTo(this.#steps.position + distance);
  }

  /**
   * Goes to the next step of some kind, wrapping round.
   * @param {(step: Step) => boolean} test
   */
  #seek(test) {
    const { items, position } = this.#steps;
    const found = indices(items.length, (at) => test(caches[this.#index].steps[items[at]]));
    if (found.length > 0) this.#steps.moveTo(found.find((at) => at > position) ?? found[0]);
  }

  /** @param {number} index */
  #take(index) {
    const cache = caches[this.#index];
    const { row, hidden } = cache.steps[index];
    this.#row = Math.min(row, rowCount - 1);
    setRow(this.#row);
    this.#slider.value = String(this.#steps.position);
    const when = !hidden ? `event ${digits(row + 1)}` : `after event ${digits(row)}, with none of its own`;
    this.#place.textContent = `Step ${digits(index + 1)} of ${digits(cache.steps.length)}, ${when}`;
    this.#buckets.show(cache, index, true);
  }

  /** @param {MethodCache} cache */
  #renderCache(cache) {
    return el(
      "div",
      "",
      el("span", "text", ...marked(cacheName(cache), query(this.#search).words)),
      cache.host && el("span", "tag", "system"),
      el("span", "faint", counted(cache.steps.length, "step")),
    );
  }

  /** @param {number} index */
  #renderStep(index) {
    const step = caches[this.#index].steps[index];
    const { subject, occupied, capacity } = this.#states[index];
    const kind = el("span", "kind", step.op);
    kind.dataset.kind = step.op;
    return el(
      "div",
      "",
      el("span", "number", digits(index + 1)),
      kind,
      el("span", "text", subject),
      collides(step) && el("span", "tag warm", "collision"),
      el("span", "faint", `${occupied}/${capacity}`),
    );
  }
}

/** @returns {import("./navigation.js").View} */
export function cachesView() {
  return new CacheStepper();
}
