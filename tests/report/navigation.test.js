// Clicks, the address, Back and Forward, and what a view keeps while it is out of sight.

import assert from "node:assert/strict";
import { test } from "node:test";
import { write } from "./browser.js";
import { CHOSEN, chooseClass, click, currentTab, search, tab, text, texts, visit } from "./steps.js";

/** @import {Page} from "playwright-core" */

const zoo = write("zoo").file;
const talker = write("deaths", "--", "none").file;
const threaded = write("unruly", "--", "threads").file;
const SHORT = { width: 1280, height: 520 };

/**
 * All that the view shows, how its controls are set, and how far each part is scrolled.
 * @param {Page} page
 */
async function look(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  const { controls, places } = await page.evaluate(() => {
    const all = [...document.querySelectorAll("section:not([hidden]) *")];
    return {
      controls: all.flatMap((element) =>
        element.matches("input, select") && "value" in element ? [element.value, element.matches(":checked")] : [],
      ),
      places: all.filter((element) => element.scrollTop > 0).map((element) => element.scrollTop),
    };
  });
  return { words: await text(page, "section"), chosen: await texts(page, CHOSEN), controls, places };
}

/**
 * @param {Page} page
 * @param {string} label
 * @param {number} top
 */
async function scroll(page, label, top) {
  await page.locator(`.list[aria-label="${label}"]`).evaluate((list, top) => list.scrollTo(0, top), top);
  await look(page);
}

/**
 * A point just inside a list's edge, and the number of the row there.
 * @param {Page} page
 * @param {string} label
 * @param {string} edge
 */
function atEdge(page, label, edge) {
  return page.locator(`.list[aria-label="${label}"]`).evaluate((list, edge) => {
    const { left, width, top, bottom } = list.getBoundingClientRect();
    const [x, y] = [left + width / 2, edge === "top" ? top + 5 : bottom - 5];
    const row = document.elementFromPoint(x, y)?.closest(".row");
    return {
      x,
      y,
      number: row?.querySelector(".number")?.textContent,
      words: row?.querySelector(".text")?.textContent,
    };
  }, edge);
}

for (const edge of ["top", "bottom"]) {
  test(`a double click at a list's ${edge} edge follows the row under the pointer`, async () => {
    for (const [file, view, label] of [
      [zoo, "#startup", "Timeline"],
      [zoo, "#caches", "Steps"],
      [zoo, "#calls", "Call tree"],
      [talker, "#output", "Output"],
    ]) {
      const use = async (/** @type {Page} */ page) => {
        await scroll(page, label, label === "Call tree" ? 2400 : 100);
        const { x, y, number } = await atEdge(page, label, edge);
        await page.mouse.dblclick(x, y);
        assert.notEqual(`#${(await currentTab(page)).toLowerCase().replace("-", "")}`, view);
        await page.keyboard.press(String(["#startup", "#calls", "", "#caches", "#output"].indexOf(view) + 1));
        assert.equal(await text(page, `[aria-label="${label}"] ${CHOSEN} .number`), number, label);
        assert.equal((await atEdge(page, label, edge)).number, number, label);
      };
      await visit(file, view, use, SHORT);
    }
  });
}

/** @type {Record<string, (page: Page) => Promise<void>>} */
const CHOICES = {
  "Start-up": async (page) => {
    await search(page, "load");
    await page.getByText("+[Animal load]").click();
  },
  Calls: async (page) => {
    await search(page, "cat & é? #");
    await search(page, "-[Cat#1");
    await page.getByLabel("All kinds").selectOption("send");
    await page.getByRole("treeitem").filter({ hasText: "hunt]" }).first().locator(".twisty").click();
  },
  Classes: async (page) => {
    await page.getByLabel("All system classes").check();
    await search(page, "o");
    await chooseClass(page, "Lion");
    await click(page, "Class methods");
    await page.getByLabel("Search selectors").fill("load");
    await page.locator("summary").first().click();
  },
  Caches: async (page) => {
    await search(page, "meta");
    await page.getByLabel("Caches", { exact: true }).getByText("Cat (meta)").click();
    await page.getByLabel("Skip hits").check();
    await click(page, "First");
    await click(page, "Next");
  },
  Output: async (page) => {
    await search(page, "cat");
    await page.getByRole("option").nth(1).click();
  },
};

for (const [name, choose] of Object.entries(CHOICES)) {
  test(`${name} is as it was after a reload, another view, Back, or a copy of its address`, () =>
    visit(zoo, "", async (page) => {
      await tab(page, name);
      await choose(page);
      const before = await look(page);
      const other = name === "Caches" ? "Calls" : "Caches";
      await tab(page, other);
      await tab(page, name);
      assert.deepEqual(await look(page), before);
      await tab(page, other);
      await page.goBack();
      assert.deepEqual(await look(page), before);
      await page.reload();
      assert.deepEqual(await look(page), before);
      await visit(zoo, new URL(page.url()).hash, async (copy) => {
        const { chosen, controls } = await look(copy);
        assert.deepEqual([chosen, controls], [before.chosen, before.controls]);
      });
    }));
}

test("a search and a thread outlast a move to an event that they hide", () =>
  visit(threaded, "#calls", async (page) => {
    await page.getByLabel("All threads").selectOption("thread 1");
    await search(page, "stride hit");
    await page.keyboard.press("Enter");
    const matches = await texts(page, "[role=tree] .row");
    await tab(page, "Caches");
    await click(page, "First");
    await tab(page, "Calls");
    assert.deepEqual(await texts(page, "[role=tree] .row"), matches);
    await click(page, "Show it");
    assert.match(await text(page, `[role=tree] ${CHOSEN}`), /fill/);
  }));

test("Back and Forward retrace links, and neither keys nor typing add to history", () =>
  visit(zoo, "#calls/100", async (page) => {
    const entries = () => page.evaluate(() => history.length);
    const start = await entries();
    await page.keyboard.type("/send cat");
    await page.keyboard.press("ArrowDown");
    for (let count = 0; count < 40; count++) await page.keyboard.press(count < 20 ? "ArrowUp" : "ArrowDown");
    assert.equal(await entries(), start);

    const trail = [await look(page)];
    for (const follow of [
      () => page.locator("aside dl").getByRole("button").first().click(),
      () => page.locator(".node").filter({ hasText: "NSObject" }).first().click(),
      () => page.getByRole("tab", { name: "Caches" }).click(),
      () => click(page, "Show in calls"),
    ]) {
      await follow();
      trail.push(await look(page));
    }
    assert.equal(await entries(), start + 4);
    for (const expected of trail.slice(0, -1).reverse()) {
      await page.goBack();
      assert.deepEqual(await look(page), expected);
    }
    for (const expected of trail.slice(1)) {
      await page.goForward();
      assert.deepEqual(await look(page), expected);
    }
  }));

test("every view keeps its place, even away from its selection", async () => {
  for (const [file, name, label] of [
    [zoo, "Start-up", "Timeline"],
    [zoo, "Calls", "Call tree"],
    [zoo, "Classes", "Events that made or changed the class"],
    [zoo, "Caches", "Steps"],
    [talker, "Output", "Output"],
  ]) {
    const use = async (/** @type {Page} */ page) => {
      await tab(page, name);
      await page.keyboard.press("Home");
      if (name === "Classes") {
        await chooseClass(page, "Cat");
        await page.locator("summary").last().click();
        await page.locator(".lists").evaluate((lists) => lists.scrollTo(0, 600));
      }
      await scroll(page, label, 130);
      const before = await look(page);
      assert.ok(before.places.length > 0);
      await tab(page, name === "Output" ? "Classes" : "Output");
      await tab(page, name);
      assert.deepEqual(await look(page), before);
      await page.reload();
      assert.deepEqual(await look(page), before);
    };
    await visit(file, "", use, SHORT);
  }
});

test("an address that makes no sense shows the view as it starts", async () => {
  const nonsense = "x?class=999&cache=-1&step=1e9&line=0.5&kind=%&thread=7&folds=..x&lists=y&milestone=z";
  for (const view of ["startup", "calls", "classes", "caches", "output"]) {
    await visit(zoo, `#${view}`, async (page) => {
      const plain = await look(page);
      await visit(zoo, `#${view}/${nonsense}`, async (other) => assert.deepEqual(await look(other), plain));
    });
  }
});

for (const [name, call] of [
  ["NSKVONotifying_Kettle", "-[Kettle#1 addObserver:forKeyPath:options:context:]"],
  ["Samovar", "+[Kettle derive]"],
]) {
  test(`${name} links to its events and to the call that made it`, () =>
    visit(write("makers").file, "#classes", async (page) => {
      await chooseClass(page, name);
      assert.equal(await text(page, ".making"), `Made by objc_allocateClassPair within ${call}`);
      await click(page, call);
      assert.ok((await text(page, `[role=tree] ${CHOSEN}`)).includes(`send ${call}`));
      await page.goBack();
      const link = page.locator(".history").getByRole("button", { name: "objc_registerClassPair" });
      await link.dblclick();
      assert.equal(await currentTab(page), "Calls");
      assert.ok((await text(page, `[role=tree] ${CHOSEN}`)).includes(`modify ${name} objc_registerClassPair`));
    }));
}
