// The emulator, as WebAssembly. All the players of a page share one copy of its code.

import { XzReadableStream } from "xz-decompress";

import init, { type PageFile } from "../generated/core.js";

export { Machine, Opening } from "../generated/core.js";

/** A file as the page hands it around. */
export interface NamedBytes {
  name: string;
  bytes: Uint8Array;
}

/** A file as the C64 has left it. */
export interface Saved extends NamedBytes {
  /** Stands for the file as it was first opened. */
  key: string;
  /** Of the Life disk: which of its files are life64's own, and give way to newer ones. */
  programs: string;
}

/** Takes a file out of the core's memory. */
export function copied(file: PageFile): Saved {
  const { key, name, bytes, programs } = file;
  file.free();
  return { key, name, bytes, programs };
}

let loading: Promise<unknown> | undefined;

export async function loadCore(): Promise<void> {
  await (loading ??= fetchCore().then((code) => init({ module_or_path: code })));
}

/** It comes packed, since few static hosts compress WebAssembly and none as well. */
async function fetchCore(): Promise<Response> {
  const address = new URL("life64.wasm.xz", import.meta.url);
  const { ok, status, body } = await fetch(address);
  if (!ok || !body) {
    throw new Error(`${address.href} cannot be fetched (status ${status})`);
  }
  return new Response(new XzReadableStream(body), { headers: { "Content-Type": "application/wasm" } });
}
