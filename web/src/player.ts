// <life64-player src="game.d64">: a C64 with its controls. Without `src` it starts the Life disk.

import { Bar } from "./bar";
import { copied, loadCore, Machine } from "./core";
import { download } from "./files";
import { Joysticks } from "./joysticks";
import { connectKeyboard } from "./keyboard";
import { messageOf, Messages } from "./messages";
import { Opener } from "./opener";
import { Panel } from "./panel";
import { connectPointer } from "./pointer";
import { Saving } from "./saving";
import { Screen } from "./screen";
import { Speaker } from "./speaker";
import { View } from "./view";

export class Player extends HTMLElement {
  static readonly observedAttributes = ["src"];
  /** The one that was used last, or else the first. */
  static #withGamepads?: Player;

  readonly #view = new View(this);
  readonly #messages = new Messages(this.#view.element("messages"));
  readonly #speaker = new Speaker();
  #machine?: Machine;
  #opener?: Opener;
  #runFrame?: () => void;
  #isSwitchedOn = false;
  #request?: number;

  /** The screen's text, as a script's `screen` prints it. */
  get screenText(): string {
    return this.#machine?.screenText() ?? "";
  }

  /** How often the sound has run dry. */
  get soundGaps(): number {
    return this.#speaker.gaps;
  }

  connectedCallback(): void {
    Player.#withGamepads ??= this;
    if (!this.#isSwitchedOn) {
      this.#isSwitchedOn = true;
      this.#switchOn().catch((error: unknown) => this.#messages.show(messageOf(error)));
    }
    this.#animate();
    if (this.autofocus) {
      this.#view.focusScreen();
    }
  }

  disconnectedCallback(): void {
    cancelAnimationFrame(this.#request ?? 0);
    void this.#speaker.stop();
  }

  attributeChangedCallback(): void {
    void this.#start();
  }

  async #switchOn(): Promise<void> {
    await loadCore();
    const [view, machine] = [this.#view, new Machine((name: string) => this.getAttribute(name))];
    const [screen, saving] = [new Screen(view.screen), new Saving(machine)];
    const opener = new Opener(machine, saving);
    const bar = new Bar(view, machine, opener);
    const panel = new Panel(view, machine, opener, saving, bar);
    const joysticks = new Joysticks(view.element("stick"), view.element("fire"));
    connectKeyboard(view.screen, machine);
    connectPointer(view.screen, screen, machine);
    this.#wakeOnUse();
    addEventListener("beforeunload", (event) => {
      if (saving.isBehind) {
        event.preventDefault();
      }
    });

    [this.#machine, this.#opener] = [machine, opener];
    if (this.hasAttribute("src")) {
      await opener.life("insert");
    }
    await this.#start();
    this.#runFrame = () => {
      joysticks.passOn(machine, Player.#withGamepads === this);
      if (!panel.isOpen && machine.tick()) {
        screen.draw(machine);
      }
      this.#speaker.play(machine);
      saving.attend();
      machine.takeDownloads().map(copied).forEach(download);
      machine.takeNotices().forEach((notice) => this.#messages.show(notice));
      bar.show();
    };
  }

  async #start(): Promise<void> {
    const address = this.getAttribute("src");
    await (address === null ? this.#opener?.life("start") : this.#opener?.address(address));
  }

  /** A hidden tab gets no frames, and the core does not make up for them. */
  #animate(): void {
    this.#request = requestAnimationFrame(() => {
      try {
        this.#runFrame?.();
        this.#animate();
      } catch (error) {
        this.#messages.show(`life64 has failed (${messageOf(error)}); load the page again`);
        throw error;
      }
    });
  }

  #wakeOnUse(): void {
    let hasComplained = false;
    // A browser takes a touch for consent only as it ends.
    for (const name of ["keydown", "pointerup"]) {
      this.addEventListener(name, () => {
        Player.#withGamepads = this;
        if (navigator.userActivation.isActive && !hasComplained) {
          this.#speaker.start().catch((error: unknown) => {
            hasComplained = true;
            this.#messages.show(messageOf(error));
          });
        }
      });
    }
  }
}
