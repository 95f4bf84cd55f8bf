// The figures of docs/web.md.

import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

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
await site.close();
