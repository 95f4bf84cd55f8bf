// The built page on localhost, Chromium to visit it, and the programs to make files for it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { context } from "esbuild";
import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

import type { Player } from "../src/player";

/** It only reports a hang. */
const PATIENCE_MS = 120_000;
export const MENU = "About this disk";
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

export class Site {
  private constructor(
    /** What is served: the page, and the files that are added. */
    readonly folder: string,
    readonly address: string,
    readonly browser: Browser,
    readonly close: () => Promise<void>,
  ) {}

  static async open(): Promise<Site> {
    const folder = mkdtempSync(join(tmpdir(), "life64-web-"));
    cpSync("../target/web", folder, { recursive: true });
    const server = await context({});
    const { port } = await server.serve({ servedir: folder, host: "127.0.0.1", port: 0 });
    const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    const browser = await chromium.launch({ executablePath });
    return new Site(folder, `http://127.0.0.1:${port}/`, browser, async () => {
      await Promise.all([browser.close(), server.dispose()]);
      rmSync(folder, { recursive: true });
    });
  }

  /** Runs `life64` or `life64-dev` in the folder. */
  run(program: string, args: string[], input = ""): string {
    const path = join(process.env.LIFE64_PROGRAMS ?? "", program);
    return execFileSync(path, args, { cwd: this.folder, input, encoding: "utf8", stdio: "pipe" });
  }

  write(name: string, contents: string | Uint8Array): void {
    writeFileSync(join(this.folder, name), contents);
  }

  read(name: string): Buffer {
    return readFileSync(join(this.folder, name));
  }

  /** With a profile of its own. It fails if the console gets an error, or another site is asked for anything. */
  async visit(act: (tab: Tab) => Promise<void>, options: BrowserContextOptions & { path?: string; init?: () => void } = {}): Promise<void> {
    const profile = await this.browser.newContext({ viewport: { width: 800, height: 660 }, ...options });
    const faults: string[] = [];
    profile.setDefaultTimeout(PATIENCE_MS);
    profile.on("weberror", (error) => faults.push(String(error.error())));
    profile.on("console", (line) => ["error", "warning"].includes(line.type()) && faults.push(line.text()));
    profile.on("request", (request) => request.url().includes(this.address) || faults.push(request.url()));
    try {
      await profile.addInitScript(options.init ?? "");
      await act(await Tab.open(profile, this.address + (options.path ?? "")));
      assert.deepEqual(faults, []);
    } finally {
      await profile.close();
    }
  }
}

/** One player in a page. */
export class Tab {
  readonly player: Locator;

  constructor(readonly page: Page, number = 0) {
    this.player = page.locator("life64-player").nth(number);
  }

  static async open(profile: BrowserContext, address: string): Promise<Tab> {
    const page = await profile.newPage();
    await page.goto(address);
    return new Tab(page);
  }

  screen(): Promise<string> {
    return this.player.evaluate((player: Player) => player.screenText);
  }

  async sees(text: string | RegExp): Promise<void> {
    const pattern = typeof text === "string" ? text.replace(/[$(-+.?[-^{-}]/g, "\\$&") : text.source;
    const shows = ([player, source]: readonly [unknown, string]): boolean => new RegExp(source, "i").test((player as Player).screenText);
    await this.page.waitForFunction(shows, [await this.player.elementHandle(), pattern] as const).catch(async () => {
      assert.fail(`the screen lacks ${String(text)}:\n${await this.screen()}`);
    });
  }

  /** Text, with keys such as `{Enter}` between. */
  async type(keys: string): Promise<void> {
    for (const [, named, symbol = ""] of keys.matchAll(/\{(.+?)\}|(.)/g)) {
      await this.page.keyboard.press(named ?? symbol);
    }
  }

  button(name: string): Locator {
    return this.player.getByRole("button", { name, exact: true });
  }

  async message(text: string | RegExp): Promise<string> {
    return this.player.getByRole("status").locator("p", { hasText: text }).innerText();
  }

  async drop(...files: [string, string | Uint8Array][]): Promise<void> {
    const encoded = files.map(([name, contents]) => [name, Buffer.from(contents).toString("base64")] as const);
    const dataTransfer = await this.page.evaluateHandle((all) => {
      const transfer = new DataTransfer();
      all.forEach(([name, text]) => transfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name)));
      return transfer;
    }, encoded);
    await this.player.locator("#screen").dispatchEvent("drop", { dataTransfer });
  }

  /** What a button under "More" gives. */
  async download(name: string): Promise<Buffer> {
    await this.button("More").click();
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return readFileSync(await file.path());
  }

  /** Leaves the menu for BASIC. */
  async leaveMenu(): Promise<void> {
    await this.sees(MENU);
    await this.type("{Escape}");
    await this.sees("READY.");
  }
}
