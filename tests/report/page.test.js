// Uses each view as a person would, and reads what it shows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { open, write } from "./browser.js";
import { CHOSEN, chooseClass, click, search, text, texts, visit } from "./steps.js";

const zoo = write("zoo").file;

test("the timeline has start-up in order, and then what was put off", () =>
  visit(zoo, "", async (page) => {
    assert.match(await text(page, "header"), /objemu zoo objc4-781 · seed 0 · \d+ events exit 0/);
    assert.match(
      await text(page, ".totals"),
      /Before main: 1 image, 3 classes realized, 3 \+load methods, 1 constructor/,
    );
    const order =
      /map zoo.*_objc_init.*\+\[Animal load\].*Cat\(White\) load.*Cat\(Black\) load.*open_zoo.*main is called.*initialize Cat/s;
    assert.match(await text(page, ".row"), order);
    await page.getByText("+[Animal load]").dblclick();
    assert.match(await text(page, CHOSEN), /▾ load \+\[Animal load\]/);
  }));

test("the call tree is searched, stepped and folded from the keyboard", () =>
  visit(zoo, "", async (page) => {
    await page.keyboard.type("2/send POUNCE");
    assert.equal(await text(page, ".count"), "4 matches");
    await page.keyboard.press("Enter");
    assert.deepEqual(
      (await texts(page, ".row .text")).slice(0, 3),
      ["live", "hunt", "pounce"].map((name) => `-[Cat#1 ${name}] miss -> -[Cat ${name}]`),
    );
    assert.deepEqual(await texts(page, `${CHOSEN} mark`), ["pounce", "pounce"]);
    assert.match(await text(page, "aside dl"), /cache miss.*within -\[Cat#1 hunt\] -\[Cat#1 live\]/);

    await search(page, "");
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowDown");
    assert.match(await text(page, CHOSEN), /uncached lookUpImpOrForward/);
    for (let count = 0; count < 2; count++) await page.keyboard.press("ArrowLeft");
    assert.match(await text(page, CHOSEN), /▸ send -\[Cat#1 pounce\] .* \+\d/);
    await page.keyboard.press("ArrowDown");
    assert.match(await text(page, CHOSEN), /send -\[Cat#1 eat\]/);

    await page.getByLabel("All kinds").selectOption("stdout");
    assert.equal(await text(page, ".count"), "6 matches");
    await search(page, "nothing of the sort");
    assert.equal(await text(page, "[role=tree]"), "No event matches.");
  }));

for (const release of ["646", "781"]) {
  test(`method lists are in search order, with what is shadowed, under ${release}`, () =>
    visit(write("zoo", "--runtime", release).file, "#classes", async (page) => {
      assert.deepEqual(await texts(page, "[role=tree] .row"), [
        "NSObject system",
        "Animal",
        "Cat changed",
        "Lion made at run time",
        "Dodo gone",
        "Dog",
      ]);
      await chooseClass(page, "Cat");
      assert.deepEqual(await texts(page, ".owner"), ["Cat(Black)", "Cat(White)", "Cat", "Animal", "NSObject"]);
      assert.ok((await texts(page, "li")).includes("-purr runs -[Cat hiss]"));
      assert.match(await text(page, ".history"), /attach.*method_exchangeImplementations/);
      await page.getByLabel("Search selectors").fill("sleep");
      const fates = ["shadowed", "shadowed", "overridden"].map((fate) => `-sleep ${fate} by Cat(Black)`);
      assert.deepEqual(await texts(page, "li"), ["-sleep", ...fates]);

      await page.getByLabel("Search selectors").fill("purr");
      await chooseClass(page, "Lion");
      assert.match(await text(page, ".lists"), /1 Lion added at run time .* -purr runs roar .* overridden by Lion/);
      await page.getByLabel("Search selectors").fill("bark");
      await chooseClass(page, "Dog");
      assert.match(await text(page, ".lists"), /never realized.* 1 Dog\(Loud\) .* shadowed by Dog\(Loud\)/);

      await chooseClass(page, "Cat");
      await click(page, "Class methods");
      await page.getByLabel("Search selectors").fill("load");
      assert.deepEqual((await texts(page, "li")).slice(0, 3), Array(3).fill("+load called directly, never shadowed"));
    }));
}

test("a cache is stepped through as it fills, collides, grows and is flushed", () =>
  visit(zoo, "#caches", async (page) => {
    assert.equal(await text(page, "h2"), "Cat");
    await click(page, "First");
    assert.equal(await text(page, ".usage"), "1 of 4 buckets in use");
    await page.keyboard.press("ArrowRight");
    assert.equal(await text(page, ".usage"), "2 of 4 buckets in use");
    await click(page, "Next growth or flush");
    assert.match(await text(page, ".story"), /3 of 4 buckets were in use. An empty table of 8/);
    assert.equal((await texts(page, ".bucket")).filter((bucket) => bucket.endsWith("empty")).length, 8);

    await click(page, "Next collision");
    const [, selector, home, holder, bucket] =
      /Collision: “(\w+)” hashes to bucket (\d+), which “(\w+)” holds. It takes bucket (\d+)/.exec(
        await text(page, ".story"),
      ) ?? [];
    const buckets = await texts(page, ".bucket");
    assert.match(buckets[Number(home)], new RegExp(`^${home} ${holder} .* probed`));
    assert.match(buckets[Number(bucket)], new RegExp(`^${bucket} ${selector} .* home ${home}`));
    await click(page, "Show in calls");
    assert.ok((await text(page, `[role=tree] ${CHOSEN}`)).includes(`fill -[Cat ${selector}]`));

    await page.keyboard.press("4");
    await page.getByLabel("Skip hits").check();
    assert.ok(!(await texts(page, ".kind")).includes("hit"));
    await page.getByRole("option").filter({ hasText: "method_exchange" }).click();
    assert.match(await text(page, ".story"), /Flushed by method_exchangeImplementations, which drops \d+ methods/);
    assert.equal(await text(page, ".usage"), "0 of 16 buckets in use");
  }));

for (const release of ["646", "756", "781", "818", "951"]) {
  test(`the replayed buckets are those in the guest's memory under ${release}`, () =>
    visit(write("caches", "--no-arc", "--runtime", release, "--", release).file, "#caches", async (page) => {
      await page.getByLabel("Caches", { exact: true }).getByText("Subject", { exact: true }).first().click();
      await page.keyboard.press("5");
      // Tall enough for every line and bucket to be in the document.
      await page.setViewportSize({ width: 1280, height: 2000 });
      await page.getByRole("option").nth(31).waitFor();
      const dumps = await texts(page, ".row .text");
      assert.equal(dumps.length, 32);
      // For each line of output: go to it, look at the cache, and come back. No frame is drawn between.
      const replays = await page.evaluate((count) => {
        /** @param {string} key */
        const press = (key) =>
          document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        return Array.from({ length: count }, () => {
          press("ArrowDown");
          press("4");
          const buckets = [...document.querySelectorAll("#view-caches .bucket")];
          const entries = buckets.flatMap((bucket, index) => {
            const selector = bucket.querySelector(".selector")?.textContent;
            return selector ? [`${index}=${selector}${bucket.matches(".stale") ? "!" : ""}`] : [];
          });
          press("5");
          return [buckets.length, ...entries].join(" ");
        });
      }, dumps.length);
      assert.deepEqual(replays, dumps);
      assert.equal(dumps.join().includes("!"), release === "646");
      assert.match(dumps.join(), /=hash/);
    }));
}

test("the guest's names and output stay text, and a crash is shown", async () => {
  const { file, status, terminal } = write("hostile");
  const hostile = `</script><img src=x onerror=alert(1)><!--<script>&amp;"'\\u{1b}[2J\\u{202e}`;
  assert.equal(status, 134);
  assert.ok(terminal.includes(`u${hostile}`) && !terminal.includes("\x1b") && !terminal.includes("\u202e"), terminal);
  await visit(file, "#calls", async (page) => {
    await search(page, "send s</script>");
    await page.keyboard.press("Enter");
    assert.ok((await text(page, "aside dl")).includes(`selector s${hostile}`));
    await page.locator("aside dl").getByRole("button").first().click();
    assert.equal(await text(page, "h2"), `C${hostile}`);
    assert.ok((await text(page, "li")).includes(`-s${hostile}`));
    assert.ok((await texts(page, "[role=tree] .text")).includes("__proto__"));
    await click(page, "Cache");
    await page.getByRole("option").filter({ hasText: "fills</script>" }).click();
    assert.ok((await texts(page, ".bucket .selector")).includes(`s${hostile}`));
    await click(page, "abort 134");
    assert.equal((await texts(page, ".row .text"))[0], `o${hostile}\ufffd`);
    assert.match(await text(page, ".outcome"), /unrecognized selector.*backtrace/);
    assert.equal(await page.locator("img").count(), 0);
    assert.equal(await page.locator("script").count(), 2);
  });
  const { page } = await open(file);
  await assert.rejects(page.evaluate("document.body.innerHTML = '<b>'"), /TrustedHTML/);
  await assert.rejects(page.evaluate("fetch('data:,')"), /Failed to fetch/);
});

test("100,000 events are searched and stepped with few rows in the document", () =>
  visit(write("busy", "--", "100000").file, "#calls", async (page) => {
    assert.match(await text(page, ".count"), /^1\d\d,\d\d\d events$/);
    await page.keyboard.press("End");
    assert.match(await text(page, CHOSEN), /stdout done/);
    await search(page, "send needle");
    await page.keyboard.press("Enter");
    assert.match(await text(page, `[role=tree] ${CHOSEN}`), /-\[Worker#10001 needle\] miss/);
    await page.keyboard.press("ArrowDown");
    await page.keyboard.press("Enter");
    await click(page, "Last");
    assert.match(await text(page, ".usage"), /^2,00\d of 4,096 buckets/);
    assert.ok((await page.locator(".row").count()) < 250);
  }));

test("the page says which limit was reached", async () => {
  await visit(write("zoo", "--max-events", "50").file, "#output", async (page) => {
    assert.match(await text(page, "#notices"), /The limit of 50 events was reached.* \d+ later events/);
    assert.match(await text(page, "header"), /50 recorded events exit 0/);
    assert.equal((await texts(page, ".row .text")).at(-1), "a lion roars");
  });
  await visit(write("unruly", "--", "flood").file, "#output", async (page) => {
    assert.match(await text(page, "#notices"), /100000 lines .* 3 later bytes/);
  });
});

test("a filter chooses events, and leaves the caches whole", () =>
  visit(write("zoo", "--trace=send", "--only", "-[* breathe]", "--only", "-[* hunt]").file, "#calls", async (page) => {
    const levels = await page
      .getByRole("treeitem")
      .filter({ hasText: "send" })
      .evaluateAll((rows) => rows.map((row) => row.ariaLevel));
    assert.equal(levels.join(""), "121".repeat(4));
    await page.keyboard.press("4");
    await click(page, "First");
    assert.match(await text(page, ".place"), /its own not recorded/);
    assert.equal(await text(page, ".usage"), "1 of 4 buckets in use");
  }));

test("arguments, results and instructions are shown when they are traced", () =>
  visit(write("zoo", "--trace=all,args,asm").file, "#calls", async (page) => {
    await search(page, "return new");
    await page.keyboard.press("Enter");
    assert.match(await text(page, "aside dl"), /value Cat#1/);
    await search(page, "asm br");
    await page.keyboard.press("Enter");
    assert.match(await text(page, "aside dl"), /instruction br x17/);
  }));

test("classes that the guest overwrote are still shown", () =>
  visit(write("unruly", "--", "overwrite").file, "#classes", async (page) => {
    assert.match(await text(page, "header"), /bad access 139/);
    await chooseClass(page, "Victim");
    await click(page, "Class methods");
    assert.match(await text(page, ".lists"), /could not be read.*\+stride/);
  }));

test("the colours follow the system's, and can be switched", () =>
  visit(zoo, "", async (page) => {
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    assert.notEqual(await background(), light);
    await page.getByLabel("Switch between light and dark").press("Enter");
    assert.equal(await background(), light);
  }));
