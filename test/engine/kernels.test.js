// Each kernel against the reference, at every remainder of its tiles, with guard values around what it writes.

import { describe, expect, test } from "vitest";
import { engine, getBackend, setBackend } from "../../src/engine/backend.js";
import { columnsKernels } from "../../src/engine/columns.js";
import { countsKernels } from "../../src/engine/counts.js";
import { gaussianKernels } from "../../src/engine/gaussian.js";
import { rowsKernels } from "../../src/engine/rows.js";
import { generator, times } from "../support/data.js";

const GUARD = 0x5a;
const floats = (values) => Float64Array.from(values);
const ints = (values) => Int32Array.from(values);

/** Calls a kernel on copies of the typed arrays among `args`, and returns its result and what they then hold. */
function call(backend, name, args) {
  setBackend(backend);
  const kernels = { ...gaussianKernels(), ...countsKernels(), ...columnsKernels(), ...rowsKernels() };
  const { scratch } = engine();
  return scratch.frame(() => {
    const spans = args.map((arg) =>
      typeof arg === "number" ? arg : arg instanceof Int32Array ? scratch.ints(arg.length) : scratch.floats(arg.length),
    );
    const guards = spans.map(
      (span) =>
        span.array && new Uint8Array(scratch.buffer, span.array.byteOffset + span.array.byteLength, 64).fill(GUARD),
    );
    for (const [i, span] of spans.entries()) span.array?.set(args[i]);
    const result = kernels[name](...spans);
    return {
      result,
      arrays: spans.map((span) => span.array?.slice()),
      intact: guards.every((guard) => guard?.every((byte) => byte === GUARD) ?? true),
    };
  });
}

function check(name, args, outputs) {
  const [actual, expected] = [process.env.BACKEND, "reference"].map((backend) => call(backend, name, args));
  const view = ({ result, arrays }) => ({ result, arrays: outputs(arrays) });
  expect(actual.intact).toBe(true);
  expect(view(actual)).toBeNear(view(expected), 1e-13);
}

test("the backend under test is the one in use", () => {
  expect(getBackend()).toBe(process.env.BACKEND);
});

const shapes = [1, 2, 3, 4, 5, 8, 9, 33].flatMap((rows) =>
  [1, 2, 3, 4, 7, 8, 9, 17].flatMap((cols) => [1, 2, 3, 6, 7, 10, 11, 23].map((classes) => ({ rows, cols, classes }))),
);

function* cases() {
  for (const [seed, shape] of shapes.entries()) {
    const random = generator(seed);
    const fill = (length, make = random.normal) => floats(times(length, make));
    const { rows, cols, classes } = shape;
    const picks = ints(times(rows, (r) => r).filter((r) => r === 0 || random.below(5) > 0));
    const gaps = (block) => block.map((x) => (random.below(4) === 0 ? Number.NaN : x));
    const cells = ints(times(rows, () => random.below(classes)));
    const weights = fill(rows, () => 0.5 + random.uniform());
    yield {
      ...shape,
      random,
      fill,
      picks,
      gaps,
      cells,
      weights,
      block: fill(rows * cols),
      joint: fill(rows * classes),
      pairs: (cols + 1) >> 1,
    };
  }
}

describe("agrees with the reference:", () => {
  test("moments", () => {
    for (const { rows, cols, classes, pairs, block, gaps, cells, weights } of cases()) {
      const state = new Float64Array(classes * 8 * pairs);
      const column = (at) => 2 * Math.floor((at % (8 * pairs)) / 8) + (at % 2);
      const used = (arrays) => arrays[5].filter((_, at) => column(at) < cols);
      const order = ints(cells.keys()).sort((a, b) => cells[a] - cells[b]);
      const args = [block, rows, cols, cells, order, state];
      check("addMoments", args, used);
      check("addMoments", args.with(5, call("reference", "addMoments", args).arrays[5]), used);
      check("addMoments", args.with(0, block.with(block.length - 1, Infinity)), () => []);
      check("addMomentsWithGaps", [gaps(block), rows, cols, cells, weights, state], used);
    }
  });

  test("Gaussian scores", () => {
    for (const { cols, classes, pairs, block, gaps, picks, joint, random } of cases()) {
      const table = times(classes, () => {
        const padded = () => times(2 * pairs, (j) => (j < cols ? random.normal() : 0));
        const [means, scales, norms] = times(3, padded);
        const sums = [0, 1].map((lane) => norms.reduce((sum, norm, j) => (j % 2 === lane ? sum + norm : sum), 0));
        return [times(pairs, (p) => [means, scales].flatMap((list) => list.slice(2 * p, 2 * p + 2))), norms, sums];
      }).flat(3);
      for (const rows of [block, gaps(block)]) {
        check("scoreGaussian", [rows, cols, picks, picks.length, floats(table), classes, joint], (arrays) => arrays[6]);
      }
    }
  });

  test("counts", () => {
    for (const { rows, cols, classes, block, fill, picks, joint, cells, weights } of cases()) {
      const room = [new Int32Array(rows + 1), new Int32Array(rows * cols), new Float64Array(rows * cols)];
      const kept = ([starts, indices, values]) => [
        starts,
        indices.slice(0, starts[rows]),
        values.slice(0, starts[rows]),
      ];
      const args = [block, rows, cols, -0.5, 0.5, ...room];
      for (const dense of [block, block.map((x, at) => (at % 11 === 10 ? x : 0))]) {
        check("gatherEntries", args.with(0, dense), (arrays) => kept(arrays.slice(5)));
      }
      const [starts, indices, values] = kept(call("reference", "gatherEntries", args).arrays.slice(5));
      const table = fill(cols * classes);
      for (const step of [0, 1]) {
        const entries = [starts, indices, values, step];
        check("addCounts", [...entries, rows, cells, weights, table, cols, classes], (arrays) => arrays[7]);
        check("scoreCounts", [...entries, picks, picks.length, table, classes, joint], (arrays) => arrays[8]);
      }
      check("entriesWithin", [indices, values, indices.length, cols, -2, 2], () => []);
      check("entriesWithin", [indices, values, indices.length, cols - 1, -9, 9], () => []);
    }
  });

  test("columns, codes and bins", () => {
    for (const { rows, cols, block, gaps, picks, random } of cases()) {
      const offsets = floats(times(cols + 1, (j) => 3 * j));
      const slots = new Int32Array(rows * cols);
      const codes = gaps(block.map(() => (random.below(40) === 0 ? random.pick([-1, 0.5, 3, 1e10]) : random.below(3))));
      const edges = floats(times(3 * cols, (i) => (i % 3) - 1));
      check("interleave", [block, rows, cols, block], (arrays) => arrays[3]);
      check("locateCodes", [codes, cols, picks, picks.length, offsets, slots], (arrays) => arrays[5]);
      check(
        "locateBins",
        [gaps(block.map((x, i) => (i % 2 ? Math.round(x) : x))), cols, picks, picks.length, offsets, edges, slots],
        (arrays) => arrays[6],
      );
    }
  });

  test("arg-max and log-sum-exp", () => {
    for (const { rows, classes, joint, fill, picks, random } of cases()) {
      const wild = joint.map((x, at) => (at % classes === 0 ? x : random.pick([x, x, 0, 300 * x, -Infinity])));
      const args = [wild, rows, classes, new Int32Array(rows)];
      check("fillRows", [fill(classes), classes, picks, picks.length, joint], (arrays) => arrays[4]);
      check("argMax", args, (arrays) => arrays[3]);
      check("argMax", args.with(0, wild.with(0, -Infinity)), (arrays) => arrays[3]);
      const best = call("reference", "argMax", args).arrays[3];
      check("normalize", [wild, rows, classes, best, joint, new Float64Array(rows)], (arrays) => [
        arrays[0],
        arrays[4],
        arrays[5],
      ]);
    }
  });
});
