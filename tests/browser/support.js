// Starts the real program on a free loopback port, and opens its page in Chromium.
// MANSUBA names the program, and CHROMIUM the browser if it is not on the PATH.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { BrowserContextOptions, Page } from "playwright-core" */

/** Only a hang takes this long. */
const PATIENCE = 120_000;
const OFFLINE = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
];

const candidates = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? candidates.find(existsSync),
  args: ["--disable-gpu", ...OFFLINE],
});

/** @type {(() => Promise<void>)[]} */
const cleanups = [() => browser.close()];
after(() => Promise.all(cleanups.map((cleanup) => cleanup())));

/** Returns the address of a new server with no tables. @param {string[]} flags */
export async function serve(...flags) {
  const tables = mkdtempSync(join(tmpdir(), "mansuba-"));
  const args = ["serve", "--port", "0", "--json", "--tables", tables, ...flags];
  const server = spawn(process.env.MANSUBA ?? "target/debug/mansuba", args, {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [line] = await once(createInterface(server.stdout), "line");
  cleanups.push(async () => {
    server.kill();
    await once(server, "exit");
    rmSync(tables, { recursive: true });
  });
  return String(JSON.parse(line).url);
}

export const shared = await serve();

/** The page as a user meets it. */
export class Explorer {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  /** @param {string} query */
  async open(query, server = shared) {
    await this.page.goto(`${server}?${query}`);
    await this.settled();
  }

  async settled() {
    await this.page.locator("main[aria-busy=false]").waitFor();
  }

  /** Waits until an element has a text. @param {string} selector @param {string | RegExp} hasText */
  async sees(selector, hasText) {
    await this.page.locator(selector, { hasText }).first().waitFor();
  }

  /** Waits until a screen reader would say this of a square. @param {string} name */
  async hears(name) {
    await this.page.getByRole("gridcell", { name, exact: true }).waitFor();
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string | RegExp} name */
  async press(name) {
    await this.button(name).click();
    await this.settled();
  }

  /** @param {string} name */
  square(name) {
    return this.page.locator(`[data-square=${name}]`);
  }

  /** @param {string} from @param {string} to */
  async move(from, to) {
    await this.square(from).click();
    await this.square(to).click();
  }

  /** @param {string[]} keys */
  async type(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} label @param {string} text */
  async enter(label, text) {
    await this.page.getByLabel(label, { exact: true }).fill(text);
    await this.type("Enter");
  }

  arrows() {
    return this.page
      .locator("[data-arrow]")
      .evaluateAll((all) => all.map((arrow) => arrow.dataset.arrow));
  }

  address() {
    return new URL(this.page.url()).searchParams;
  }
}

/**
 * A test in a fresh browser context, which fails on any error in the console.
 * @param {string} name
 * @param {(explorer: Explorer, page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions & { refusals?: number }} [options] The browser logs each of the
 *   server's `refusals` of bad input as an error.
 */
export function flow(name, steps, { refusals = 0, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 860 },
      ...options,
    });
    context.setDefaultTimeout(Number(process.env.PATIENCE ?? PATIENCE));
    const page = await context.newPage();
    /** @type {string[]} */
    const errors = [];
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(String(error)));
    try {
      await steps(new Explorer(page), page);
    } finally {
      await context.close();
      assert.deepEqual(
        errors.filter((error) => !error.includes("status of 400")),
        [],
      );
    }
    assert.equal(errors.length, refusals);
  });
}
