// The run, as `Report` in src/report/mod.rs writes it, and what follows from it.

import { byId } from "./dom.js";

/**
 * @typedef {number} Name A position in `strings`.
 *
 * @typedef {{row: number, hidden?: boolean} & (
 *   | {op: "fill", selector: Name, imp: Name, bucket: number, home: number, capacity: number}
 *   | {op: "hit", bucket: number}
 *   | {op: "grow", capacity: number}
 *   | {op: "flush", cause: Name}
 *   | {op: "stale", cause: Name, buckets: number[]}
 *   | {op: "dispose"}
 * )} Step
 * @typedef {{name: Name, meta: boolean, host: boolean, steps: Step[], unrecorded_hits: number}} MethodCache
 *
 * @typedef {{category: Name | null, is_added: boolean, image: Name | null, methods: [Name, Name][]}} MethodList
 * @typedef {{cache: number | null, lists: MethodList[], is_partial: boolean}} Side
 * @typedef {{function: string, row: number | null, within: number | null}} Making
 * @typedef {object} Class
 * @property {Name} name
 * @property {number | null} superclass
 * @property {"image" | "system" | "missing" | "runtime" | "gone"} origin
 * @property {Name | null} image
 * @property {"unrealized" | "realized" | "initialized" | "unknown"} state
 * @property {[Side, Side]} sides
 * @property {{rows: number[], unrecorded: number, is_changed: boolean, making: Making | null}} history
 *
 * @typedef {object} Run
 * @property {string} program
 * @property {string} runtime
 * @property {string} seed
 * @property {string[]} choices
 * @property {boolean} has_internal
 * @property {boolean} is_output_cut
 * @property {{before_main: Record<string, number>, from_main: Record<string, number>, is_cut: boolean}} unrecorded
 * @property {{status: number, death: {kind: string, report: string, rows: number[]} | null}} ending
 * @property {string[]} warnings
 * @property {string[]} omissions
 * @property {string[]} strings
 * @property {Name[][]} shapes
 * @property {{shape: number[], parent: number[], thread: number[]}} rows
 * @property {Class[]} classes
 * @property {MethodCache[]} caches
 * @property {{row: number | null, is_error: boolean, text: string}[]} output
 */

/** @type {Run} */
export const run = JSON.parse(byId("data").textContent);
export const { strings, shapes, rows, classes, caches } = run;
export const rowCount = rows.shape.length;
/** The last rows, which mark where the guest died and are not counted as events. */
export const deathRows = run.ending.death?.rows ?? [];
export const eventCount = rowCount - deathRows.length;
export const threads = [...new Set(rows.thread)].sort((a, b) => a - b);

/** How many events each lies within. */
export const levels = new Uint32Array(rowCount);
/** The last event within each, or itself. */
export const lastWithin = new Uint32Array(rowCount);
/** How many events lie within each. */
export const countWithin = new Uint32Array(rowCount);
for (let row = 0; row < rowCount; row++) {
  levels[row] = rows.parent[row] < 0 ? 0 : levels[rows.parent[row]] + 1;
}
for (let row = rowCount - 1; row >= 0; row--) {
  const parent = rows.parent[row];
  lastWithin[row] ||= row;
  if (parent < 0) continue;
  lastWithin[parent] ||= lastWithin[row];
  countWithin[parent] += countWithin[row] + 1;
}

/** The events with each call followed by all that lies within it, whatever other threads did meanwhile. */
export const treeOrder = new Uint32Array(rowCount);
{
  // Where the next event within each call goes, after that for the top level.
  const next = new Uint32Array(rowCount + 1);
  for (let row = 0; row < rowCount; row++) {
    const position = next[rows.parent[row] + 1];
    treeOrder[position] = row;
    next[rows.parent[row] + 1] += countWithin[row] + 1;
    next[row + 1] = position + 1;
  }
}

/**
 * The calls around an event, innermost first.
 * @param {number} row
 */
export function callersOf(row, most = Infinity) {
  const callers = [];
  for (let call = rows.parent[row]; call >= 0 && callers.length < most; call = rows.parent[call]) callers.push(call);
  return callers;
}

/** The text of each event that is a line of output. */
export const printed = new Map(run.output.map((line) => [line.row, line.text]));

/** @param {number} row */
export function kindOf(row) {
  return strings[shapes[rows.shape[row]][0]];
}

/** @param {number} row */
export function textOf(row) {
  return printed.get(row) ?? strings[shapes[rows.shape[row]][1]];
}

/** @param {number} row */
export function fieldsOf(row) {
  const shape = shapes[rows.shape[row]];
  /** @type {Map<string, string>} */
  const fields = new Map();
  for (let index = 2; index < shape.length; index += 2) fields.set(strings[shape[index]], strings[shape[index + 1]]);
  return fields;
}

/** @param {MethodCache} cache */
export function cacheName(cache) {
  return strings[cache.name] + (cache.meta ? " (meta)" : "");
}

/**
 * The class, then each superclass. The guest may have made a cycle of them.
 * @param {number} index
 */
export function ancestryOf(index) {
  const ancestry = new Set([index]);
  for (const member of ancestry) ancestry.add(classes[member].superclass ?? member);
  return [...ancestry];
}
