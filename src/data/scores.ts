import { checkLimit, MAX_SCORES } from "../limits.js";
import { checkRowIndex } from "./take.js";

/** One number for each row and class, row-major. Columns follow the model's `classes`. */
export class Scores implements Iterable<number[]> {
  readonly data: Float64Array;
  readonly rows: number;
  readonly cols: number;

  /** @internal */
  constructor(rows: number, cols: number, data?: Float64Array) {
    checkLimit(rows * cols, MAX_SCORES, "scores (rows times classes)", "Predict fewer rows at a time.");
    this.data = data ?? new Float64Array(rows * cols);
    this.rows = rows;
    this.cols = cols;
  }

  /** A copy of one row. */
  row(index: number): number[] {
    checkRowIndex(index, this.rows);
    const row = new Array<number>(this.cols);
    for (let c = 0; c < row.length; c++) row[c] = this.data[index * this.cols + c];
    return row;
  }

  toArray(): number[][] {
    return Array.from(this);
  }

  *[Symbol.iterator](): Iterator<number[]> {
    for (let r = 0; r < this.rows; r++) yield this.row(r);
  }
}
