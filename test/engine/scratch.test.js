import { beforeEach, describe, expect, test } from "vitest";
import { engine } from "../../src/engine/backend.js";
import { rowsKernels } from "../../src/engine/rows/kernels.js";
import { Scratch } from "../../src/engine/scratch.js";
import { floats } from "../support/kernels.js";

const BASE = 128;
const MOST_BYTES = 2 ** 26;

let scratch;
beforeEach(() => {
  scratch = new Scratch(BASE, (bytes) => new ArrayBuffer(bytes > MOST_BYTES ? -1 : bytes));
});

const outgrow = (memory) => memory.bytes(memory.buffer.byteLength);

test("spans start above the base, on cache lines, with 64 bytes to read past each", () => {
  const spans = [scratch.bytes(1), scratch.ints(16), scratch.floats(9), scratch.bytes(0)];
  expect(spans.map(Number)).toEqual([128, 256, 384, 576]);
  expect(Number(spans[2].from(3))).toBe(384 + 24);
  expect(spans[2].from(3).array).toHaveLength(6);
});

test("a frame frees what it allocated, even if it throws", () => {
  const failing = () =>
    scratch.frame(() => {
      scratch.floats(100);
      throw new Error("stop");
    });
  expect(failing).toThrow("stop");
  expect(scratch.frame(() => Number(scratch.floats(1)))).toBe(BASE);
  expect(Number(scratch.floats(1))).toBe(BASE);
});

test("zeros clears what an earlier frame left", () => {
  scratch.frame(() => scratch.floats(3).array.fill(7));
  expect(scratch.zeros(3).array).toEqual(floats([0, 0, 0]));
});

test("more than can be had is refused, and nothing is lost", () => {
  const span = scratch.resident(floats([1, 2]));
  expect(() => scratch.bytes(MOST_BYTES)).toFailWith("LIMIT_EXCEEDED", /working memory/);
  expect(span.array).toEqual(floats([1, 2]));
});

test("when memory moves, spans keep their contents and kernels follow them", () => {
  const { scratch: shared } = engine();
  const kernels = rowsKernels();
  shared.frame(() => {
    const [joint, best, out, sums] = [shared.floats(2), shared.ints(1), shared.floats(2), shared.floats(1)];
    joint.array.set([Math.log(1), Math.log(3)]);
    best.array.set([1]);
    const { buffer } = shared;
    outgrow(shared);
    expect(shared.buffer === buffer).toBe(false);
    kernels.normalize(joint, 1, 2, best, out, sums);
    expect(out.array).toBeNear([0.25, 0.75]);
  });
});

describe("a resident table", () => {
  const table = floats([1, 2, 3]);
  const read = (source) => scratch.frame(() => scratch.resident(source).array.slice());

  test("is not copied again while it lies untouched", () => {
    const changing = table.slice();
    read(changing);
    changing.fill(0);
    expect(read(changing)).toEqual(table);
  });

  test.each([
    ["another span has overwritten it", () => scratch.frame(() => scratch.zeros(1))],
    ["another table has overwritten it", () => read(floats([4, 5, 6]))],
    ["memory has moved", () => scratch.frame(() => outgrow(scratch))],
    ["its place is taken", () => scratch.zeros(1)],
  ])("is right after %s", (_, disturb) => {
    read(table);
    disturb();
    expect(read(table)).toEqual(table);
  });

  test("is not overwritten by the spans that follow its reuse", () => {
    read(table);
    const span = scratch.resident(table);
    scratch.zeros(3);
    expect(span.array).toEqual(table);
  });
});
