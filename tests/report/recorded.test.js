// A page that lacks some events says so, and never takes them for none.

import assert from "node:assert/strict";
import { test } from "node:test";
import { write } from "./browser.js";
import { chooseClass, currentTab, search, tab, text, texts, visit } from "./steps.js";

for (const options of [["--trace=send"], ["--only", "-[Cat hunt]"], ["--skip", "*"], ["--max-events", "1"]]) {
  test(`what ${options.join(" ")} leaves out is said to be not recorded`, () =>
    visit(write("zoo", ...options).file, "", async (page) => {
      assert.match(await text(page, ".totals"), /^Before main: .* 3 \+load methods \(not recorded\)/);
      assert.match(await text(page, "header"), /\d+ recorded events?/);
      assert.match(await text(page, "#notices"), /Not recorded: \d+ events|later events are left out/);
      await search(page, "Animal load");
      assert.equal(await text(page, ".empty"), "No such recorded step.");
      await tab(page, "Calls");
      await search(page, "method_exchange");
      assert.equal(await text(page, "[role=tree]"), "No recorded event matches.");
      await tab(page, "Classes");
      const classes = await texts(page, "[role=tree] .row");
      assert.ok(classes.includes("Cat changed") && classes.includes("Dodo gone"), classes.join());
      await chooseClass(page, "Lion");
      assert.match(await text(page, ".history"), /^History: \d events \(not recorded\) The events .* not recorded/);
      assert.equal(await text(page, ".making"), "Made by objc_allocateClassPair (not recorded)");
    }));
}

test("a cache counts the hits that a filter left out", async () => {
  let hits = "";
  await visit(write("zoo").file, "#caches", async (page) => {
    hits = /\d+ hits/.exec(await text(page, ".totals"))?.[0] ?? "";
    assert.doesNotMatch(await text(page, "header, .totals, #notices"), /recorded/);
  });
  await visit(write("zoo", "--trace=load").file, "#caches", async (page) => {
    assert.ok((await text(page, ".totals")).includes(`· ${hits} (not recorded)`));
  });
});

test("caches and lines of output past the limit are not recorded", async () => {
  await visit(write("zoo", "--max-events", "100").file, "#caches", async (page) => {
    assert.match(await text(page, ".totals"), /later steps not recorded/);
    await search(page, "Lion");
    assert.equal(await text(page, ".empty"), "No such cache is recorded.");
    await tab(page, "Output");
    const last = page.getByRole("option").last();
    await last.dblclick();
    assert.equal(await currentTab(page), "Output");
    assert.match((await last.textContent()) ?? "", /a lion roars.*event not recorded/);
  });
});
