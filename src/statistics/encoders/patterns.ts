// The whole rounded row is one category, so the columns are not assumed to be independent.

import { failCell, loneRow, type Matrix, type Origin } from "../../data/matrix.js";
import { asCoded, columnOf } from "../../data/records.js";
import type { Encoder } from "./batch.js";
import { type CategoryBatch, type CategoryRow, categoryEncoder } from "./categories.js";

export function patternEncoder(
  names: readonly string[] | undefined,
  width: number,
): Encoder<Matrix, Float64Array, CategoryBatch, CategoryRow> {
  /** Halves round away from zero. A row with a missing cell has no pattern. */
  function patternOf(cells: Float64Array, origin: Origin, row: number): string | null {
    let key = "";
    let complete = true;
    for (let j = 0; j < cells.length; j++) {
      const step = Math.sign(cells[j]) * Math.floor(Math.abs(cells[j] / width) + 0.5);
      if (Math.abs(step) === Infinity) failCell(origin, row, j, cells[j], "is too large to round. Make it missing.");
      complete &&= !Number.isNaN(step);
      key += j === 0 ? step : `,${step}`;
    }
    return complete ? key : null;
  }

  return {
    encode(matrix) {
      const cells = new Float64Array(matrix.cols);
      const picked = new Int32Array(1);
      const patterns = columnOf("pattern", matrix.rows, (row) => {
        matrix.copyRows(picked.fill(row), cells);
        return patternOf(cells, matrix, row);
      });
      return categoryEncoder.encode([asCoded(patterns)]);
    },

    encodeRow: (cells) => [patternOf(cells, loneRow(names), 0)],
  };
}
