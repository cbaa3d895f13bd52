// The tabs. Each view draws what the address holds, and whatever the user does changes that.

import { address, current, readAddress, remember, writeAddress, writeAddressSoon } from "./address.js";
import { button, byId, el } from "./dom.js";

/** @import {Changes} from "./address.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement[]} parts
 * @property {() => void} draw Called on every change while it is in sight, so what is costly is memoized.
 * @property {() => void} [arrive] Called after that for a link, to bring its target into sight.
 * @property {HTMLElement} focus
 */

/** @type {Map<string, {tab: HTMLElement, panel: HTMLElement, build: () => View, view?: View}>} */
const tabs = new Map();
const SCROLL_PAUSE = 100;
/** The latest click led somewhere else. */
let hasClickLeft = false;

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

function scrollers() {
  return [...byId(`view-${current.view}`).querySelectorAll(".list, .scroll, .facts")];
}

function scrollPlaces() {
  return scrollers().map((element) => element.scrollTop);
}

function showView() {
  for (const [name, entry] of tabs) {
    entry.panel.hidden = name !== current.view;
    entry.tab.ariaSelected = String(name === current.view);
    if (entry.panel.hidden || entry.view) continue;
    entry.view = entry.build();
    entry.panel.append(...entry.view.parts);
  }
  const view = tabs.get(current.view)?.view;
  view?.draw();
  view?.focus.focus({ preventScroll: true });
  return view;
}

/**
 * A change within the view, which makes no entry in the browser's history.
 * @param {Changes} changes
 */
export function change(changes) {
  remember(changes);
  tabs.get(current.view)?.view?.draw();
  writeAddressSoon(scrollPlaces);
}

/**
 * A move that Back undoes.
 * @param {string} name
 * @param {Changes} [target] What a link leads to. A tab has none.
 */
export function go(name, target) {
  writeAddress(scrollPlaces());
  current.view = name;
  remember(target ?? {});
  const view = showView();
  if (target) view?.arrive?.();
  hasClickLeft = true;
  if (location.hash !== address()) history.pushState(scrollPlaces(), "", address());
}

/** @param {number} row */
export function goToEvent(row) {
  go("calls", { row });
}

/** @param {number} index */
export function goToClass(index) {
  go("classes", { class: index, classes: "", lists: "" });
}

/** @param {number} index */
export function goToCache(index) {
  go("caches", { cache: index, caches: "", step: -1 });
}

/**
 * The rest of a double click on a link would land on whatever the link brought up.
 * @param {MouseEvent} event
 */
function dropStrayClick(event) {
  hasClickLeft &&= event.detail > 1;
  if (!hasClickLeft) return;
  event.stopPropagation();
  event.preventDefault();
}

/** @param {string} home The view for an address that names none. */
export function startNavigation(home) {
  const names = [...tabs.keys()];
  const followAddress = () => {
    readAddress();
    if (!tabs.has(current.view)) current.view = home;
    showView();
    for (const [index, element] of scrollers().entries()) {
      element.scrollTop = history.state?.[index] ?? element.scrollTop;
      // A list draws its rows on this, which would otherwise come a frame later.
      element.dispatchEvent(new Event("scroll"));
    }
  };
  let scrollTimer = 0;
  const noteScroll = () => {
    clearTimeout(scrollTimer);
    scrollTimer = window.setTimeout(() => writeAddressSoon(scrollPlaces), SCROLL_PAUSE);
  };
  addEventListener("popstate", followAddress);
  addEventListener("scroll", noteScroll, true);
  addEventListener("mousedown", dropStrayClick, true);
  addEventListener("click", dropStrayClick, true);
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
  writeAddress(scrollPlaces());
}
