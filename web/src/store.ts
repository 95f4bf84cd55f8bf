// The disks, tapes and cartridges that the C64 has saved to, in the browser's database. Every tab and
// player of a site shares it.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";

import type { Saved } from "./core";

export interface Stored extends Saved {
  /** Differs with every write, so that a write can tell that it would undo another. */
  revision: number;
  time: number;
}

interface Schema extends DBSchema {
  saved: { key: string; value: Stored };
}

let database: Promise<IDBPDatabase<Schema>> | undefined;

function open(): Promise<IDBPDatabase<Schema>> {
  return (database ??= openDB<Schema>("life64", 1, {
    upgrade: (fresh) => fresh.createObjectStore("saved", { keyPath: "key" }),
  }));
}

export async function read(key: string): Promise<Stored | undefined> {
  return (await open()).get("saved", key);
}

export async function readAll(): Promise<Stored[]> {
  return (await open()).getAll("saved");
}

export async function remove(key: string): Promise<void> {
  await (await open()).delete("saved", key);
}

/** Replaces the revision `base`. If another has taken its place, this becomes a copy with a key of its own. */
export async function write(saved: Saved, base: number | undefined): Promise<Stored> {
  const transaction = (await open()).transaction("saved", "readwrite", { durability: "strict" });
  const stored = { ...saved, revision: Math.random(), time: Date.now() };
  const put = async (): Promise<void> => {
    const present = await transaction.store.get(saved.key);
    if (present && present.revision !== base) {
      stored.key += ` ${stored.revision}`;
      stored.name = `copy of ${saved.name}`;
    }
    await transaction.store.put(stored);
  };
  await Promise.all([put(), transaction.done]);
  return stored;
}
