// Builds elements. A string only ever becomes a text node, never markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function el(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  return fill(element, children);
}

/**
 * Replaces what an element holds.
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child[]} children
 */
export function fill(parent, children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return fill(element, children);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} label
 * @param {() => void} action
 */
export function button(label, action, classes = "") {
  const element = el("button", classes, label);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * A function that works again only when its arguments are not the last call's.
 * @template {unknown[]} Arguments
 * @template Result
 * @param {(...values: Arguments) => Result} work
 * @returns {(...values: Arguments) => Result}
 */
export function memoized(work) {
  /** @type {{values: Arguments, result: Result} | undefined} */
  let last;
  return (...values) => {
    if (!last || last.values.some((value, index) => value !== values[index]))
      last = { values, result: work(...values) };
    return last.result;
  };
}

/**
 * A test for text that has every word of a search, in any case.
 * @param {string} search
 */
export function query(search) {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  /** @param {string} text */
  const matches = (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
  return { words, matches };
}

/**
 * The text, with these words marked.
 * @param {string} text
 * @param {string[]} words
 * @returns {Child[]}
 */
export function marked(text, words) {
  if (words.length === 0) return [text];
  const pattern = words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  return text.split(new RegExp(`(${pattern})`, "i")).map((part, index) => (index % 2 ? el("mark", "", part) : part));
}

/** @param {number} value */
export function digits(value) {
  return value.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  const ending = /(s|sh|tch)$/.test(noun) ? "es" : "s";
  return `${digits(count)} ${noun}${count === 1 ? "" : ending}`;
}

/**
 * The numbers below `count` that pass a test.
 * @param {number} count
 * @param {(index: number) => unknown} passes
 */
export function indices(count, passes = () => true) {
  const found = [];
  for (let index = 0; index < count; index++) if (passes(index)) found.push(index);
  return found;
}
