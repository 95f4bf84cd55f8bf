// Runs on the browser's sound thread, and plays what the speaker sends it.

import { type Level, SampleQueue } from "./sample_queue";

// TypeScript's own types leave out this thread's globals.
declare const sampleRate: number;
declare class AudioWorkletProcessor {
  port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

registerProcessor(
  "life64",
  class extends AudioWorkletProcessor {
    readonly #queue = new SampleQueue(sampleRate);

    constructor() {
      super();
      this.port.onmessage = ({ data }: MessageEvent<Float32Array>) => {
        this.#queue.push(data);
        this.port.postMessage({ seconds: this.#queue.length / sampleRate, gaps: this.#queue.gaps } satisfies Level);
      };
    }

    process(_inputs: unknown, outputs: Float32Array[][]): boolean {
      const output = outputs[0]?.[0];
      if (output) {
        this.#queue.play(output);
      }
      return true;
    }
  },
);
