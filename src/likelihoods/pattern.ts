// The whole rounded row is one category, so the columns are not assumed to be independent.

import { failCell, loneRow, type Matrix } from "../data/matrix.js";
import { asCoded, columnOf } from "../data/records.js";
import { type CategoryInput, categorical } from "./categorical.js";
import type { Likelihood } from "./likelihood.js";
import type { Tally } from "./tally.js";

export function pattern(
  names: readonly string[] | undefined,
  width: number,
  alpha: number,
): Likelihood<Matrix, Float64Array, CategoryInput, Tally> {
  const inner = categorical(["pattern"], alpha);

  /** Halves round away from zero. A row with a missing cell has no pattern. */
  function patternOf(cells: Float64Array, source: Pick<Matrix, "names" | "where">, row: number): string | null {
    let key = "";
    let complete = true;
    for (let j = 0; j < cells.length; j++) {
      const step = Math.sign(cells[j]) * Math.floor(Math.abs(cells[j] / width) + 0.5);
      if (Math.abs(step) === Infinity) failCell(source, row, j, cells[j], "is too large to round. Make it missing.");
      complete &&= !Number.isNaN(step);
      key += j === 0 ? step : `,${step}`;
    }
    return complete ? key : null;
  }

  return {
    ...inner,

    encode(matrix) {
      const cells = new Float64Array(matrix.cols);
      const picked = new Int32Array(1);
      const patterns = columnOf("pattern", matrix.rows, (row) => {
        matrix.copyRows(picked.fill(row), cells);
        return patternOf(cells, matrix, row);
      });
      return inner.encode([asCoded(patterns)]);
    },

    derive(tallies, classes) {
      const scorer = inner.derive(tallies, classes);
      return {
        ...scorer,
        scoreRow: (row, contributions) => scorer.scoreRow([patternOf(row, loneRow(names), 0)], contributions),
      };
    },
  };
}
