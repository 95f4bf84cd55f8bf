// Files into the page, and out of it.

import { type NamedBytes, Opening } from "./core";

/** What the core's limits allow of it. A larger file is refused before it is read. */
export async function readFile(file: File): Promise<NamedBytes> {
  Opening.checkSize(file.name, file.size);
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

export async function fetchFile(address: string): Promise<NamedBytes> {
  const url = new URL(address, document.baseURI);
  const name = url.pathname.slice(url.pathname.lastIndexOf("/") + 1);
  const response = await fetch(url).catch(() => {
    throw new Error(`${address} cannot be fetched; if it is on another site, that site must allow this one`);
  });
  if (!response.ok) {
    throw new Error(`${address} cannot be fetched: the server answers ${response.status}`);
  }
  Opening.checkSize(name, Number(response.headers.get("content-length")));
  // The form's parser is the one that lets a stray % stand.
  const decoded = new URLSearchParams(`=${name.replace(/[+&]/g, encodeURIComponent)}`).get("");
  return readFile(new File([await response.blob()], decoded ?? name));
}

export function download({ name, bytes }: NamedBytes): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([bytes.slice()]));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
