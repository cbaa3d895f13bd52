// What a test does on the page, and how it reads it.

import assert from "node:assert/strict";
import { after } from "node:test";
import { close, open } from "./browser.js";

/** @import {Page} from "playwright-core" */

after(close);

/**
 * @param {string} file
 * @param {string} address
 * @param {(page: Page) => Promise<void>} use
 * @param {{width: number, height: number}} [viewport]
 */
export async function visit(file, address, use, viewport) {
  const { page, problems } = await open(file, address, viewport);
  assert.deepEqual(problems, []);
  await use(page);
  assert.deepEqual(problems, []);
  await page.close();
}

/**
 * The words of each visible match, with single spaces.
 * @param {Page} page
 * @param {string} selector
 */
export async function texts(page, selector) {
  // In one step, as a list may redraw its rows between two.
  const all = await page.evaluate((selector) => {
    const found = /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
    // biome-ignore lint/performance/useDomNodeTextContent: the text as laid out has spaces between cells
    return [...found].filter((element) => element.checkVisibility()).map((element) => element.innerText);
  }, selector);
  return all.map((text) => text.replace(/\s+/g, " ").trim());
}

/** @type {(page: Page, selector: string) => Promise<string>} */
export const text = async (page, selector) => (await texts(page, selector)).join("\n");
/** @type {(page: Page, label: string) => Promise<void>} */
export const click = (page, label) => page.getByRole("button", { name: label, exact: true }).click();
/** @type {(page: Page, words: string) => Promise<void>} */
export const search = (page, words) => page.getByRole("searchbox").first().fill(words);
/** @type {(page: Page, name: string) => Promise<void>} */
export const chooseClass = (page, name) => page.getByRole("tree").getByText(name, { exact: true }).click();
export const CHOSEN = ".row[aria-selected=true]";

/** @type {(page: Page, name: string) => Promise<void>} */
export const tab = (page, name) => page.getByRole("tab", { name }).click();
/** @type {(page: Page) => Promise<string>} */
export const currentTab = (page) => text(page, "[role=tab][aria-selected=true]");

/**
 * Whether the first match is where a click would reach it, with no scrolling.
 * @param {Page} page
 * @param {string} selector
 */
export function isInSight(page, selector) {
  return page.evaluate((selector) => {
    const element = [...document.querySelectorAll(selector)].find((element) => element.checkVisibility());
    const { left = 0, top = 0 } = element?.getBoundingClientRect() ?? {};
    return [4, 16].every((down) => element?.contains(document.elementFromPoint(left + 20, top + down)));
  }, selector);
}
