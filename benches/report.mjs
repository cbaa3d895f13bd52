// Times the report's page in headless Chromium. Needs a built objemu and what `cargo test --test report` installs.
// Each figure is the median CPU time of the page's process, from the action to the frame after it.

import { statSync } from "node:fs";
import { close, open, write } from "../tests/report/browser.js";

const RUNS = 3;

/** @type {Record<string, (page: Awaited<ReturnType<typeof open>>["page"]) => Promise<unknown>>} */
const ACTIONS = {
  open: async () => {},
  "show the calls": (page) => page.keyboard.press("2"),
  "step an event": (page) => page.keyboard.press("End"),
  search: async (page) => {
    await page.keyboard.press("/");
    await page.keyboard.insertText("step19");
  },
  "show the classes": (page) => page.click("#tab-classes"),
  "show the caches": (page) => page.keyboard.press("4"),
  "step a cache": (page) => page.keyboard.press("ArrowLeft"),
};

// These make about 100,000 events, and a little over the limit.
for (const size of ["71000", "460000"]) {
  const { file, terminal } = write("busy", "--", size);
  /** @type {number[][]} */
  const times = Object.keys(ACTIONS).map(() => []);
  for (let run = 0; run < RUNS; run++) {
    const { page } = await open(file);
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    let before = 0;
    for (const [index, action] of Object.values(ACTIONS).entries()) {
      await action(page);
      await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
      const { metrics } = await session.send("Performance.getMetrics");
      const now = 1000 * (metrics.find((metric) => metric.name === "ProcessTime")?.value ?? Number.NaN);
      times[index].push(now - before);
      before = now;
    }
    await page.close();
  }
  console.log(`${/\d+ events/.exec(terminal)}, ${(statSync(file).size / 1e6).toFixed(1)} MB`);
  for (const [index, name] of Object.keys(ACTIONS).entries()) {
    console.log(`  ${name}: ${times[index].sort((a, b) => a - b)[RUNS >> 1].toFixed(0)} ms`);
  }
}
await close();
