// Where Calls puts the events of threads, and a death.

import assert from "node:assert/strict";
import { test } from "node:test";
import { write } from "./browser.js";
import { CHOSEN, click, currentTab, isInSight, search, tab, text, texts, visit } from "./steps.js";

/** @import {Page} from "playwright-core" */

const WINDOWS = [
  { width: 1280, height: 600 },
  { width: 900, height: 360 },
  { width: 400, height: 640 },
];
const VISIT = "-[Patient#1 visit:]";

/** @type {[way: string, options: string[], cause: RegExp, within: string][]} */
const DEATHS = [
  ["abort", [], /^abort: /, VISIT],
  ["leaf", [], /^bad access: write to 0x8/, "-[Patient#1 stumble]"],
  ["returned", [], /^bad access: write to 0x8/, VISIT],
  ["selector", [], /^abort: .*unrecognized selector/, "-[Patient#1 vanish]"],
  ["exception", [], /^abort: .*too hot/, VISIT],
  ["overflow", [], /^stack overflow/, "-[Patient#1 recur]"],
  ["loop", ["--budget", "200000"], /^budget exhausted/, VISIT],
  ["freed", ["--sanitize"], /free/, VISIT],
  ["signal", [], /^signal: .*raised a signal/, VISIT],
  ["thread", [], /^bad access/, "-[Patient#2 stumble]"],
  ["deadlock", [], /^deadlock: /, VISIT],
  ["leaf", ["--only", "-[* visit:]"], /^bad access/, VISIT],
  ["leaf", ["--max-events", "10"], /^bad access/, ""],
];

for (const [index, [way, options, cause, within]] of DEATHS.entries()) {
  test(`a death by ${[way, ...options].join(" ")} is in sight, and marked within its call`, () => {
    const use = async (/** @type {Page} */ page) => {
      assert.equal(await currentTab(page), "Calls");
      assert.match(await text(page, ".cause"), cause);
      assert.match(await text(page, `[role=tree] ${CHOSEN}.death .text`), cause);
      assert.ok((await isInSight(page, ".cause")) && (await isInSight(page, CHOSEN)));
      assert.equal((await texts(page, "aside dd button"))[0] ?? "", within);
      await tab(page, "Output");
      assert.ok(await isInSight(page, ".cause"));
      await tab(page, "Calls");
      await click(page, "Fold all");
      if (within) assert.match(await text(page, `[role=tree] ${CHOSEN}`), /visit:.*never returned/);
      await click(page, "Show where");
      assert.ok(await isInSight(page, `${CHOSEN}.death`));
    };
    return visit(write("deaths", ...options, "--", way).file, "", use, WINDOWS[index % WINDOWS.length]);
  });
}

test("a death before main is marked within its +load", () =>
  visit(write("deaths", "--env", "EARLY=1").file, "", async (page) => {
    assert.equal((await texts(page, "aside dd button"))[0], "+[Patient load]");
    await tab(page, "Start-up");
    assert.match(await text(page, ".totals"), /^The run ended before main: .* 1 \+load method/);
  }));

test("a deadlock is marked in each thread", () =>
  visit(write("deaths", "--", "deadlock").file, "", async (page) => {
    await page.getByLabel("All kinds").selectOption("end");
    const rows = await text(page, "[role=tree] .row");
    assert.match(rows, /#1 visit:.*\n.*end deadlock.*thread 0\n.*#2 visit:.*\n.*#2 wait.*\n.*end deadlock.*thread 1$/);
  }));

/**
 * Each row's number, level and thread.
 * @param {Page} page
 */
function outline(page) {
  return page.getByRole("treeitem").evaluateAll((rows) =>
    rows.map((row) => ({
      number: Number(row.querySelector(".number")?.textContent),
      level: Number(row.ariaLevel),
      thread: /thread (\d+)$/.exec(row.textContent ?? "")?.[1] ?? "0",
    })),
  );
}

test("threads that take turns each nest under their own calls", () => {
  const use = async (/** @type {Page} */ page) => {
    const assertNested = async () => {
      const rows = await outline(page);
      for (const [index, row] of rows.entries()) {
        const caller = rows.slice(0, index).findLast((other) => other.level < row.level);
        if (row.level > 1) assert.deepEqual([caller?.thread, caller?.level], [row.thread, row.level - 1]);
      }
      return rows.map((row) => row.number);
    };
    const numbers = await assertNested();
    const inTime = numbers.toSorted((a, b) => a - b);
    assert.notDeepEqual(numbers, inTime);
    await page.getByLabel("In time order").check();
    assert.deepEqual(await assertNested(), inTime);
    await page.getByLabel("In time order").uncheck();

    await search(page, "send stride");
    await assertNested();
    await page
      .getByRole("treeitem")
      .filter({ hasText: /run\].*thread 0/ })
      .locator(".twisty")
      .click();
    const left = (await outline(page)).map(({ level, thread }) => `${thread}:${level}`);
    assert.deepEqual(left.sort(), ["0:1", "1:1", "1:2", "1:2", "1:2"]);
    await page.getByLabel("All threads").selectOption("thread 1");
    assert.equal(await text(page, ".count"), "3 matches");
    assert.deepEqual(await texts(page, ".row .tag"), Array(4).fill("thread 1"));
  };
  return visit(write("unruly", "--", "threads").file, "#calls", use, { width: 1280, height: 2000 });
});
