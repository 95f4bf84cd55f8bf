// The C64's picture. It is enlarged by a whole number and then smoothly reduced to its place, so
// that its pixels are sharp and all of one size.

import type { Machine } from "./core";

const LARGEST_SCALE = 4;

export class Screen {
  readonly #canvas: HTMLCanvasElement;
  readonly #picture = document.createElement("canvas");

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
  }

  draw(machine: Machine): void {
    const { width, height } = machine;
    resize(this.#picture, width, height);
    const pixels = new Uint8ClampedArray(machine.picture().buffer as ArrayBuffer);
    this.#picture.getContext("2d")?.putImageData(new ImageData(pixels, width), 0, 0);

    const scale = Math.min(Math.max(Math.ceil(this.#scale() * devicePixelRatio - 0.01), 1), LARGEST_SCALE);
    resize(this.#canvas, width * scale, height * scale);
    const context = this.#canvas.getContext("2d", { alpha: false });
    if (context) {
      context.imageSmoothingEnabled = false;
      context.drawImage(this.#picture, 0, 0, width * scale, height * scale);
    }
  }

  /** The pixel of the picture that the pointer is over. */
  pixelAt({ clientX, clientY }: MouseEvent): [number, number] {
    const [box, scale] = [this.#canvas.getBoundingClientRect(), this.#scale()];
    return [
      Math.floor((clientX - box.left - box.width / 2) / scale + this.#picture.width / 2),
      Math.floor((clientY - box.top - box.height / 2) / scale + this.#picture.height / 2),
    ];
  }

  /** The picture fills as much of the canvas's box as it can. */
  #scale(): number {
    return Math.min(this.#canvas.clientWidth / this.#picture.width, this.#canvas.clientHeight / this.#picture.height);
  }
}

/** Setting a size clears a canvas, even if it is the same. */
function resize(canvas: HTMLCanvasElement, width: number, height: number): void {
  if (canvas.width !== width || canvas.height !== height) {
    [canvas.width, canvas.height] = [width, height];
  }
}
