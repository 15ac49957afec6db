import { failCell } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { matricesKernels } from "../../engine/matrices/kernels.js";
import { scoreDiscriminant } from "../../parameters/discriminant.js";
import type { DiscriminantTerm } from "../../parameters/shapes.js";
import { rowsOf } from "../../parameters/tables.js";
import type { DenseBatch } from "../batches/dense.js";
import { TOO_LARGE } from "../gaussian/moments.js";
import type { Extents, Scorer, Scorers } from "../scorer.js";
import { placesAmong } from "../scoring/entries.js";

/** No sum of scores below this can overflow. */
const LARGEST_SCORE = 1e300;

export const discriminantScorers: Scorers<DiscriminantTerm, DenseBatch> = {
  row: scoreDiscriminant,
  block: blockScorer,
};

function blockScorer(term: DiscriminantTerm, { classes, columns }: Extents): Scorer<DenseBatch> {
  const cols = columns.length;
  const places = placesAmong(columns, term.columns);
  const [centres, weights] = [rowsOf(term.centres, places, 1), rowsOf(term.weights, places, classes)];
  const reach = centres.map((_, j) => {
    const largest = weights
      .subarray(j * classes, (j + 1) * classes)
      .reduce((most, weight) => Math.max(most, Math.abs(weight)), 0);
    return Math.min(LARGEST_SCORE / largest, Number.MAX_VALUE);
  });
  return {
    bind({ matrix }) {
      const kernels = matricesKernels();
      const { scratch } = engine();
      const [table, ...bounds] = [
        scratch.resident(weights),
        scratch.resident(centres),
        scratch.resident(reach),
      ] as const;
      return ({ rows, values }, picks, count, joint) =>
        scratch.frame(() => {
          const centred = scratch.floats(count * cols);
          if (!kernels.centreRows(values, cols, picks, count, ...bounds, centred)) {
            const at = centred.array.findIndex((z, index) => Math.abs(z) > reach[index % cols]);
            const [i, j] = [picks.array[Math.floor(at / cols)], at % cols];
            failCell(matrix, rows[i], j, values.array[i * cols + j], TOO_LARGE);
          }
          kernels.addProduct(centred, count, cols, table, classes, picks, joint);
        });
    },
  };
}
