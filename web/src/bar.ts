// The buttons under the screen, and dropping files on it.

import type { Machine } from "./core";
import { whileHeld } from "./holding";
import type { Opener, Way } from "./opener";
import { buildTouchKeyboard } from "./touch_keyboard";
import type { View } from "./view";

export class Bar {
  readonly #view: View;
  readonly #machine: Machine;
  readonly #opener: Opener;
  readonly #isTouched = matchMedia("(pointer: coarse)");
  #wantsKeyboard = this.#isTouched.matches;

  constructor(view: View, machine: Machine, opener: Opener) {
    [this.#view, this.#machine, this.#opener] = [view, machine, opener];
    buildTouchKeyboard(view.element("keyboard"), machine);
    whileHeld(view.element("run-stop"), (isDown) => machine.touchKey("runstop", isDown));
    whileHeld(view.element("rewind"), (isDown) => machine.rewind(isDown));
    view.element("open").onclick = () => this.pick("start");
    view.element("next-disk").onclick = () => machine.act("next-disk");
    view.element("port").onclick = () => machine.act("swap-joysticks");
    view.element("joystick-keys").onclick = () => machine.act("joystick-keys");
    view.element("show-keyboard").onclick = () => this.#toggleKeyboard();
    view.element("full-screen").hidden = !document.fullscreenEnabled;
    view.element("full-screen").onclick = () => void this.#toggleFullScreen();
    // A click on a button leaves the keys with the C64.
    view.frame.querySelector(".controls")?.addEventListener("mousedown", (event) => {
      event.preventDefault();
      view.focusScreen();
    });
    this.#takeDrops();
  }

  pick(way: Way): void {
    const picker = this.#view.get("picker", HTMLInputElement);
    picker.onchange = () => {
      void this.#opener.files(way, [...(picker.files ?? [])]);
      picker.value = "";
      this.#view.focusScreen();
    };
    picker.click();
  }

  show(): void {
    const [view, machine] = [this.#view, this.#machine];
    const showsKeyboard = this.#wantsKeyboard && !this.#showsJoystick;
    view.element("light").classList.toggle("lit", machine.isDriveLit);
    view.setText("medium", machine.title);
    view.setText("pace", machine.pace);
    view.setText("port", machine.isOn("swap-joysticks") ? "Port 1" : "Port 2");
    view.setPressed("joystick-keys", machine.isOn("joystick-keys"));
    view.setPressed("show-keyboard", showsKeyboard);
    view.element("keyboard").toggleAttribute("hidden", !showsKeyboard);
    view.element("joystick").toggleAttribute("hidden", !this.#showsJoystick);
    view.element("next-disk").toggleAttribute("hidden", !machine.hasNextDisk);
    view.screen.classList.toggle("uses-pointer", machine.usesPointer);
  }

  /** A phone has room for the joystick or for the keys. */
  get #showsJoystick(): boolean {
    return this.#isTouched.matches && this.#machine.isOn("joystick-keys");
  }

  #toggleKeyboard(): void {
    this.#wantsKeyboard = this.#showsJoystick || !this.#wantsKeyboard;
    if (this.#showsJoystick) {
      this.#machine.act("joystick-keys");
    }
  }

  async #toggleFullScreen(): Promise<void> {
    if (this.#view.frame.matches(":fullscreen")) {
      return document.exitFullscreen();
    }
    await this.#view.frame.requestFullscreen().catch(() => this.#machine.notify("the browser does not allow full screen here"));
    this.#view.focusScreen();
    // Where a browser has this, Esc stays RUN/STOP and leaves full screen only when it is held.
    const { keyboard } = navigator as { keyboard?: { lock(codes: string[]): Promise<void> } };
    await keyboard?.lock(["Escape"]).catch(() => undefined);
  }

  #takeDrops(): void {
    const frame = this.#view.frame;
    frame.ondragover = (event) => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        frame.classList.add("dropping");
      }
    };
    frame.ondragleave = () => frame.classList.remove("dropping");
    frame.ondrop = (event) => {
      event.preventDefault();
      frame.classList.remove("dropping");
      void this.#opener.files("start", [...(event.dataTransfer?.files ?? [])]);
      this.#view.focusScreen();
    };
  }
}
