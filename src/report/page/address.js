// All that the user has chosen, in every view, and the address that holds it: `#view/event?key=value`.

import { rowCount, run } from "./data.js";

/** @typedef {{row?: number} & Record<string, string | number | boolean | undefined>} Changes */

/** Browsers refuse to change the address as fast as a key repeats: Safari, past 100 times in 30 s. */
const [WRITES_AT_ONCE, WRITE_INTERVAL] = [25, 500];

export const current = { view: "", row: -1 };
let settings = new URLSearchParams();
/** When the writes so far would have ended, had each waited its turn. */
let writesEnd = 0;
let writeTimer = 0;

/** @param {string} key */
export function setting(key) {
  return settings.get(key) ?? "";
}

/**
 * A setting that is a position below `count`, or else -1. The address counts from 1, as the page does.
 * @param {string} key
 * @param {number} count
 */
export function chosen(key, count) {
  const number = Number(setting(key));
  return Number.isInteger(number) && number >= 1 && number <= count ? number - 1 : -1;
}

/** @param {Changes} changes A number is a position; -1, false and "" take a setting away. */
export function remember({ row, ...others }) {
  current.row = row ?? current.row;
  for (const [key, value] of Object.entries(others)) {
    if (value === undefined) continue;
    if (value === -1 || value === false || value === "") settings.delete(key);
    else settings.set(key, typeof value === "string" ? value : value === true ? "yes" : String(value + 1));
  }
}

export function readAddress() {
  const [, view = "", event = "", query] = /^#([^/?]*)\/?([^?]*)\??(.*)/.exec(location.hash) ?? [];
  cancelWrite();
  current.view = view;
  current.row = /^\d+$/.test(event) ? Math.min(Number(event), rowCount) - 1 : (run.ending.death?.rows[0] ?? -1);
  settings = new URLSearchParams(query);
}

export function address() {
  return `#${current.view}${current.row < 0 ? "" : `/${current.row + 1}`}${settings.size > 0 ? `?${settings}` : ""}`;
}

function cancelWrite() {
  clearTimeout(writeTimer);
  writeTimer = 0;
}

/** @param {number[]} places How far each part of the view is scrolled, which only history keeps. */
export function writeAddress(places) {
  cancelWrite();
  if (location.hash === address() && String(history.state) === String(places)) return;
  writesEnd = Math.max(writesEnd, performance.now()) + WRITE_INTERVAL;
  history.replaceState(places, "", address());
}

/**
 * Writes at once, unless there have been many writes of late.
 * @param {() => number[]} places
 */
export function writeAddressSoon(places) {
  const wait = writesEnd - performance.now() - WRITES_AT_ONCE * WRITE_INTERVAL;
  if (wait <= 0) writeAddress(places());
  else writeTimer ||= window.setTimeout(() => writeAddress(places()), WRITE_INTERVAL);
}
