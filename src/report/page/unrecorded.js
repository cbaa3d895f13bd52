// Words for a page that lacks some events, which must not pass off what it lacks as what did not happen.

import { run } from "./data.js";
import { counted, digits } from "./dom.js";

/**
 * How many events have no row.
 * @param {Record<string, number>[]} stages
 * @param {(kind: string) => boolean} isWanted
 */
export function countUnrecorded(
  stages = [run.unrecorded.before_main, run.unrecorded.from_main],
  isWanted = () => true,
) {
  return stages.flatMap(Object.entries).reduce((sum, [kind, count]) => sum + (isWanted(kind) ? count : 0), 0);
}

/** Every event of the run has a row. */
export const isWhole = countUnrecorded() === 0;

/**
 * The noun for what the page has, where the run may have had more.
 * @param {string} noun
 */
export function recorded(noun, isAll = isWhole) {
  return isAll ? noun : `recorded ${noun}`;
}

/**
 * As in "3 hits", "3 hits (2 more not recorded)" and "2 hits (not recorded)".
 * @param {number} count
 * @param {number} unrecorded
 * @param {string} noun
 */
export function tally(count, unrecorded, noun, suffix = "") {
  if (unrecorded === 0) return counted(count, noun) + suffix;
  if (count === 0) return `${counted(unrecorded, noun)}${suffix} (not recorded)`;
  return `${counted(count, noun)}${suffix} (${digits(unrecorded)} more not recorded)`;
}
