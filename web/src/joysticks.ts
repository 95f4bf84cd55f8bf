// Gamepads, and a stick and a button on the screen. The first pad and the screen's stick are in
// port 2, which most games use, and a second pad is in port 1.

import type { Machine } from "./core";
import { whileHeld } from "./holding";

const [UP, DOWN, LEFT, RIGHT, FIRE] = [1, 2, 4, 8, 16];
/** How far a stick must lean to close a switch. */
const THRESHOLD = 0.4;
/** The lines of the buttons of a standard gamepad, by their numbers. */
const BUTTONS: Partial<Record<number, number>> = { 0: FIRE, 1: FIRE, 2: FIRE, 3: FIRE, 12: UP, 13: DOWN, 14: LEFT, 15: RIGHT };

export class Joysticks {
  #stick = 0;
  #fire = 0;
  /** A touch may be over before the next frame. */
  #tapped = 0;

  constructor(stick: HTMLElement, fire: HTMLElement) {
    const lean = (x: number, y: number): void => {
      this.#tapped |= this.#stick = linesOfLean(x, y);
      stick.style.setProperty("--x", String(x));
      stick.style.setProperty("--y", String(y));
    };
    const follow = ({ clientX, clientY, pointerId }: PointerEvent): void => {
      if (stick.hasPointerCapture(pointerId)) {
        const { left, top, width, height } = stick.getBoundingClientRect();
        const [x, y] = [((clientX - left) / width) * 3 - 1.5, ((clientY - top) / height) * 3 - 1.5];
        const reach = Math.max(Math.hypot(x, y), 1);
        lean(x / reach, y / reach);
      }
    };
    stick.addEventListener("pointerdown", (event) => {
      stick.setPointerCapture(event.pointerId);
      follow(event);
    });
    stick.addEventListener("pointermove", follow);
    stick.addEventListener("lostpointercapture", () => lean(0, 0));
    whileHeld(fire, (isDown) => (this.#tapped |= this.#fire = isDown ? FIRE : 0));
  }

  /** Gamepads are the whole page's, so only the player that was used last has them. */
  passOn(machine: Machine, hasGamepads: boolean): void {
    const pads = hasGamepads ? navigator.getGamepads().filter((pad) => pad !== null) : [];
    const [first = 0, second = 0] = pads.map(linesOfPad);
    machine.holdJoysticks(second, first | this.#stick | this.#fire | this.#tapped);
    this.#tapped = 0;
  }
}

function linesOfLean(x: number, y: number): number {
  return (y < -THRESHOLD ? UP : y > THRESHOLD ? DOWN : 0) | (x < -THRESHOLD ? LEFT : x > THRESHOLD ? RIGHT : 0);
}

function linesOfPad({ axes: [x = 0, y = 0], buttons }: Gamepad): number {
  return buttons.reduce((lines, { pressed }, number) => lines | (pressed ? (BUTTONS[number] ?? 0) : 0), linesOfLean(x, y));
}
