// A list of any length, of which only the rows in view are in the document.

import { digits, el, fill } from "./dom.js";

/** As `--row` in frame.css. */
const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
/** How many rows stay in view on either side of the selection. */
const CONTEXT_ROWS = 2;
let listCount = 0;

/**
 * @typedef {object} ListOptions
 * @property {string} label
 * @property {string} empty What to say when there are no items.
 * @property {(item: number) => HTMLElement} render
 * @property {boolean} [isTree]
 * @property {(item: number) => void} [selected] Called when the user moves to an item.
 * @property {(item: number) => void} [toggled] Called instead on a click on the twisty of an item that has one.
 * @property {(item: number) => void} [followed] Called on Enter or a double click.
 */

export class List {
  /** @type {number[]} */
  items = [];
  /** Where in `items` the selection is, or -1. */
  position = -1;
  #id = `list${listCount++}`;
  /** The range of positions that is in the document. */
  #painted = "";
  /** What the first click of a double click was on, or -1. */
  #clicked = -1;
  /** While a click is handled, nothing may move from under the pointer. */
  #isPointing = false;
  #window = el("div", "window");
  #extent = el("div", "extent", this.#window);
  element = el("div", "list", this.#extent);

  /** @param {ListOptions} options */
  constructor(options) {
    this.options = options;
    Object.assign(this.element, { tabIndex: 0, role: options.isTree ? "tree" : "listbox", ariaLabel: options.label });
    this.element.addEventListener("scroll", () => this.#paint());
    this.element.addEventListener("keydown", (event) => this.#press(event));
    this.element.addEventListener("click", (event) => this.#click(event));
    // A double click would also select a word, and take the focus from the view that it leads to.
    this.element.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
    new ResizeObserver(() => this.#paint()).observe(this.element);
  }

  /** The selected item, or -1. */
  get item() {
    return this.items[this.position] ?? -1;
  }

  /**
   * Tells nobody, and scrolls only if the items or the selection are new.
   * @param {number[]} items
   * @param {number} item The one to select, if it is among them.
   */
  show(items, item) {
    const [areItemsNew, previous] = [items !== this.items, this.item];
    this.items = items;
    if (areItemsNew) {
      const largest = items.reduce((a, b) => Math.max(a, b), 0);
      this.element.style.setProperty("--digits", String(digits(largest + 1).length));
      this.#extent.style.height = `${Math.max(items.length, 1) * ROW_HEIGHT}px`;
    }
    if (areItemsNew || item !== previous) this.position = items.indexOf(item);
    if (areItemsNew || (this.item !== previous && this.item >= 0)) this.reveal();
    else this.#repaint();
  }

  /**
   * Moves as the user would.
   * @param {number} position
   */
  moveTo(position) {
    if (this.items.length === 0) return;
    this.position = Math.max(0, Math.min(this.items.length - 1, position));
    this.reveal();
    this.options.selected?.(this.item);
  }

  #repaint() {
    this.#painted = "";
    this.#paint();
  }

  #paint() {
    const { scrollTop, clientHeight } = this.element;
    const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const end = Math.ceil((scrollTop + clientHeight) / ROW_HEIGHT) + SPARE_ROWS;
    if (this.#painted === `${first}-${end}`) return;
    this.#painted = `${first}-${end}`;
    const rendered = this.items.slice(first, end).map((item, offset) => {
      const row = this.options.render(item);
      row.classList.add("row");
      row.dataset.position = String(first + offset);
      return Object.assign(row, {
        id: `${this.#id}-${first + offset}`,
        role: this.options.isTree ? "treeitem" : "option",
        ariaSelected: String(first + offset === this.position),
      });
    });
    this.#window.style.top = `${first * ROW_HEIGHT}px`;
    fill(this.#window, this.items.length > 0 ? rendered : [el("p", "empty", this.options.empty)]);
    this.element.setAttribute("aria-activedescendant", this.position < 0 ? "" : `${this.#id}-${this.position}`);
  }

  /** Brings the selection into view, or else the top. */
  reveal() {
    const { scrollTop, clientHeight } = this.element;
    const top = Math.max(this.position, 0) * ROW_HEIGHT;
    const margin = Math.min(CONTEXT_ROWS * ROW_HEIGHT, clientHeight / 4);
    const nearest = Math.max(top + ROW_HEIGHT + margin - clientHeight, Math.min(top - margin, scrollTop));
    const isFar = Math.abs(nearest - scrollTop) > 2 * margin;
    if (!this.#isPointing) this.element.scrollTop = isFar ? top + (ROW_HEIGHT - clientHeight) / 2 : nearest;
    this.#repaint();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const page = Math.max(1, Math.floor(this.element.clientHeight / ROW_HEIGHT) - 1);
    const distances = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity };
    const distance = new Map(Object.entries(distances)).get(event.key);
    if (distance) this.moveTo(this.position + distance);
    else if (event.key === "Enter" && this.item >= 0) this.options.followed?.(this.item);
    else return;
    event.preventDefault();
  }

  /** @param {MouseEvent} event */
  #click(event) {
    const first = this.#clicked;
    this.#clicked = -1;
    if (event.detail === 2 && first >= 0) return this.options.followed?.(first);
    if (!(event.target instanceof Element) || event.target.closest("button")) return;
    const row = event.target.closest(".row");
    if (!(row instanceof HTMLElement)) return;
    const position = Number(row.dataset.position);
    this.#isPointing = true;
    if (event.target.matches(".twisty:not(:empty)")) {
      this.options.toggled?.(this.items[position]);
    } else {
      this.#clicked = this.items[position];
      this.moveTo(position);
    }
    this.#isPointing = false;
  }
}
