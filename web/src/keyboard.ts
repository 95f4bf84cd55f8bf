// The computer's keyboard and clipboard, while the screen has the focus. The core knows the keys.

import type { Machine } from "./core";

export function connectKeyboard(screen: HTMLElement, machine: Machine): void {
  screen.addEventListener("keydown", (event) => {
    if (!isBrowsers(event) && machine.pressKey(event.code, event.key, isShortcut(event), event.repeat)) {
      event.preventDefault();
    }
  });
  screen.addEventListener("keyup", (event) => machine.releaseKey(event.code));
  screen.addEventListener("blur", () => machine.releaseKeys());

  // These go to the page and not to the focus, unless that is a text field.
  const whileFocused = (act: (data: DataTransfer) => void) => (event: ClipboardEvent) => {
    if (event.clipboardData && screen.matches(":focus")) {
      act(event.clipboardData);
      event.preventDefault();
    }
  };
  document.addEventListener("paste", whileFocused((data) => machine.paste(data.getData("text/plain"))));
  document.addEventListener("copy", whileFocused((data) => data.setData("text/plain", machine.copy())));
}

/** AltGr, which types a symbol, reads as Ctrl with Alt on Windows. */
function isShortcut(event: KeyboardEvent): boolean {
  return event.altKey && !event.ctrlKey;
}

/** Tab moves the focus on. Ctrl stays the browser's, but alone and with the digits, which are colours. */
function isBrowsers(event: KeyboardEvent): boolean {
  const isCommand = event.ctrlKey && !event.altKey && /^(Key|Minus|Equal)/.test(event.code);
  return event.key === "Tab" || event.metaKey || isCommand;
}
