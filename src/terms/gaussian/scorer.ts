import { failCell, loneRow, type Origin } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { gaussianKernels } from "../../engine/gaussian/kernels.js";
import type { DenseBatch } from "../batches/dense.js";
import type { Names, Scorer } from "../scorer.js";
import { bindNormals, type Normals } from "./held-out.js";
import { TOO_LARGE } from "./moments.js";
import { bindQuadraticScreen } from "./screen.js";

/** Each filled cell scores offset - ((x - mean) * scale)^2. The three tables are columns x classes. */
export interface Quadratic {
  readonly shape: "quadratic";
  readonly classes: number;
  readonly means: Float64Array;
  readonly scales: Float64Array;
  readonly offsets: Float64Array;
  /** The columns that say nothing, whose parameters are 0. */
  readonly skipped: readonly boolean[];
  /** For leave-one-out. */
  readonly normals: Normals;
}

export function quadraticScorer(parameters: Quadratic, names: Names): Scorer<DenseBatch, Float64Array> {
  const { classes, means, scales, offsets, skipped } = parameters;
  const cols = skipped.length;
  const distance = (x: number, at: number): number => ((x - means[at]) * scales[at]) ** 2;
  let table: Float64Array | undefined;

  /** Throws if a cell lies so far from some class that its score is not finite. */
  function refuseOverflow(cells: Float64Array, origin: Origin, row: number): void {
    for (let c = 0; c < classes; c++) {
      let total = 0;
      for (const [j, x] of cells.entries()) {
        if (!Number.isNaN(x)) total += distance(x, j * classes + c);
        if (!Number.isFinite(total)) failCell(origin, row, j, x, TOO_LARGE);
      }
    }
  }

  return {
    bind({ matrix }) {
      const kernels = gaussianKernels();
      table ??= inLanes(parameters);
      const resident = engine().scratch.resident(table);
      return ({ rows, values }, picks, count, joint) => {
        if (kernels.scoreGaussian(values, cols, picks, count, resident, classes, joint)) return;
        for (const i of picks.array.subarray(0, count)) {
          refuseOverflow(values.array.subarray(i * cols, (i + 1) * cols), matrix, rows[i]);
        }
      };
    },

    bindScreen: (batch, baseline) => bindQuadraticScreen(parameters, batch, baseline),
    bindHeldOut: () => bindNormals(parameters.normals, classes),

    scoreRow(cells, contributions) {
      let total = 0;
      for (let j = 0; j < cols; j++) {
        const x = cells[j];
        const feature = names ? names[j] : j;
        if (Number.isNaN(x) || (skipped[j] && Number.isFinite(x))) {
          contributions.skip(feature, x);
          continue;
        }
        const sums = contributions.add(feature, x);
        for (let c = 0, at = j * classes; c < classes; c++, at++) {
          const squared = distance(x, at);
          sums[c] += offsets[at] - squared;
          total += squared;
        }
      }
      if (!Number.isFinite(total)) refuseOverflow(cells, loneRow(names), 0);
    },
  };
}

/** The parameters as `scoreGaussian` reads them. */
function inLanes({ classes, means, scales, offsets, skipped: { length: cols } }: Quadratic): Float64Array {
  const pairs = (cols + 1) >> 1;
  const table = new Float64Array(classes * (6 * pairs + 2));
  for (let c = 0, base = 0; c < classes; c++, base += 6 * pairs + 2) {
    for (let j = 0, from = c; j < cols; j++, from += classes) {
      const at = base + 4 * (j >> 1) + (j & 1);
      table[at] = means[from];
      table[at + 2] = scales[from];
      table[base + 4 * pairs + j] = -offsets[from];
      table[base + 6 * pairs + (j & 1)] -= offsets[from];
    }
  }
  return table;
}
