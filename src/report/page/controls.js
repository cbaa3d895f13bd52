// Controls that each stand for one setting of the address. `read` shows the setting, and gives it.

import { setting } from "./address.js";
import { el } from "./dom.js";
import { change } from "./navigation.js";

/** @import {Changes} from "./address.js" */

/**
 * @param {string} key
 * @param {string} label
 * @param {Changes} resets What else a change to it changes.
 */
export function searchBox(key, label, resets = {}) {
  const element = Object.assign(el("input"), { type: "search", placeholder: label, ariaLabel: label });
  element.spellcheck = false;
  element.addEventListener("input", () => change({ ...resets, [key]: element.value }));
  const read = () => {
    if (element.value !== setting(key)) element.value = setting(key);
    return element.value;
  };
  return { element, read };
}

/**
 * @param {string} key
 * @param {string} text
 */
export function checkbox(key, text) {
  const input = Object.assign(el("input"), { type: "checkbox" });
  input.addEventListener("change", () => change({ [key]: input.checked }));
  const read = () => {
    input.checked = setting(key) !== "";
    return input.checked;
  };
  return { element: el("label", "", input, text), read };
}

/**
 * @param {string} key
 * @param {string} label
 * @param {string[]} choices
 * @param {Changes} resets What else a change to it changes.
 */
export function menu(key, label, choices, resets) {
  const element = el("select", "", new Option(label, ""), ...choices.map((choice) => new Option(choice)));
  Object.assign(element, { ariaLabel: label, hidden: choices.length < 2 });
  element.addEventListener("change", () => change({ ...resets, [key]: element.value }));
  const read = () => {
    element.value = choices.includes(setting(key)) ? setting(key) : "";
    return element.value;
  };
  return { element, read };
}
