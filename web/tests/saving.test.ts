// What the C64 saves is never lost.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { MENU, Site, Tab } from "./rig";

const site = await Site.open();
after(site.close);

/** From BASIC, and until the browser has it. */
async function save(tab: Tab, name: string): Promise<void> {
  await tab.page.bringToFront();
  await tab.type(`save"${name}",8:?"do"+"ne ${name}"{Enter}`);
  await tab.sees(`DONE ${name}`);
  await settle(tab);
}

/** The list of saved files waits for their writing. */
async function settle(tab: Tab): Promise<void> {
  await tab.button("More").click();
  await tab.button("Close").click();
}

async function directory(tab: Tab, name: string): Promise<string> {
  site.write("downloaded", await tab.download(`Download ${name}`));
  await tab.button("Close").click();
  return site.run("life64", ["disk", "ls", "downloaded"]);
}

async function startBigLife(tab: Tab): Promise<void> {
  await tab.sees(MENU);
  await tab.type("3");
  await tab.sees("GEN 0 POP");
}

test("a saved pattern is fetched after a reload, and is in the download", () =>
  site.visit(async (tab) => {
    await startBigLife(tab);
    await tab.type("ect{ArrowRight}t{ArrowRight}t{ArrowDown}tbfsmine{Enter}");
    await tab.sees("SAVED");
    await settle(tab);
    await tab.page.reload();
    await startBigLife(tab);
    await tab.type("ff");
    await tab.sees("ACORN");
    await tab.type("mine{Enter}");
    await tab.sees("GEN 0 POP 4");
    assert.match(await directory(tab, "life.d81"), /MINE\.LIF/i);
  }));

test("two tabs take turns on one disk", () =>
  site.visit(async (first) => {
    const second = await Tab.open(first.page.context(), site.address);
    await second.leaveMenu();
    await first.leaveMenu();
    await save(first, "one");
    await save(second, "two");
    await save(first, "three");
    assert.match(await directory(first, "life.d81"), /"ONE"[^]*"TWO"[^]*"THREE"/i);
  }));

test("a tab that has a file open while another saves goes on with a copy", () =>
  site.visit(async (first) => {
    const second = await Tab.open(first.page.context(), site.address);
    await second.leaveMenu();
    await second.type('open2,8,2,"slow,s,w":?6*7{Enter}');
    await second.sees(" 42");
    await first.leaveMenu();
    await save(first, "quick");
    await second.type("print#2,1:close2{Enter}");
    await second.message("another tab has saved to life.d81");
    assert.match(await directory(first, "life.d81"), /"QUICK"/i);
    assert.match(await directory(first, "copy of life.d81"), /"SLOW"/i);
  }));

test("a dropped disk comes back with what was saved to it, until that is removed", () => {
  site.run("life64", ["disk", "new", "blank.d64"]);
  const dropAndList = async (tab: Tab): Promise<string> => {
    await tab.page.reload();
    await tab.sees(MENU);
    await tab.drop(["blank.d64", site.read("blank.d64")]);
    await tab.sees("READY.");
    await tab.type('load"$",8:{Enter}list{Enter}');
    await tab.sees("BLOCKS FREE");
    return tab.screen();
  };
  return site.visit(async (tab) => {
    await dropAndList(tab);
    await save(tab, "scores");
    assert.match(await dropAndList(tab), /"SCORES"/);
    tab.page.once("dialog", (question) => void question.accept());
    await tab.button("More").click();
    await tab.button("Remove blank.d64").click();
    await tab.button("Remove blank.d64").waitFor({ state: "detached" });
    assert.doesNotMatch(await dropAndList(tab), /SCORES/);
  });
});

test("what a full browser cannot keep is told of, and can be downloaded", () =>
  site.visit(
    async (tab) => {
      await tab.leaveMenu();
      await save(tab, "precious");
      await tab.message("life.d81 cannot be kept in this browser");
      assert.match(await directory(tab, "life.d81"), /"PRECIOUS"/i);
    },
    {
      init: () => {
        IDBObjectStore.prototype.put = () => {
          throw new DOMException("it is full", "QuotaExceededError");
        };
      },
    },
  ));
