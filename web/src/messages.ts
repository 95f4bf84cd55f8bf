// Messages over the foot of the screen. Each stays for the time that it takes to read, or until it
// is clicked.

const [GLANCE_MS, CHARACTER_MS] = [5000, 60];
const MOST_SHOWN = 3;

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export class Messages {
  readonly #list: HTMLElement;
  readonly #waiting: string[] = [];

  constructor(list: HTMLElement) {
    this.#list = list;
  }

  show(text: string): void {
    const isKnown = this.#waiting.includes(text) || [...this.#list.children].some((shown) => shown.textContent === text);
    if (!isKnown) {
      this.#waiting.push(text);
      this.#showNext();
    }
  }

  #showNext(): void {
    const text = this.#list.childElementCount < MOST_SHOWN ? this.#waiting.shift() : undefined;
    if (text !== undefined) {
      const message = this.#list.appendChild(document.createElement("p"));
      message.textContent = text;
      message.onclick = () => {
        message.remove();
        this.#showNext();
      };
      setTimeout(() => message.click(), GLANCE_MS + CHARACTER_MS * text.length);
    }
  }
}
