// All the C64's keys, in rows that are short enough for a phone.

import type { Machine } from "./core";
import { whileHeld } from "./holding";

/** Each key by the name that scripts have for it. */
const ROWS = [
  "← + - £ @ * ↑ = home del",
  "1 2 3 4 5 6 7 8 9 0",
  "q w e r t y u i o p",
  "a s d f g h j k l :",
  "; z x c v b n m , . /",
  "shift commodore ctrl space return",
  "restore f1 f3 f5 f7 left up down right",
].map((row) => row.split(" "));

const LEGENDS: Partial<Record<string, string>> = { commodore: "C=", left: "◂", up: "▴", down: "▾", right: "▸" };
/** What SHIFT makes of a key, where that is printed on it. */
const SHIFTED: Partial<Record<string, string>> = {
  ...{ 1: "!", 2: '"', 3: "#", 4: "$", 5: "%", 6: "&", 7: "'", 8: "(", 9: ")" },
  ...{ ":": "[", ";": "]", ",": "<", ".": ">", "/": "?", "↑": "π" },
  ...{ home: "CLR", del: "INST", f1: "F2", f3: "F4", f5: "F6", f7: "F8" },
};
/** One finger is enough: these stay down until the next key. */
const MODIFIERS = ["shift", "commodore", "ctrl"];

export function buildTouchKeyboard(board: HTMLElement, machine: Machine): void {
  const latched = new Map<string, HTMLElement>();
  const latch = (name: string, key: HTMLElement, isDown: boolean): void => {
    key.ariaPressed = String(isDown);
    machine.touchKey(name, isDown);
    if (isDown) {
      latched.set(name, key);
    } else {
      latched.delete(name);
    }
  };
  const keyFor = (name: string): HTMLElement => {
    const key = document.createElement("button");
    key.textContent = LEGENDS[name] ?? name.toUpperCase();
    key.ariaLabel = key.dataset.key = name;
    key.dataset.shifted = SHIFTED[name] ?? "";
    if (MODIFIERS.includes(name)) {
      key.ariaPressed = "false";
      key.addEventListener("click", () => latch(name, key, !latched.has(name)));
    } else {
      whileHeld(key, (isDown) => {
        machine.touchKey(name, isDown);
        if (!isDown) {
          latched.forEach((modifier, its) => latch(its, modifier, false));
        }
      });
    }
    return key;
  };
  for (const names of ROWS) {
    board.appendChild(document.createElement("div")).append(...names.map(keyFor));
  }
}
