// The page as a person meets it.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { resolve } from "node:path";
import { after, test } from "node:test";

import { MENU, PHONE, Site, Tab } from "./rig";

const site = await Site.open();
after(site.close);

const GLIDER = "x = 3, y = 3\nbo$2bo$3o!\n";
/** Shows the lines of both joystick ports, and what has been typed. */
const WATCHER = '10 print chr$(19)"two"(not peek(56320)) and 31"  ":goto 10\n';

test("the Life disk boots, both BASIC Lifes run, and RUN/STOP halts them", () =>
  site.visit(async (tab) => {
    await tab.sees(MENU);
    await tab.type("{Enter}");
    await tab.sees("Random Life");
    await tab.type("{Enter}");
    await tab.sees(/GEN [1-9]\d* POP/);
    await tab.page.keyboard.down("Escape");
    await tab.sees("BREAK IN");
    await tab.page.keyboard.up("Escape");

    await tab.button("More").click();
    await tab.button("Start again").click();
    await tab.sees(MENU);
    await tab.type("{Enter}");
    await tab.sees("Random Life");
    await tab.type("i");
    await tab.sees("*=ADD");
    await tab.type("{ArrowDown}*{ArrowRight}*{ArrowRight}*{Enter}");
    await tab.sees(/GEN [1-9]\d* POP 3\b/);
    await tab.button("RUN/STOP").hover();
    await tab.page.mouse.down();
    await tab.sees("BREAK IN");
  }));

test("the picture has the C64's colours, and rewind takes back what was typed", () =>
  site.visit(async (tab) => {
    await tab.leaveMenu();
    await tab.type("poke53280,2:?6*7{Enter}");
    await tab.sees(" 42");
    await tab.page.waitForFunction((canvas) => {
      // From a copy: Chromium warns when one canvas is read twice.
      const copy = new OffscreenCanvas(2, 2).getContext("2d");
      copy?.drawImage(canvas as HTMLCanvasElement, 0, 0);
      return copy?.getImageData(1, 1, 1, 1).data.join() === "129,51,56,255";
    }, await tab.player.locator("#screen").elementHandle());
    await tab.button("Rewind").focus();
    await tab.page.keyboard.down("Space");
    await tab.sees(/^(?![^]*POKE)/);
  }));

test("a dropped disk with a fast loader loads, and the next disk is a button", () => {
  const sources = resolve("../tests/suite/true_drive");
  site.run("life64-dev", ["assemble", "prg", "801", "loader.prg", `${sources}/loader.s`]);
  site.run("life64-dev", ["assemble", "prg", "300", "drive.prg", `${sources}/drive_code.s`]);
  site.write("loader.prg", Buffer.concat([site.read("loader.prg"), site.read("drive.prg").subarray(2)]));
  site.write("data.seq", randomBytes(6000));
  site.write("more.seq", site.read("data.seq"));
  for (const args of ["new side1.d64", "put side1.d64 loader.prg", "put side1.d64 data.seq", "new side2.d64 other,zz", "put side2.d64 more.seq"]) {
    site.run("life64", ["disk", ...args.split(" ")]);
  }
  return site.visit(async (tab) => {
    await tab.sees(MENU);
    await tab.drop(["side2.d64", site.read("side2.d64")], ["side1.d64", site.read("side1.d64")]);
    await tab.sees("TURN THE DISK");
    await tab.button("Next disk").click();
    await tab.sees("BOTH LOADED");
    site.write("loaded.snap", await tab.download("Snapshot"));
    site.run("life64", ["--headless", "loaded.snap", "--script", "-"], "dump 2000 376f first\ndump 6000 776f second");
    assert.deepEqual([site.read("first"), site.read("second")], [site.read("data.seq"), site.read("data.seq")]);
  });
});

test("a damaged file gets the program's message, as text, and the C64 runs on", () =>
  site.visit(async (tab) => {
    await tab.sees(MENU);
    const damaged: [string, string | Uint8Array][] = [
      ["<img src=x onerror=alert(1)>.d64", Buffer.alloc(1000, 7)],
      ["cut.zip", "PK\x03\x04 and no more"],
      ["empty.prg", ""],
    ];
    for (const [name, contents] of damaged) {
      site.write(name, contents);
      await tab.drop([name, contents]);
      const message = await tab.message(name);
      assert.throws(() => site.run("life64", ["--headless", name]), { stderr: `life64: ${message}\n` });
    }
    assert.equal(await tab.player.locator("img").count(), 0);
    await tab.leaveMenu();
  }));

test("a snapshot of the program is picked and resumed", () =>
  site.visit(async (tab) => {
    site.run("life64", ["--headless", "--no-autostart", "--model", "ntsc", "--script", "-"], "type a=1234{return}\nwait-idle\nsave-state desk.snap");
    await tab.sees(MENU);
    const [chooser] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.button("Open").click()]);
    await chooser.setFiles(`${site.folder}/desk.snap`);
    await tab.sees("A=1234");
    await tab.type("?a+1{Enter}");
    await tab.sees(" 1235");
  }));

test("the clipboard pastes a listing and copies BIG LIFE's pattern, which the mouse draws on", () =>
  site.visit(
    async (tab) => {
      await tab.leaveMenu();
      await tab.page.evaluate(() => navigator.clipboard.writeText('new\n10 print "pa"+"sted"\nrun\n'));
      await tab.type("{Control+v}");
      await tab.sees("PASTED");

      await tab.drop(["glider.rle", GLIDER]);
      await tab.sees("GEN 0 POP 5");
      await tab.type("{Control+c}");
      assert.match(await tab.page.evaluate(() => navigator.clipboard.readText()), /^bo\$2bo\$3o!$/m);
      await tab.player.locator("#screen").click({ position: { x: 200, y: 150 } });
      await tab.sees("GEN 0 POP 6");
    },
    { permissions: ["clipboard-read", "clipboard-write"] },
  ));

test("two players in an author's page each have their own file, settings and keys", () => {
  site.write("my game.bas", '10 print "standard" peek(678)\n20 input a:print "twice" 2*a');
  site.write("watcher.bas", WATCHER);
  site.write(
    "games.html",
    `<!doctype html><link rel="icon" href="icon.svg"><script type="module" src="life64.js"></script>
     <life64-player src="my%20game.bas" model="ntsc" style="width: 380px"></life64-player>
     <life64-player src="watcher.bas" joystick-keys style="width: 380px"></life64-player>`,
  );
  return site.visit(
    async (first) => {
      const second = new Tab(first.page, 1);
      await Promise.all([first.sees("STANDARD 0"), second.sees("TWO 0")]);
      await second.player.locator("#screen").click();
      await first.page.keyboard.down("ArrowLeft");
      await second.sees("TWO 4");
      await first.player.locator("#screen").click();
      await second.sees("TWO 0");
      await first.type("21{Enter}");
      await first.sees("TWICE 42");
    },
    { path: "games.html" },
  );
});

test("a gamepad is the joystick in port 2", () =>
  site.visit(async (tab) => {
    await tab.sees(MENU);
    await tab.drop(["watcher.bas", WATCHER]);
    await tab.sees("TWO 0");
    await tab.page.evaluate(() => {
      navigator.getGamepads = () => [null, { axes: [0.9, 0], buttons: [{ pressed: true }] } as unknown as Gamepad];
    });
    await tab.sees("TWO 24");
  }));

test("on a phone all fits, and touch alone runs Life, halts it, types and steers", () =>
  site.visit(async (tab) => {
    const tap = async (keys: string): Promise<void> => {
      for (const key of keys.split(" ")) {
        await tab.button(key).tap();
      }
    };
    const finger = await tab.page.context().newCDPSession(tab.page);
    const hold = async (id: string, across = 0.5): Promise<void> => {
      const { x, y, width, height } = (await tab.player.locator(id).boundingBox()) ?? assert.fail(id);
      await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + width * across, y: y + height / 2 }] });
    };
    const letGo = (): Promise<unknown> => finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });

    await tab.sees(MENU);
    const size = await tab.page.evaluate(() => ({ width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight }));
    assert.deepEqual(size, PHONE.viewport);
    await tap("return");
    await tab.sees("Random Life");
    await tap("return");
    await tab.sees(/GEN [1-9]\d* POP/);
    await hold("#run-stop");
    await tab.sees("BREAK IN");
    await letGo();
    await tap("shift home shift / 6 * 7 return");
    await tab.sees(/^\?6\*7\s+42/);

    await tab.drop(["watcher.bas", WATCHER]);
    await tap("Joystick");
    await hold("#stick", 0.05);
    await tab.sees("TWO 4");
    await letGo();
    await hold("#fire");
    await tab.sees("TWO 16");
  }, PHONE));

test("a note that the C64 plays reaches the speaker", () =>
  site.visit(
    async (tab) => {
      await tab.leaveMenu();
      await tab.drop(["note.bas", "10 s=54272:poke s+24,15:poke s+1,29:poke s+6,240:poke s+4,17\n20 goto 20"]);
      await tab.type("x");
      await tab.page.waitForFunction(() => {
        const { analyser } = window as { analyser?: AnalyserNode };
        const levels = new Float32Array(analyser?.frequencyBinCount ?? 0);
        analyser?.getFloatFrequencyData(levels);
        const loudest = levels.indexOf(Math.max(...levels));
        const hertz = (loudest * (analyser?.context.sampleRate ?? 0)) / 2 / levels.length;
        return Math.abs(hertz - 436) < 25 && (levels[loudest] ?? -100) > -50;
      });
    },
    {
      init: () => {
        AudioWorkletNode.prototype.connect = function (this: AudioNode) {
          const analyser = Object.assign(window, { analyser: new AnalyserNode(this.context) }).analyser;
          AudioNode.prototype.connect.call(this, analyser as never);
          return analyser;
        };
      },
    },
  ));
