import { failCell, type Origin } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { gaussianKernels } from "../../engine/gaussian/kernels.js";
import { scoreQuadratic } from "../../parameters/quadratic.js";
import type { QuadraticTerm } from "../../parameters/shapes.js";
import { rowsOf } from "../../parameters/tables.js";
import type { DenseBatch } from "../batches/dense.js";
import type { Extents, Scorer, Scorers } from "../scorer.js";
import { placesAmong } from "../scoring/entries.js";
import { TOO_LARGE } from "./moments.js";
import { bindQuadraticScreen, type QuadraticTables } from "./screen.js";

export const quadraticScorers: Scorers<QuadraticTerm, DenseBatch> = { block: blockScorer, row: scoreQuadratic };

function blockScorer(term: QuadraticTerm, { classes, columns }: Extents): Scorer<DenseBatch> {
  const cols = columns.length;
  const places = placesAmong(columns, term.columns);
  const [means, scales, offsets] = [term.means, term.scales, term.offsets].map((table) =>
    rowsOf(table, places, classes),
  );
  const tables = { classes, cols, means, scales, offsets };
  let table: Float64Array | undefined;

  /** Throws if a cell lies so far from some class that its score is not finite. */
  function refuseOverflow(cells: Float64Array, origin: Origin, row: number): void {
    for (let c = 0; c < classes; c++) {
      let total = 0;
      for (const [j, x] of cells.entries()) {
        if (!Number.isNaN(x)) total += ((x - means[j * classes + c]) * scales[j * classes + c]) ** 2;
        if (!Number.isFinite(total)) failCell(origin, row, j, x, TOO_LARGE);
      }
    }
  }

  return {
    bind({ matrix }) {
      const kernels = gaussianKernels();
      table ??= inLanes(tables);
      const resident = engine().scratch.resident(table);
      return ({ rows, values }, picks, count, joint) => {
        if (kernels.scoreGaussian(values, cols, picks, count, resident, classes, joint)) return;
        for (const i of picks.array.subarray(0, count)) {
          refuseOverflow(values.array.subarray(i * cols, (i + 1) * cols), matrix, rows[i]);
        }
      };
    },
    bindScreen: (batch, baseline) => bindQuadraticScreen(tables, batch, baseline),
  };
}

/** The parameters as `scoreGaussian` reads them. */
function inLanes({ classes, cols, means, scales, offsets }: QuadraticTables): Float64Array {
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
