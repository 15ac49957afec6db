// Calls a kernel as the library does, and checks that it writes nothing but its outputs.

import { expect } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { generator, times } from "./data.js";

export const floats = (values) => Float64Array.from(values);
export const ints = (values) => Int32Array.from(values);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Kernels may read past an array, and no answer may depend on what is there. As floats, these are 1e127 and NaN. */
const GUARDS = [0x5a, 0xff];
const GUARD_BYTES = 64;
const ALLOCATORS = { Float64Array: "floats", Float32Array: "singles", Int32Array: "ints", Uint8Array: "bytes" };
let calls = 0;

/**
 * `inputs` are numbers and typed arrays, in the kernel's order. Those that it may write are wrapped as `{ out: array }`.
 * Returns `{ result }`, and each output under its name.
 */
export function call(kernel, inputs) {
  const { scratch } = engine();
  return scratch.frame(() => {
    const before = scratch.bytes(0);
    const args = Object.entries(inputs).map(([name, input]) => {
      const values = input.out ?? input;
      const span = typeof input === "number" ? undefined : scratch[ALLOCATORS[values.constructor.name]](values.length);
      return { name, values, span, output: input.out !== undefined };
    });
    // From address 0, so that the binaries' constants are watched too.
    const memory = Buffer.from(scratch.buffer, 0, scratch.bytes(0) + GUARD_BYTES);
    memory.fill(GUARDS[calls++ % GUARDS.length], Number(before));
    for (const { span, values } of args) span?.array.set(values);
    const untouched = Buffer.from(memory);

    const outcome = { result: kernel(...args.map(({ span, values }) => span ?? values)) };
    for (const { name, span, values } of args.filter(({ output }) => output)) {
      outcome[name] = span.array.slice();
      span.array.set(values);
    }
    expect(memory.equals(untouched), "only the outputs are written").toBe(true);
    return outcome;
  });
}

/** Every combination of the sizes, each with seeded draws of its own. */
export function shapes(sizes) {
  const combinations = Object.entries(sizes).reduce(
    (partials, [name, values]) => partials.flatMap((partial) => values.map((value) => ({ ...partial, [name]: value }))),
    [{}],
  );
  return combinations.map((shape, seed) => ({ ...shape, random: generator(seed) }));
}

export const matrix = (rows, cols, make) => times(rows, (r) => times(cols, (j) => make(r, j)));

export const withGaps = (X, random) => X.map((row) => row.map((x) => (random.below(4) === 0 ? Number.NaN : x)));

/** `count` of `count + 2` rows, out of order, so that some are always left alone. */
export function picksOf(count, random) {
  const rows = times(count + 2, (r) => r);
  return times(count, () => rows.splice(random.below(rows.length), 1)[0]);
}
