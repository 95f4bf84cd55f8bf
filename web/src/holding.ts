// Buttons that act for as long as they are held, by a finger, the mouse or a key.

export function whileHeld(button: HTMLElement, act: (isDown: boolean) => void): void {
  let isHeld = false;
  const hold = (isDown: boolean): void => {
    if (isDown !== isHeld) {
      isHeld = isDown;
      button.classList.toggle("down", isDown);
      act(isDown);
    }
  };
  button.addEventListener("pointerdown", (event) => {
    button.setPointerCapture(event.pointerId);
    hold(true);
  });
  for (const name of ["lostpointercapture", "keyup", "blur"]) {
    button.addEventListener(name, () => hold(false));
  }
  button.addEventListener("keydown", (event) => {
    if (event.key === " " || event.key === "Enter") {
      event.preventDefault();
      hold(true);
    }
  });
  // A screen reader clicks with neither.
  button.addEventListener("click", ({ detail }) => {
    if (detail === 0) {
      hold(true);
      hold(false);
    }
  });
  button.addEventListener("contextmenu", (event) => event.preventDefault());
}
