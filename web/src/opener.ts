// Opens files one after another, each with what the C64 has saved to it before.

import { type Machine, type NamedBytes, Opening } from "./core";
import { fetchFile, readFile } from "./files";
import { messageOf } from "./messages";
import type { Saving } from "./saving";

/** With `insert` the C64 goes on as it is, and with `start` it is reset and loads. */
export type Way = "start" | "insert";

export class Opener {
  readonly #machine: Machine;
  readonly #saving: Saving;
  #queue = Promise.resolve();

  constructor(machine: Machine, saving: Saving) {
    this.#machine = machine;
    this.#saving = saving;
  }

  life(way: Way): Promise<void> {
    return this.#open(way, () => Promise.resolve(Opening.life()));
  }

  /** Any after the first are further disks. */
  files(way: Way, files: File[]): Promise<void> {
    const inOrder = files.toSorted((one, other) => one.name.localeCompare(other.name, undefined, { numeric: true }));
    return this.#open(way, async () => together(await Promise.all(inOrder.map(readFile))));
  }

  address(address: string): Promise<void> {
    return this.#open("start", async () => together([await fetchFile(address)]));
  }

  saved(key: string, { name, bytes }: NamedBytes): Promise<void> {
    return this.#open("start", () => Promise.resolve(Opening.saved(key, name, bytes)));
  }

  /** A file that is refused leaves the machine as it was. */
  #open(way: Way, read: () => Promise<Opening>): Promise<void> {
    const open = async (): Promise<void> => {
      const opening = await read();
      await this.#saving.recall(opening.keys());
      this.#machine[way](opening);
    };
    return (this.#queue = this.#queue.then(open).catch((error: unknown) => this.#machine.notify(messageOf(error))));
  }
}

function together([first, ...others]: NamedBytes[]): Opening {
  if (!first) {
    throw new Error("that is no file");
  }
  return others.reduce((opening, { name, bytes }) => opening.withDisk(name, bytes), Opening.read(first.name, first.bytes));
}
