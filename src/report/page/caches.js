// Steps through the life of one cache.

import { chosen, current } from "./address.js";
import { Buckets } from "./buckets.js";
import { checkbox, searchBox } from "./controls.js";
import { cacheName, caches, eventCount, run, strings } from "./data.js";
import { button, counted, digits, el, fill, indices, marked, memoized, query, svg } from "./dom.js";
import { List } from "./list.js";
import { change, go } from "./navigation.js";
import { apply, collides, evicts, stepAt } from "./replay.js";
import { recorded, tally } from "./unrecorded.js";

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

/**
 * The program's own classes come first, and the busiest of them first of all.
 * @param {string} search
 */
function findCaches(search) {
  const { matches } = query(search);
  const found = indices(caches.length, (index) => matches(cacheName(caches[index])));
  return found.sort(
    (a, b) => Number(caches[a].host) - Number(caches[b].host) || caches[b].steps.length - caches[a].steps.length,
  );
}

/**
 * The event by which a step has been taken.
 * @param {Step} step
 */
function rowOfStep(step) {
  return Math.min(step.row, eventCount - 1);
}

/**
 * Many steps may share an event, so the address names one. It holds until the current event moves on.
 * @param {MethodCache} cache
 */
function currentStep(cache) {
  const index = chosen("step", cache.steps.length);
  if (index >= 0 && rowOfStep(cache.steps[index]) === current.row) return index;
  return current.row < 0 ? cache.steps.length - 1 : stepAt(cache, current.row);
}

/**
 * @param {MethodCache} cache
 * @param {number} index
 */
function describeStep({ steps }, index) {
  if (index < 0) return `Before the first step, at event ${digits(current.row + 1)}`;
  const { row, hidden } = steps[index];
  const near = row > 0 ? `after event ${digits(row)}` : `before the first ${recorded("event")}`;
  const when = hidden ? `${near}, its own not recorded` : `event ${digits(row + 1)}`;
  return `Step ${digits(index + 1)} of ${digits(steps.length)}, ${when}`;
}

class CacheStepper {
  #first = findCaches("")[0] ?? -1;
  #index = -1;
  /** @type {ReturnType<typeof chronicle>} */
  #states = [];
  #find = memoized(findCaches);
  #search = searchBox("caches", "Search caches");
  #skipHits = checkbox("nohits", "Skip hits");
  #showInCalls = button("Show in calls", () => this.#follow(this.#steps.item));
  #nextCollision = button("Next collision", () => this.#seek(collides));
  #nextEviction = button("Next growth or flush", () => this.#seek(evicts));
  #title = el("div", "toolbar");
  #place = el("span", "place faint");
  #chart = el("div", "chart");
  #slider = Object.assign(el("input"), { type: "range", min: "0", ariaLabel: "Step" });
  #buckets = new Buckets();
  #list = new List({
    label: "Caches",
    empty: run.unrecorded.is_cut ? "No such cache is recorded." : "No such cache was filled.",
    render: (index) => this.#renderCache(caches[index]),
    selected: (index) => index !== this.#index && change({ cache: index, step: -1 }),
  });
  #steps = new List({
    label: "Steps",
    empty: "",
    render: (index) => this.#renderStep(index),
    selected: (index) => change(this.#choice(index)),
    followed: (index) => this.#follow(index),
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
      this.#skipHits.element,
      this.#place,
      this.#showInCalls,
    );
    const legend = el(
      "p",
      "legend faint",
      el("span", "home", "in its home bucket"),
      el("span", "displaced", "moved by a collision"),
      el("span", "stale", "stale"),
      !run.has_internal && "Hits of Foundation's own sends are not recorded.",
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
    this.parts = [el("div", "panel side", el("div", "toolbar", this.#search.element), this.#list.element), stepper];
    this.#slider.addEventListener("input", () => this.#steps.moveTo(this.#slider.valueAsNumber));
    for (const element of [stepper, this.#list.element]) {
      element.addEventListener("keydown", (event) => {
        if (event.altKey || event.metaKey || !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
        this.#move(event.key === "ArrowLeft" ? -1 : 1);
        event.preventDefault();
      });
    }
  }

  draw() {
    const index = chosen("cache", caches.length);
    this.#index = index < 0 ? this.#first : index;
    this.#list.show(this.#find(this.#search.read()), this.#index);
    if (this.#index < 0) return;
    const cache = caches[this.#index];
    this.#open(cache);
    const shown = this.#listSteps(cache, this.#skipHits.read());
    const wanted = currentStep(cache);
    const step = shown.findLast((other) => other <= wanted) ?? -1;
    this.#steps.show(shown, step);
    this.#slider.value = String(this.#steps.position);
    this.#place.textContent = this.#place.title = describeStep(cache, step);
    this.#showInCalls.disabled = step < 0;
    this.#drawBuckets(cache, step);
  }

  arrive() {
    this.#list.reveal();
    this.#steps.reveal();
  }

  /** @type {(cache: MethodCache, step: number) => void} */
  #drawBuckets = memoized((cache, step) => this.#buckets.show(cache, step, true));

  #open = memoized((/** @type {MethodCache} */ cache) => {
    const hits = cache.steps.filter((step) => step.op === "hit").length;
    /** @type {(noun: string, test: (step: Step) => boolean) => string} */
    const total = (noun, test) => counted(cache.steps.filter(test).length, noun);
    const totals = [
      total("fill", (step) => step.op === "fill"),
      total("collision", collides),
      tally(hits, cache.unrecorded_hits, "hit"),
      total("growth", (step) => step.op === "grow"),
      total("flush", (step) => "cause" in step),
    ];
    const whole = totals.join(" · ");
    const summary = run.unrecorded.is_cut ? `Up to the limit: ${whole} · later steps not recorded` : whole;
    this.#states = chronicle(cache);
    this.#nextCollision.disabled = !cache.steps.some(collides);
    this.#nextEviction.disabled = !cache.steps.some(evicts);
    fill(this.#title, [el("h2", "", cacheName(cache)), el("span", "faint totals", summary)]);
  });

  /** @type {(cache: MethodCache, skipsHits: boolean) => number[]} */
  #listSteps = memoized(({ steps }, skipsHits) => {
    const shown = indices(steps.length, (index) => !skipsHits || steps[index].op !== "hit");
    this.#slider.max = String(shown.length - 1);
    this.#slider.style.setProperty("--steps", String(shown.length));
    fill(this.#chart, [drawChart(shown.map((index) => this.#states[index]))]);
    return shown;
  });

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

  /** @param {number} step */
  #choice(step) {
    return { cache: this.#index, step, row: rowOfStep(caches[this.#index].steps[step]) };
  }

  /** @param {number} step */
  #follow(step) {
    go("calls", this.#choice(step));
  }

  /** @param {MethodCache} cache */
  #renderCache(cache) {
    return el(
      "div",
      "",
      el("span", "text", ...marked(cacheName(cache), query(this.#search.read()).words)),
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
