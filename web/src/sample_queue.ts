// Samples on their way from the emulator's frames to the sound card's blocks.

/** Enough to ride out a slow frame. */
export const LEAD_SECONDS = 0.1;
/** What piles up beyond this, as after a stall of the sound card, is dropped. */
const LONGEST_SECONDS = 0.4;

export class SampleQueue {
  readonly #rate: number;
  #blocks: Float32Array[] = [];
  #isPlaying = false;
  /** How many samples wait. */
  length = 0;
  /** How often it has run dry. */
  gaps = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  push(block: Float32Array): void {
    this.#blocks.push(block);
    this.length += block.length;
    if (this.length > LONGEST_SECONDS * this.#rate) {
      this.#take(new Float32Array(this.length - Math.round(LEAD_SECONDS * this.#rate)));
    }
    this.#isPlaying ||= this.length >= LEAD_SECONDS * this.#rate;
  }

  /** Leaves `output` as it is while the queue fills. */
  play(output: Float32Array): void {
    if (this.#isPlaying && this.#take(output) < output.length) {
      this.#isPlaying = false;
      this.gaps += 1;
    }
  }

  #take(output: Float32Array): number {
    let count = 0;
    for (let block; count < output.length && (block = this.#blocks.shift()); ) {
      const part = block.subarray(0, output.length - count);
      output.set(part, count);
      count += part.length;
      if (part.length < block.length) {
        this.#blocks.unshift(block.subarray(part.length));
      }
    }
    this.length -= count;
    return count;
  }
}

/** What the worklet says of its queue after each block that it is sent. */
export interface Level {
  seconds: number;
  gaps: number;
}
