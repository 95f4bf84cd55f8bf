// A player's elements. They lie in a shadow root, out of reach of the page's styles.

import styles from "./player.css";
import markup from "./player.html";

export class View {
  readonly #root: ShadowRoot;
  readonly frame: HTMLElement;
  readonly screen: HTMLCanvasElement;

  constructor(host: HTMLElement) {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    this.#root = host.attachShadow({ mode: "open" });
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.innerHTML = markup;
    this.frame = this.#root.firstElementChild as HTMLElement;
    this.screen = this.get("screen", HTMLCanvasElement);
  }

  get<T extends HTMLElement>(id: string, kind: new () => T): T {
    const element = this.#root.getElementById(id);
    if (element instanceof kind) {
      return element;
    }
    throw new TypeError(`the player has no such element as ${id}`);
  }

  element(id: string): HTMLElement {
    return this.get(id, HTMLElement);
  }

  /** These two are called in every frame, and leave the page alone unless something has changed. */
  setText(id: string, text: string): void {
    if (this.element(id).textContent !== text) {
      this.element(id).textContent = text;
    }
  }

  setPressed(id: string, isPressed: boolean): void {
    if (this.element(id).ariaPressed !== String(isPressed)) {
      this.element(id).ariaPressed = String(isPressed);
    }
  }

  focusScreen(): void {
    this.screen.focus({ preventScroll: true });
  }
}
