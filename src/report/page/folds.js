// Which calls are folded. As a setting it is "all" if calls start folded, and then each exception: `all.12.30`.

import { setting } from "./address.js";
import { callersOf } from "./data.js";

/** The way to an event deep in a recursion would not fit in an address, so all is unfolded instead. */
const MAX_UNFOLDINGS = 1000;

export class Folds {
  #isAll;
  #exceptions;

  constructor(text = setting("folds")) {
    const parts = text.split(".");
    this.#isAll = parts[0] === "all";
    this.#exceptions = new Set(parts.filter((part) => /^\d+$/.test(part)).map((part) => Number(part) - 1));
  }

  /** @param {number} row */
  has(row) {
    return this.#isAll !== this.#exceptions.has(row);
  }

  /** @param {number} row */
  toggle(row) {
    if (!this.#exceptions.delete(row)) this.#exceptions.add(row);
    return this;
  }

  /** @param {number} row */
  unfoldAround(row) {
    const folded = callersOf(row).filter((call) => this.has(call));
    if (folded.length > MAX_UNFOLDINGS) return new Folds("");
    for (const call of folded) this.toggle(call);
    return this;
  }

  toString() {
    return [...(this.#isAll ? ["all"] : []), ...[...this.#exceptions].map((row) => row + 1)].join(".");
  }
}
