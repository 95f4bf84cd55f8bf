// The mouse or a finger on the screen. A 1351 goes by how far the hand moves, so a click takes the
// pointer until Esc. BIG LIFE, paddles and the light pen go by where it is.

import type { Machine } from "./core";
import type { Screen } from "./screen";

/** A wheel's step, in the pixels that a touchpad gives. */
const WHEEL_STEP = 60;

export function connectPointer(element: HTMLElement, screen: Screen, machine: Machine): void {
  const isCaptured = (): boolean => (element.getRootNode() as ShadowRoot).pointerLockElement === element;
  const follow = (event: PointerEvent): void => {
    if (!machine.hasMouse) {
      machine.point(...screen.pixelAt(event), event.buttons);
    } else if (isCaptured() || event.pointerType === "touch") {
      machine.moveMouse(event.movementX, event.movementY, event.buttons);
    }
  };
  element.addEventListener("pointerdown", (event) => {
    if (machine.hasMouse && event.pointerType === "mouse" && !isCaptured()) {
      element.requestPointerLock().catch(() => machine.notify("the browser does not give up the pointer; click again"));
    } else if (!isCaptured()) {
      element.setPointerCapture(event.pointerId);
    }
    follow(event);
  });
  for (const name of ["pointermove", "pointerup", "pointercancel"] as const) {
    element.addEventListener(name, follow);
  }
  element.addEventListener("contextmenu", (event) => {
    if (machine.usesPointer) {
      event.preventDefault();
    }
  });
  let turned = 0;
  element.addEventListener("wheel", (event) => {
    // The page must still scroll past a player that is not in use.
    if (machine.hasWheel && element.matches(":focus")) {
      event.preventDefault();
      turned += event.deltaY;
      if (Math.abs(turned) >= WHEEL_STEP) {
        machine.turnWheel(-Math.sign(turned));
        turned = 0;
      }
    }
  });
}
