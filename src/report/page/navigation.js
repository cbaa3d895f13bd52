// The tabs, and the current event, which all views share. The address holds both.

import { button, byId, el } from "./dom.js";

/**
 * @typedef {object} View
 * @property {HTMLElement[]} parts
 * @property {(target?: number) => void} enter Called whenever it comes into sight.
 * @property {HTMLElement} focus
 */

/** @type {Map<string, {tab: HTMLElement, panel: HTMLElement, build: () => View, view?: View}>} */
const tabs = new Map();
export const current = { view: "", row: -1 };
let addressTimer = 0;

/**
 * @param {string} name
 * @param {string} label
 * @param {() => View} build Called when the view is first shown.
 */
export function addView(name, label, build) {
  const tab = Object.assign(
    button(label, () => go(name)),
    { role: "tab", id: `tab-${name}` },
  );
  const panel = Object.assign(el("section"), { role: "tabpanel", id: `view-${name}`, ariaLabel: label });
  tab.setAttribute("aria-controls", panel.id);
  byId("tabs").append(tab);
  byId("views").append(panel);
  tabs.set(name, { tab, panel, build });
}

/**
 * @param {string} name
 * @param {number} [target] The class or cache to show there.
 */
export function go(name, target) {
  const entry = tabs.get(name);
  if (!entry) return;
  for (const [other, { tab, panel }] of tabs) {
    panel.hidden = other !== name;
    tab.ariaSelected = String(other === name);
  }
  if (!entry.view) {
    entry.view = entry.build();
    entry.panel.append(...entry.view.parts);
  }
  current.view = name;
  entry.view.enter(target);
  entry.view.focus.focus();
  setRow(current.row);
}

/** @param {number} row */
export function setRow(row) {
  current.row = row;
  // Browsers refuse to change the address as fast as a key repeats.
  clearTimeout(addressTimer);
  const address = `#${current.view}${row < 0 ? "" : `/${row + 1}`}`;
  addressTimer = window.setTimeout(() => history.replaceState(null, "", address), 200);
}

/** @param {number} row */
export function goToEvent(row) {
  setRow(row);
  go("calls");
}

/** @param {number} eventCount */
export function startNavigation(eventCount) {
  const names = [...tabs.keys()];
  const followAddress = () => {
    const [name, event] = location.hash.slice(1).split("/");
    current.row = /^\d+$/.test(event) ? Math.min(Number(event), eventCount) - 1 : -1;
    go(tabs.has(name) ? name : names[0]);
  };
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    const isTyping = event.target instanceof Element && event.target.matches("input[type=search], select");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    const name = names[Number(event.key) - 1];
    if (name) go(name);
    else if (event.key === "/") tabs.get(current.view)?.panel.querySelector("input")?.select();
    else return;
    event.preventDefault();
  });
  followAddress();
}
