// Keeps what one machine saves, and gives it what other tabs and players have saved.

import { copied, type Machine, type Saved } from "./core";
import { messageOf } from "./messages";
import * as store from "./store";

export class Saving {
  readonly #machine: Machine;
  readonly #channel = new BroadcastChannel("life64 saved");
  /** By the machine's keys: what it last read or wrote. After a clash that is a copy. */
  readonly #bases = new Map<string, store.Stored>();
  /** What is yet to be written, and what could not be. */
  readonly #waiting = new Map<string, Saved>();
  readonly #unkept = new Map<string, Saved>();
  /** Another's writes, until the drive is at rest. */
  readonly #newer = new Map<string, store.Stored>();
  #writing?: Promise<void>;

  constructor(machine: Machine) {
    this.#machine = machine;
    this.#channel.onmessage = ({ data }: MessageEvent<store.Stored>) => this.#newer.set(data.key, data);
  }

  /** Tells the machine of what has been saved to the files that it is about to open. */
  async recall(keys: string[]): Promise<void> {
    this.attend();
    await this.#writing;
    for (const key of keys.filter((key) => !this.#machine.holds(key) && !this.#unkept.has(key))) {
      const stored = await store.read(key).catch((error: unknown) => {
        this.#machine.notify(`this browser keeps nothing that the C64 saves: ${messageOf(error)}`);
      });
      if (stored) {
        this.#adopt(stored);
      }
    }
  }

  /** Called in every frame. */
  attend(): void {
    for (const saved of this.#machine.takeSaved().map(copied)) {
      this.#waiting.set(saved.key, saved);
      this.#newer.delete(saved.key);
    }
    if (this.#waiting.size > 0) {
      this.#writing ??= this.#writeWaiting();
    }
    for (const stored of this.#newer.values()) {
      const hasParted = this.#unkept.has(stored.key) || (this.#bases.get(stored.key) ?? stored).key !== stored.key;
      if (hasParted || !this.#machine.holds(stored.key)) {
        this.#newer.delete(stored.key);
      } else if (!this.#writing && this.#machine.canExchange(stored.key)) {
        this.#adopt(stored);
      }
    }
  }

  /** Whether leaving the page now would lose something. */
  get isBehind(): boolean {
    return this.#writing !== undefined || this.#unkept.size > 0;
  }

  /** The newest first. Those that could not be kept have no time. */
  async list(): Promise<(Saved & { time?: number })[]> {
    await this.#writing;
    const stored = await store.readAll().catch(() => []);
    return [...this.#unkept.values(), ...stored.sort((one, other) => other.time - one.time)];
  }

  async remove(key: string): Promise<void> {
    if (!this.#unkept.delete(key)) {
      await store.remove(key);
    }
    this.#bases.delete(key);
    this.#machine.forget(key);
  }

  #adopt(stored: store.Stored): void {
    this.#machine.remember(stored.key, stored.bytes, stored.programs);
    this.#bases.set(stored.key, stored);
    this.#newer.delete(stored.key);
  }

  async #writeWaiting(): Promise<void> {
    // A map's iterator also visits what is added meanwhile.
    for (const [key, saved] of this.#waiting) {
      this.#waiting.delete(key);
      await this.#write(saved).catch((error: unknown) => {
        if (!this.#unkept.has(key)) {
          this.#machine.notify(`${saved.name} cannot be kept in this browser (${messageOf(error)}); download it under More`);
        }
        this.#unkept.set(key, saved);
      });
    }
    this.#writing = undefined;
  }

  async #write(saved: Saved): Promise<void> {
    const base = this.#bases.get(saved.key);
    const aimed = base ? { ...saved, key: base.key, name: base.name } : saved;
    const stored = await store.write(aimed, base?.revision);
    if (stored.key !== aimed.key) {
      this.#machine.notify(`another tab has saved to ${saved.name} too, so this one goes on with “${stored.name}”, under More`);
    }
    this.#bases.set(saved.key, stored);
    this.#unkept.delete(saved.key);
    this.#channel.postMessage(stored);
  }
}
