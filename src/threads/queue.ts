// How threads share out one call's chunks while the caller is blocked, and so cannot receive messages.
//
// Any thread claims the next chunk. A worker leaves its result in a ring of slots in shared memory, and the caller takes
// the results in order. No chunk is claimed until its slot is free, so memory does not grow with the rows.

import { fail } from "../errors.js";

/** One call's work, as each thread sees it. */
export interface Task<Result> {
  run(chunk: number): Result;
  /** To and from arrays of bytes, which is how a result leaves a worker. */
  pack(result: Result): ArrayBufferView[];
  unpack(parts: ArrayBuffer[]): Result;
}

/** Plain data, to be posted to the workers. */
export interface Queue {
  readonly chunks: number;
  readonly slots: number;
  readonly slotBytes: number;
  readonly ring: SharedArrayBuffer;
  /** The two counters below, and then each chunk's state. */
  readonly control: Int32Array;
}

const CLAIMED = 0;
const TAKEN = 1;
const STATES = 2;

const WAITING = 0;
const DONE = 1;
/** It threw, or its result is too large for a slot. The caller then runs it, and so meets any error itself. */
const DECLINED = 2;

/** The caller waits in naps, and counts those, so that a machine that was suspended does not look dead. */
const NAP_MS = 100;
const LEAST_PATIENCE_MS = 5000;
/** How many times slower than the caller a worker may be. */
const SLOWNESS = 100;

export function createQueue(chunks: number, slots: number, bytes: number): Queue {
  const slotBytes = 8 * Math.ceil(bytes / 8);
  const control = new Int32Array(new SharedArrayBuffer(4 * (STATES + chunks)));
  // The first chunk is the caller's.
  control[CLAIMED] = 1;
  return { chunks, slots, slotBytes, control, ring: new SharedArrayBuffer(slots * slotBytes) };
}

/** The next chunk that has a free slot, or -1. */
function claim({ chunks, slots, control }: Queue): number {
  for (;;) {
    const next = Atomics.load(control, CLAIMED);
    if (next >= Math.min(chunks, Atomics.load(control, TAKEN) + slots)) return -1;
    if (Atomics.compareExchange(control, CLAIMED, next, next + 1) === next) return next;
  }
}

/** A worker's part. It returns once every chunk is claimed. */
export function serve<Result>(queue: Queue, task: Task<Result>): void {
  const { chunks, control } = queue;
  for (;;) {
    const taken = Atomics.load(control, TAKEN);
    const chunk = claim(queue);
    if (chunk >= 0) {
      Atomics.store(control, STATES + chunk, attempt(queue, task, chunk));
      Atomics.notify(control, STATES + chunk);
    } else if (Atomics.load(control, CLAIMED) >= chunks) return;
    else Atomics.wait(control, TAKEN, taken);
  }
}

function attempt<Result>(queue: Queue, task: Task<Result>, chunk: number): number {
  try {
    write(slotOf(queue, chunk), task.pack(task.run(chunk)));
    return DONE;
  } catch {
    return DECLINED;
  }
}

/** The caller's part: it works too, and visits every chunk's result in order. */
export function drain<Result>(queue: Queue, task: Task<Result>, visit: (result: Result) => void): void {
  const { chunks, control } = queue;
  try {
    const start = performance.now();
    const own = new Map([[0, task.run(0)]]);
    const patience = LEAST_PATIENCE_MS + SLOWNESS * (performance.now() - start);
    for (let chunk = 0; chunk < chunks; chunk++) {
      for (let waited = 0; !own.has(chunk) && Atomics.load(control, STATES + chunk) === WAITING; ) {
        const other = claim(queue);
        if (other >= 0) own.set(other, task.run(other));
        else if (Atomics.wait(control, STATES + chunk, WAITING, NAP_MS) === "timed-out") waited += NAP_MS;
        if (waited > patience) failDead();
      }
      const done = Atomics.load(control, STATES + chunk) === DONE;
      const result = done ? task.unpack(read(slotOf(queue, chunk))) : (own.get(chunk) ?? task.run(chunk));
      own.delete(chunk);
      setTaken(control, chunk + 1);
      visit(result);
    }
  } finally {
    // After an error, this lets the workers go.
    Atomics.store(control, CLAIMED, chunks);
    setTaken(control, chunks);
  }
}

export function failDead(cause?: unknown): never {
  const problem = "A thread has died, perhaps for lack of memory, so the threads are stopped.";
  return fail("THREAD_FAILED", `${problem} Try again without them, or call startThreads again.`, cause);
}

function setTaken(control: Int32Array, taken: number): void {
  Atomics.store(control, TAKEN, taken);
  Atomics.notify(control, TAKEN);
}

function slotOf({ ring, slots, slotBytes }: Queue, chunk: number): Uint8Array {
  return new Uint8Array(ring, (chunk % slots) * slotBytes, slotBytes);
}

/** Each part follows its length, and -1 ends them. Throws if they do not fit. */
function write(slot: Uint8Array, parts: readonly ArrayBufferView[]): void {
  const lengths = new DataView(slot.buffer, slot.byteOffset, slot.length);
  let at = 0;
  for (const { buffer, byteOffset, byteLength } of parts) {
    lengths.setInt32(at, byteLength);
    slot.set(new Uint8Array(buffer, byteOffset, byteLength), at + 4);
    at += 4 + byteLength;
  }
  lengths.setInt32(at, -1);
}

function read(slot: Uint8Array): ArrayBuffer[] {
  const lengths = new DataView(slot.buffer, slot.byteOffset, slot.length);
  const parts: ArrayBuffer[] = [];
  for (let at = 0, length = lengths.getInt32(0); length >= 0; at += 4 + length, length = lengths.getInt32(at)) {
    parts.push(slot.slice(at + 4, at + 4 + length).buffer);
  }
  return parts;
}
