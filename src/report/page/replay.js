// What a cache holds after any of its steps.

import { strings } from "./data.js";
import { counted } from "./dom.js";

/** @import {MethodCache, Step} from "./data.js" */

/**
 * @typedef {{selector: string, imp: string, home: number, hits: number, isStale: boolean}} Entry
 * @typedef {{capacity: number, entries: Map<number, Entry>}} Table
 */

/** @param {Step} step */
export function evicts(step) {
  return step.op !== "fill" && step.op !== "hit";
}

/** @param {Step} step */
function empties(step) {
  return step.op === "grow" || step.op === "flush" || step.op === "dispose";
}

/** @param {Step} step */
export function collides(step) {
  return step.op === "fill" && step.bucket !== step.home;
}

/**
 * @param {Table} table
 * @param {Step} step
 */
export function apply(table, step) {
  if (empties(step)) table.entries.clear();
  if ("capacity" in step) table.capacity = step.capacity;
  if (step.op === "dispose") table.capacity = 0;
  if (step.op === "fill") {
    const [selector, imp] = [strings[step.selector], strings[step.imp]];
    table.entries.set(step.bucket, { selector, imp, home: step.home, hits: 0, isStale: false });
  }
  const hit = step.op === "hit" && table.entries.get(step.bucket);
  if (hit) hit.hits++;
  if (step.op !== "stale") return;
  for (const bucket of step.buckets) {
    const entry = table.entries.get(bucket);
    if (entry) entry.isStale = true;
  }
}

/**
 * @param {MethodCache} cache
 * @param {number} last The last step to take; -1 for none.
 */
export function tableAfter({ steps }, last) {
  // A flush keeps the capacity, which only an earlier step tells.
  let first = Math.max(last, 0);
  while (first > 0 && !empties(steps[first])) first--;
  while (first > 0 && !("capacity" in steps[first])) first--;
  /** @type {Table} */
  const table = { capacity: 0, entries: new Map() };
  for (let index = first; index <= last; index++) apply(table, steps[index]);
  return table;
}

/**
 * The last step that had been taken at an event, or -1.
 * @param {MethodCache} cache
 * @param {number} row
 */
export function stepAt(cache, row) {
  return cache.steps.findLastIndex((step) => step.row <= row);
}

/**
 * The buckets that a search passes over. It runs down from its home, and wraps round.
 * @param {Table} table
 * @param {number} bucket Where it ends.
 */
export function probed({ capacity, entries }, bucket) {
  const home = entries.get(bucket)?.home ?? bucket;
  const length = (home - bucket + capacity) % capacity;
  return Array.from({ length }, (_, index) => (home - index + capacity) % capacity);
}

/**
 * A step in words.
 * @param {MethodCache} cache
 * @param {number} index
 * @param {Table} table As it is after the step.
 */
export function explain(cache, index, table) {
  const step = cache.steps[index];
  const before = () => tableAfter(cache, index - 1);
  switch (step.op) {
    case "fill":
    case "hit": {
      const { selector, home } = /** @type {Entry} */ (table.entries.get(step.bucket) ?? { selector: "?", home: 0 });
      const probes = counted(probed(table, step.bucket).length + 1, "probe");
      if (step.op === "hit") return `Hit: “${selector}” is found in bucket ${step.bucket}, with ${probes}.`;
      if (!collides(step)) return `“${selector}” hashes to bucket ${home}, and takes it.`;
      const holder = table.entries.get(home)?.selector;
      return `Collision: “${selector}” hashes to bucket ${home}, which “${holder}” holds. It takes bucket ${step.bucket}, after ${probes}.`;
    }
    case "grow": {
      const { entries, capacity } = before();
      return `No room: ${entries.size} of ${capacity} buckets were in use. An empty table of ${step.capacity} takes over, and nothing is copied.`;
    }
    case "flush":
      return `Flushed by ${strings[step.cause]}, which drops ${counted(before().entries.size, "method")}.`;
    case "stale":
      return `Flushed by ${strings[step.cause]}, which leaves ${counted(step.buckets.length, "stale bucket")}. A stale bucket keeps its selector, and leads to a miss.`;
    case "dispose":
      return "The class is disposed of, and its table is freed.";
  }
}
