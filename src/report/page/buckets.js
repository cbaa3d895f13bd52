// One cache's buckets at one moment: a sentence, a map of the whole table, and each bucket.

import { counted, digits, el, fill, indices, memoized } from "./dom.js";
import { List } from "./list.js";
import { explain, probed, tableAfter } from "./replay.js";
import { recorded } from "./unrecorded.js";

/** @import {MethodCache} from "./data.js" */
/** @import {Table} from "./replay.js" */

/** In a larger table, a cell of the map stands for several buckets. */
const MAX_CELLS = 128;

export class Buckets {
  /** @type {Table} */
  #table = { capacity: 0, entries: new Map() };
  /** @type {Set<number>} */
  #passed = new Set();
  #hitNoun = "hit";
  #allBuckets = memoized((/** @type {number} */ capacity) => indices(capacity));
  #story = Object.assign(el("p", "story"), { ariaLive: "polite" });
  #usage = el("p", "usage");
  #map = el("div", "map");
  #list = new List({ label: "Buckets", empty: "No table.", render: (bucket) => this.#render(bucket) });
  element = el("div", "buckets", this.#story, this.#map, this.#usage, this.#list.element);

  /**
   * @param {MethodCache} cache
   * @param {number} index The last step taken, or -1.
   * @param {boolean} isNow Whether that step is what is being looked at.
   */
  show(cache, index, isNow) {
    const table = tableAfter(cache, index);
    const step = isNow ? cache.steps[index] : undefined;
    const active = step && "bucket" in step ? step.bucket : -1;
    this.#table = table;
    this.#hitNoun = recorded("hit", cache.unrecorded_hits === 0);
    this.#passed = new Set(active < 0 ? [] : probed(table, active));
    const otherwise = index < 0 ? "Nothing has been cached yet." : "As it stands at this event.";
    this.#story.textContent = step ? explain(cache, index, table) : otherwise;
    this.#usage.textContent = `${digits(table.entries.size)} of ${counted(table.capacity, "bucket")} in use`;
    this.#drawMap(active);
    this.#list.show(this.#allBuckets(table.capacity), active);
  }

  /** @param {number} active */
  #drawMap(active) {
    const { capacity, entries } = this.#table;
    const span = Math.max(1, capacity / MAX_CELLS);
    const cells = indices(capacity / span).map((cell) => {
      const element = el("i");
      element.addEventListener("click", () => this.#list.moveTo(cell * span));
      return element;
    });
    for (const [bucket, entry] of entries) {
      const state = entry.isStale ? "stale" : entry.home === bucket ? "home" : "displaced";
      cells[Math.floor(bucket / span)]?.classList.add(state);
    }
    cells[Math.floor(active / span)]?.classList.add("active");
    fill(this.#map, cells);
  }

  /** @param {number} bucket */
  #render(bucket) {
    const entry = this.#table.entries.get(bucket);
    const index = el("span", "number", String(bucket));
    if (!entry) return el("div", "bucket", index, el("span", "faint", "empty"));
    const row = el(
      "div",
      `bucket ${entry.isStale ? "stale" : entry.home === bucket ? "home" : "displaced"}`,
      index,
      el("b", "selector", entry.selector),
      el("span", "text faint imp", entry.isStale ? "stale" : entry.imp),
      this.#passed.has(bucket) && el("span", "tag", "probed"),
      entry.home !== bucket && el("span", "tag warm", `home ${entry.home}`),
      entry.hits > 0 && el("span", "faint", counted(entry.hits, this.#hitNoun)),
    );
    row.title = `${entry.selector} -> ${entry.imp}`;
    return row;
  }
}
