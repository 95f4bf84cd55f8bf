// Plays the SID's samples. The sound card's clock is not the page's, so the samples are stretched
// a little to keep its queue as long as it should be.

import type { Machine } from "./core";
import { LEAD_SECONDS, type Level } from "./sample_queue";

/** A sixth of a semitone. */
const MOST_STRETCH = 0.01;
const SMOOTHING = 0.05;

export class Speaker {
  #context?: AudioContext;
  #node?: AudioWorkletNode;
  #seconds = LEAD_SECONDS;
  /** How often the sound has run dry, which a pause or warp does too. */
  gaps = 0;

  /** Browsers allow this only in answer to a key or a touch. */
  async start(): Promise<void> {
    if (this.#context) {
      return this.#context.resume();
    }
    const context = (this.#context = new AudioContext());
    if (!isSecureContext) {
      throw new Error("there is no sound, since browsers allow it only on https and on localhost");
    }
    await context.audioWorklet.addModule(new URL("worklet.js", import.meta.url));
    this.#node = new AudioWorkletNode(context, "life64", { numberOfInputs: 0, outputChannelCount: [1] });
    this.#node.port.onmessage = ({ data }: MessageEvent<Level>) => {
      this.#seconds += (data.seconds - this.#seconds) * SMOOTHING;
      this.gaps = data.gaps;
    };
    this.#node.connect(context.destination);
  }

  async stop(): Promise<void> {
    await this.#context?.suspend();
  }

  play(machine: Machine): void {
    const samples = machine.takeSamples();
    if (samples.length > 0) {
      this.#node?.port.postMessage(samples, [samples.buffer]);
    }
    const rate = this.#node && this.#context?.state === "running" ? this.#context.sampleRate : undefined;
    machine.listen(rate, 1 + MOST_STRETCH * Math.max(1 - this.#seconds / LEAD_SECONDS, -1));
  }
}
