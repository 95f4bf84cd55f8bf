// The figures of docs/web.md. Arguments are programs whose speed is wanted.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";

import { buildSync } from "esbuild";

import type * as Core from "../src/core";
import type { Player } from "../src/player";
import { MENU, Site } from "./rig";

const LOADS = 7;
const TUNE = "10 s=54272:poke s+24,15:poke s+6,240:poke s+4,33\n20 poke s+1,10+rnd(1)*30:for i=1 to 99:next:goto 20";

const site = await Site.open();
const size = readdirSync(site.folder).reduce((sum, name) => sum + gzipSync(site.read(name)).length, 0);
console.log(`gzipped: ${Math.round(size / 1000)} KB`);

const times: number[] = [];
while (times.length < LOADS) {
  await site.visit(async ({ page }) => {
    const shows = (text: string): number | false => document.querySelector<Player>("life64-player")?.screenText.includes(text) === true && performance.now();
    times.push(Math.round(Number(await (await page.waitForFunction(shows, MENU)).jsonValue())));
  });
}
console.log(`from a first visit to the menu, in ms: ${times.sort((one, other) => one - other).join(" ")}`);

await site.visit(async (tab) => {
  await tab.leaveMenu();
  await tab.drop(["tune.bas", TUNE]);
  await tab.sees("RUN");
  await tab.type("x");
  const gapsAfter = async (seconds: number): Promise<number> => {
    await tab.page.waitForTimeout(seconds * 1000);
    return tab.player.evaluate((player: Player) => player.soundGaps);
  };
  const before = await gapsAfter(2);
  console.log(`gaps in a minute of sound: ${(await gapsAfter(60)) - before}`);
});

/** Against real time, with pixels, samples and rewind. The machine's clock is put on by a frame at each tick. */
async function speedOf([address, name]: readonly [string, string]): Promise<number> {
  const [FRAME_MS, FRAMES] = [20, 5000];
  const { loadCore, Machine, Opening } = (await import(address)) as typeof Core;
  await loadCore();
  const realTime = performance.now.bind(performance);
  let time = realTime();
  performance.now = () => time;
  const machine = new Machine(() => null);
  machine.start(Opening.read(name, new Uint8Array(await (await fetch(name)).arrayBuffer())));
  machine.listen(48_000, 1);
  const start = realTime();
  let samples = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    time += FRAME_MS;
    machine.tick();
    samples += machine.takeSamples().length;
  }
  return samples / 48 / (realTime() - start);
}

buildSync({ entryPoints: ["src/core.ts"], outfile: join(site.folder, "core.js"), bundle: true, format: "esm" });
site.write("blank.html", '<!doctype html><link rel="icon" href="icon.svg">');
for (const path of process.argv.slice(2)) {
  site.write(basename(path), readFileSync(path));
  await site.visit(
    async ({ page }) => {
      const speed = await page.evaluate(speedOf, [`${site.address}core.js`, basename(path)] as const);
      console.log(`${basename(path)}: ${speed.toFixed(0)} times real time`);
    },
    { path: "blank.html" },
  );
}
await site.close();
