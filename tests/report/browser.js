// Writes a report with the built objemu, and opens it in headless Chromium.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @param {string} path */
const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

function findChromium() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
    folders.map((folder) => join(folder, name)),
  );
  const found = process.env.OBJEMU_CHROMIUM ?? candidates.find(existsSync);
  if (!found) throw new Error("Chromium is not on PATH: run scripts/test, or set OBJEMU_CHROMIUM");
  return found;
}

const folder = mkdtempSync(join(tmpdir(), "objemu-report-"));
const browser = await chromium.launch({
  executablePath: findChromium(),
  chromiumSandbox: process.getuid?.() !== 0,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
let reportCount = 0;

export async function close() {
  await browser.close();
  rmSync(folder, { recursive: true });
}

/**
 * @param {string} program The name of a file in programs/.
 * @param {string[]} options
 */
export function write(program, ...options) {
  const file = join(folder, `${reportCount++}.html`);
  const objemu = process.env.OBJEMU ?? beside("../../target/debug/objemu");
  const command = ["report", beside(`programs/${program}.m`), "-o", file, ...options];
  const { status, stdout, stderr, error } = spawnSync(objemu, command, { encoding: "utf8" });
  if (!existsSync(file)) throw error ?? new Error(stderr);
  return { file, status, terminal: stdout + stderr };
}

/**
 * `problems` gathers script errors, policy violations, dialogs and requests for anything else.
 * @param {string} file
 */
export async function open(file, address = "", viewport = { width: 1280, height: 800 }) {
  const page = await browser.newPage({ viewport });
  page.setDefaultTimeout(60_000);
  const url = pathToFileURL(file).href;
  /** @type {string[]} */
  const problems = [];
  page.on("pageerror", (error) => problems.push(error.stack ?? error.message));
  page.on("console", (message) => problems.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  page.on("dialog", (dialog) => {
    problems.push(dialog.message());
    dialog.dismiss();
  });
  await page.goto(url + address);
  return { page, problems };
}
