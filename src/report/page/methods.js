// The method lists that a send searches, in order, with what each hides of the later ones.

import { setting } from "./address.js";
import { ancestryOf, classes, strings } from "./data.js";
import { button, counted, digits, el, marked } from "./dom.js";
import { change } from "./navigation.js";

/** @import {MethodList} from "./data.js" */

/**
 * @typedef {{owner: string, member: number, isMeta: boolean, list: MethodList}} Stop
 * @typedef {{selector: string, imp: string, winner: Stop | undefined}} Method
 * @typedef {ReturnType<typeof import("./dom.js").query>} Query
 */

/** Longer lists of the system's start folded. */
const SHORT_LIST = 12;
/** How many lists, or methods of one, are drawn before the user asks for more. */
const BATCH = 300;

/** The numbers of the lists that the user has opened or closed against their default. */
function toggledLists() {
  return new Set(setting("lists").split(".").filter(Boolean).map(Number));
}

/**
 * Opens or closes each list that is drawn, as the address says.
 * @param {HTMLElement} container
 */
export function foldLists(container) {
  const toggled = toggledLists();
  for (const card of container.querySelectorAll("details")) {
    card.open = (card.dataset.starts === "open") !== toggled.has(Number(card.dataset.order));
    // Its methods are drawn on this, which would otherwise come too late to restore a scroll place.
    card.dispatchEvent(new Event("toggle"));
  }
}

/**
 * The root metaclass inherits from the root class.
 * @param {number} index
 * @param {boolean} isMeta
 * @returns {Stop[]}
 */
function searchPath(index, isMeta) {
  const sides = ancestryOf(index).map((member) => ({ member, isMeta }));
  if (isMeta) sides.push({ member: sides[sides.length - 1].member, isMeta: false });
  return sides.flatMap(({ member, isMeta }) =>
    classes[member].sides[Number(isMeta)].lists.map((list) => {
      const suffix = list.category === null ? "" : `(${strings[list.category]})`;
      return { owner: strings[classes[member].name] + suffix, member, isMeta, list };
    }),
  );
}

/**
 * @param {number} index
 * @param {boolean} isMeta
 * @param {Query} wanted
 */
export function drawLists(index, isMeta, wanted) {
  /** @type {Map<number, Stop>} */
  const winners = new Map();
  /** @type {(() => HTMLElement)[]} */
  const cards = [];
  let drawn = 0;
  for (const [order, stop] of searchPath(index, isMeta).entries()) {
    const methods = stop.list.methods.flatMap(([selector, imp]) => {
      const winner = winners.get(selector);
      if (!winner) winners.set(selector, stop);
      return wanted.matches(strings[selector]) ? [{ selector: strings[selector], imp: strings[imp], winner }] : [];
    });
    if (methods.length === 0 && wanted.words.length > 0) continue;
    const isLong = classes[stop.member].origin === "system" && stop.list.image === null && methods.length > SHORT_LIST;
    const isOpen = drawn < BATCH && (!isLong || stop.member === index);
    if (isOpen) drawn += methods.length;
    cards.push(() => drawList(order + 1, stop, methods, wanted.words, isOpen));
  }
  return cards.length > 0 ? inBatches(el("div"), cards, (draw) => draw()) : [el("p", "empty", "No such method.")];
}

/**
 * @param {number} order
 * @param {Stop} stop
 * @param {Method[]} methods
 * @param {string[]} words
 * @param {boolean} isOpen
 */
function drawList(order, stop, methods, words, isOpen) {
  const { list } = stop;
  const origin = list.is_added ? "added at run time" : list.category === null ? "class" : "category";
  const losses = ["shadowed", "overridden"].map((fate) => {
    const count = methods.filter((method) => fateOf(stop, method) === fate).length;
    return count > 0 && `, ${digits(count)} ${fate}`;
  });
  const summary = el(
    "summary",
    "",
    el("span", "order", String(order)),
    el("b", "owner", stop.owner),
    el("span", `tag ${list.is_added ? "warm" : ""}`, origin),
    el("span", "faint", list.image !== null && `in ${strings[list.image]}`),
    el("span", "faint end", counted(methods.length, stop.isMeta ? "class method" : "instance method"), ...losses),
  );
  const card = el("details", "methods", summary);
  Object.assign(card.dataset, { order, starts: isOpen ? "open" : "closed" });
  card.open = isOpen !== toggledLists().has(order);
  card.addEventListener("toggle", () => {
    if (!card.open || card.childElementCount > 1) return;
    card.append(...inBatches(el("ul"), methods, (method) => drawMethod(stop, method, words)));
  });
  summary.addEventListener("click", (event) => {
    event.preventDefault();
    const toggled = toggledLists();
    if (!toggled.delete(order)) toggled.add(order);
    change({ lists: [...toggled].join(".") });
  });
  return card;
}

/**
 * Fills a container with the first items, and gives it with a button for more.
 * @template Item
 * @param {HTMLElement} container
 * @param {Item[]} items
 * @param {(item: Item) => HTMLElement} draw
 */
function inBatches(container, items, draw) {
  const more = button("Show more", drawMore, "link more");
  function drawMore() {
    const start = container.childElementCount;
    container.append(...items.slice(start, start + BATCH).map(draw));
    more.hidden = container.childElementCount === items.length;
  }
  drawMore();
  return [container, more];
}

/**
 * Why a send never reaches a method, if it does not.
 * @param {Stop} stop
 * @param {Method} method
 */
function fateOf(stop, method) {
  const { winner } = method;
  if (!winner || isLoad(stop, method)) return "";
  return winner.member === stop.member && winner.isMeta === stop.isMeta ? "shadowed" : "overridden";
}

/**
 * The runtime calls every +load itself, whatever comes before it.
 * @param {Stop} stop
 * @param {Method} method
 */
function isLoad(stop, method) {
  return stop.isMeta && method.selector === "load" && stop.list.image !== null;
}

/**
 * @param {Stop} stop
 * @param {Method} method
 * @param {string[]} words
 */
function drawMethod(stop, method, words) {
  const { selector, imp, winner } = method;
  const sign = stop.isMeta ? "+" : "-";
  const fate = fateOf(stop, method);
  return el(
    "li",
    fate,
    el("span", "selector", sign, ...marked(selector, words)),
    imp !== `${sign}[${stop.owner} ${selector}]` && el("span", "replaced", `runs ${imp}`),
    fate && el("span", "fate", `${fate} by ${winner?.owner}`),
    isLoad(stop, method) && el("span", "faint", "called directly, never shadowed"),
  );
}
