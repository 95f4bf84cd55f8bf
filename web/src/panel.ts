// What lies behind "More": the rarer controls, downloads, and what has been saved.

import type { Bar } from "./bar";
import type { Machine, NamedBytes, Saved } from "./core";
import { download } from "./files";
import { messageOf } from "./messages";
import type { Opener } from "./opener";
import type { Saving } from "./saving";
import type { View } from "./view";

/** Each is a button, and what the core calls it. */
const SWITCHES = ["pause", "mute", "turbo", "swap-joysticks"];
const ACTIONS = ["restart", "reset"];
const DOWNLOADS = ["snapshot", "picture", "disk", "printout"];

export class Panel {
  readonly #view: View;
  readonly #machine: Machine;
  readonly #opener: Opener;
  readonly #saving: Saving;
  readonly #dialog: HTMLDialogElement;

  constructor(view: View, machine: Machine, opener: Opener, saving: Saving, bar: Bar) {
    [this.#view, this.#machine, this.#opener, this.#saving] = [view, machine, opener, saving];
    this.#dialog = view.get("panel", HTMLDialogElement);
    view.element("more").onclick = () => void this.#show();
    this.#dialog.onclose = () => view.focusScreen();
    this.#dialog.setAttribute("closedby", "any");
    for (const name of SWITCHES) {
      view.element(name).onclick = () => {
        machine.act(name);
        view.setPressed(name, machine.isOn(name));
      };
    }
    for (const name of ACTIONS) {
      view.element(name).onclick = this.#closing(() => machine.act(name));
    }
    for (const name of DOWNLOADS) {
      view.element(name).onclick = this.#closing(() => machine.offer(name));
    }
    view.element("life").onclick = this.#closing(() => opener.life("start"));
    view.element("insert").onclick = this.#closing(() => bar.pick("insert"));
    const port = view.get("port-1", HTMLSelectElement);
    port.onchange = () => machine.plugIntoPort1(port.value);
  }

  get isOpen(): boolean {
    return this.#dialog.open;
  }

  #closing(act: () => unknown): () => void {
    return () => {
      this.#dialog.close();
      Promise.resolve().then(act).catch((error: unknown) => this.#machine.notify(messageOf(error)));
    };
  }

  async #show(): Promise<void> {
    SWITCHES.forEach((name) => this.#view.setPressed(name, this.#machine.isOn(name)));
    DOWNLOADS.forEach((name) => this.#view.element(name).toggleAttribute("disabled", !this.#machine.canOffer(name)));
    this.#view.get("port-1", HTMLSelectElement).value = this.#machine.port1;
    await this.#listSaved();
    this.#dialog.showModal();
  }

  async #listSaved(): Promise<void> {
    this.#view.element("saved").replaceChildren(...(await this.#saving.list()).map((saved) => this.#row(saved)));
  }

  #row(saved: Saved & { time?: number }): HTMLElement {
    const [row, name, time] = [document.createElement("li"), document.createElement("span"), document.createElement("small")];
    time.textContent = saved.time === undefined ? "Not kept: download it" : new Date(saved.time).toLocaleString();
    name.append(saved.name, time);
    row.append(
      name,
      button("Open", saved, this.#closing(() => this.#opener.saved(saved.key, saved))),
      button("Download", saved, () => download(saved)),
      button("Remove", saved, () => void this.#remove(saved)),
    );
    return row;
  }

  async #remove({ key, name }: Saved): Promise<void> {
    if (confirm(`Remove ${name}, with all that has been saved to it, from this browser?`)) {
      await this.#saving.remove(key).catch((error: unknown) => this.#machine.notify(messageOf(error)));
      await this.#listSaved();
    }
  }
}

function button(text: string, file: NamedBytes, act: () => void): HTMLElement {
  return Object.assign(document.createElement("button"), { textContent: text, ariaLabel: `${text} ${file.name}`, onclick: act });
}
