import assert from "node:assert/strict";
import { test } from "node:test";

import { SampleQueue } from "../src/sample_queue";

const counting = (from: number, length: number): Float32Array => Float32Array.from({ length }, (_, at) => from + at);

function played(queue: SampleQueue, length: number): number[] {
  const output = new Float32Array(length);
  queue.play(output);
  return [...output];
}

test("it waits for its lead, plays in order across blocks, and counts running dry", () => {
  const queue = new SampleQueue(50);
  queue.push(counting(1, 3));
  assert.deepEqual(played(queue, 2), [0, 0]);
  queue.push(counting(4, 3));
  assert.deepEqual([played(queue, 4), queue.gaps], [[1, 2, 3, 4], 0]);
  assert.deepEqual([played(queue, 4), queue.gaps], [[5, 6, 0, 0], 1]);
});

test("what piles up is dropped down to the lead", () => {
  const queue = new SampleQueue(50);
  queue.push(counting(1, 30));
  assert.deepEqual(played(queue, 5), [26, 27, 28, 29, 30]);
});
