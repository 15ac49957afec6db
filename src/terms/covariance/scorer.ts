// Quadratic parameters with a whitening matrix, which score all their columns together.

import { failCell, loneRow, type Origin } from "../../data/matrix.js";
import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { WORK } from "../../engine/student/contract.js";
import { studentKernels } from "../../engine/student/kernels.js";
import { decayOf, distanceOf, presentIn, triangle } from "../../parameters/student.js";
import type { DenseBatch, DenseBlock } from "../batches/dense.js";
import { TOO_LARGE } from "../gaussian/moments.js";
import type { Names, Scorer } from "../scorer.js";

const FEATURE = "(joint)";

/** A row's distance is |whitening z|^2, where z is the row less the means, with 0 for a missing cell. */
export interface Ellipsoid {
  readonly offset: number;
  readonly means: Float64Array;
  /** A lower triangle, by rows. */
  readonly whitening: Float64Array;
}

/** A row with p cells present scores p x offset - (freedom + p) log(1 + distance / freedom) / 2. */
export interface Whitened {
  readonly shape: "quadratic";
  readonly freedom: number;
  /** 1 for each column that counts towards p. The others are 0, here and in every whitening. */
  readonly used: Float64Array;
  readonly byClass: readonly Ellipsoid[];
  /** For leave-one-out: a class with no rows. */
  readonly vacant: Ellipsoid;
  /**
   * A training row's distance from its own class once it is taken out, and what its score gains besides. Nothing, if
   * that leaves the class vacant.
   */
  without(distance: number, p: number, own: number, weight: number): { distance: number; gain: number } | undefined;
}

export function whitenedScorer(
  { freedom, used, byClass, vacant, without }: Whitened,
  names: Names,
): Scorer<DenseBatch, Float64Array> {
  const cols = used.length;
  const classes = byClass.length;
  const size = 1 + cols + triangle(cols);
  const table = new Float64Array((classes + 1) * size);
  for (const [c, { offset, means, whitening }] of [...byClass, vacant].entries()) {
    table[c * size] = offset;
    table.set(means, c * size + 1);
    table.set(whitening, c * size + 1 + cols);
  }
  const centred = new Float64Array(cols);
  const lone = loneRow(names);
  const scoreOf = (c: number, q: number, p: number): number => p * table[c * size] - decayOf(q, p, freedom);

  /** The distance from class c of the row that begins at `start`. If that is not finite, blames the farthest cell. */
  function checkedDistance(cells: Float64Array, start: number, c: number, origin: Origin, row: number): number {
    const q = distanceOf(cells, start, cols, table, c * size, centred);
    if (q < Infinity) return q;
    const { whitening } = byClass[c] ?? vacant;
    const reach = centred.map((z, j) => Math.abs(Number.isFinite(z) ? z * whitening[triangle(j) + j] : z));
    const j = reach.indexOf(Math.max(...reach));
    return failCell(origin, row, j, cells[start + j], TOO_LARGE);
  }

  /** The block scorer, which also gives each picked row's distances. */
  function bind({ matrix }: DenseBatch): (block: DenseBlock, picks: Ints, count: number, joint: Floats) => Floats {
    const kernels = studentKernels();
    const { scratch } = engine();
    const placed = [scratch.resident(used), scratch.resident(table)] as const;
    const work = scratch.floats(WORK.scoreStudent * (cols + 1));
    return ({ rows, values }, picks, count, joint) => {
      const distances = scratch.floats(joint.length);
      if (!kernels.scoreStudent(values, cols, picks, count, ...placed, classes, freedom, work, distances, joint)) {
        for (const i of picks.array.subarray(0, count)) {
          for (let c = 0; c < classes; c++) checkedDistance(values.array, i * cols, c, matrix, rows[i]);
        }
      }
      return distances;
    };
  }

  return {
    bind(batch) {
      const score = bind(batch);
      return (block, picks, count, joint) => engine().scratch.frame(() => score(block, picks, count, joint));
    },

    /** Every class is scored as it stands, and then the row's own is corrected. */
    bindHeldOut(batch) {
      const score = bind(batch);
      return (block, own, weights, joint) => {
        const held = range(own.length).filter((i) => own.array[i] >= 0);
        const picks = engine().scratch.ints(held.length);
        picks.array.set(held);
        const distances = score(block, picks, held.length, joint).array;
        const [cells, sums] = [block.values.array, joint.array];
        for (const i of held) {
          const c = own.array[i];
          const q = distances[i * classes + c];
          const p = presentIn(cells, i * cols, used, cols);
          const rest = without(q, p, c, weights.array[i]);
          const heldOut = rest
            ? scoreOf(c, rest.distance, p) + rest.gain
            : scoreOf(classes, checkedDistance(cells, i * cols, classes, batch.matrix, block.rows[i]), p);
          sums[i * classes + c] += heldOut - scoreOf(c, q, p);
        }
      };
    },

    scoreRow(cells, contributions) {
      const p = presentIn(cells, 0, used, cols);
      if (p === 0) {
        // Even a column that says nothing takes no infinite cell.
        checkedDistance(cells, 0, 0, lone, 0);
        contributions.skip(FEATURE, null);
        return;
      }
      const sums = contributions.add(FEATURE, null);
      for (let c = 0; c < classes; c++) sums[c] += scoreOf(c, checkedDistance(cells, 0, c, lone, 0), p);
    },
  };
}
