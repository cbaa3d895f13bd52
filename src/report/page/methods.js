// The method lists that a send searches, in order, with what each hides of the later ones.

import { ancestryOf, classes, strings } from "./data.js";
import { button, counted, digits, el, marked } from "./dom.js";

/** @import {MethodList} from "./data.js" */

/**
 * @typedef {{owner: string, member: number, isMeta: boolean, list: MethodList}} Stop
 * @typedef {{selector: string, imp: string, winner: Stop | undefined}} Method
 * @typedef {ReturnType<typeof import("./dom.js").query>} Query
 */

/** Longer lists of the system's start folded. */
const SHORT_LIST = 12;
/** How many methods are drawn before the user asks for more. */
const METHOD_BATCH = 300;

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
    const isOpen = drawn < METHOD_BATCH && (!isLong || stop.member === index);
    if (isOpen) drawn += methods.length;
    cards.push(drawList(order + 1, stop, methods, wanted.words, isOpen));
  }
  return cards.length > 0 ? cards : [el("p", "empty", "No such method.")];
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
  const beaten = methods.filter((method) => method.winner && !isLoad(stop, method)).length;
  const summary = el(
    "summary",
    "",
    el("span", "order", String(order)),
    el("b", "owner", stop.owner),
    el("span", `tag ${list.is_added ? "warm" : ""}`, origin),
    el("span", "faint", list.image !== null && `in ${strings[list.image]}`),
    el(
      "span",
      "faint end",
      counted(methods.length, stop.isMeta ? "class method" : "instance method"),
      beaten > 0 && `, ${digits(beaten)} hidden`,
    ),
  );
  const [body, more] = [el("ul"), button("Show more", drawMore, "link more")];
  function drawMore() {
    const start = body.childElementCount;
    body.append(...methods.slice(start, start + METHOD_BATCH).map((method) => drawMethod(stop, method, words)));
    more.hidden = body.childElementCount === methods.length;
  }
  const card = Object.assign(el("details", "methods", summary, body, more), { open: isOpen });
  if (isOpen) drawMore();
  else card.addEventListener("toggle", drawMore, { once: true });
  return card;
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
  const { selector, imp } = method;
  const winner = isLoad(stop, method) ? undefined : method.winner;
  const sign = stop.isMeta ? "+" : "-";
  const fate = winner?.member === stop.member && winner.isMeta === stop.isMeta ? "shadowed" : "overridden";
  return el(
    "li",
    winner ? fate : "",
    el("span", "selector", sign, ...marked(selector, words)),
    imp !== `${sign}[${stop.owner} ${selector}]` && el("span", "replaced", `runs ${imp}`),
    winner && el("span", "fate end", `${fate} by ${winner.owner}`),
    isLoad(stop, method) && el("span", "faint end", "called directly, never shadowed"),
  );
}
