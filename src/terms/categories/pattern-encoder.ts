// The whole rounded row is one category, so the columns are not assumed to be independent.

import { Dictionary, type Key } from "../../data/dictionary.js";
import { failCell, type Matrix, type Origin } from "../../data/matrix.js";
import { engine } from "../../engine/backend.js";
import { spelledBytes } from "../../engine/patterns/contract.js";
import { patternsKernels } from "../../engine/patterns/kernels.js";
import type { Floats } from "../../engine/scratch.js";
import { patternOf, stepOf } from "../../parameters/patterns.js";
import { type Encoder, forEachBlock } from "../batches/batch.js";
import { stageCells } from "../batches/dense.js";
import { type CategoryBatch, categoryBatch } from "./encoder.js";

/** A row with a missing cell has no pattern. */
export function patternEncoder(width: number): Encoder<Matrix, CategoryBatch> {
  function checkedPattern(cells: Float64Array, origin: Origin, row: number): string | null {
    for (let j = 0; j < cells.length; j++) {
      if (Math.abs(stepOf(cells[j], width)) !== Infinity) continue;
      failCell(origin, row, j, cells[j], "is too large to round. Make it missing.");
    }
    return patternOf(cells, width);
  }

  return (matrix) => {
    const { cols } = matrix;
    const dictionary = new Dictionary<Key>();
    const codes = new Int32Array(matrix.rows);
    forEachBlock(matrix.rows, undefined, cols, (rows) => {
      const block = stageCells(matrix, rows);
      const patterns = spell(block, rows.length, cols, width);
      for (let i = 0; i < rows.length; i++) {
        let pattern = patterns[i];
        if (pattern === 0) pattern = checkedPattern(block.array.subarray(i * cols, (i + 1) * cols), matrix, rows[i]);
        codes[rows[i]] = pattern === null ? -1 : dictionary.add(pattern);
      }
    });
    return categoryBatch([{ codes, dictionary }]);
  };
}

/** Parsing JSON gives strings of their own. Slices of one text would keep it all alive for as long as the model. */
function spell(block: Floats, rows: number, cols: number, width: number): (string | null | 0)[] {
  const text = engine().scratch.bytes(spelledBytes(rows, cols));
  const length = patternsKernels().spellPatterns(block, rows, cols, width, text);
  return JSON.parse(new TextDecoder().decode(text.array.subarray(0, length)));
}
