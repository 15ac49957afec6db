// Finds columns that alone tell the classes apart perfectly, which usually means that they give the answer away.

import type { Column } from "../data/column.js";
import type { Target } from "../data/labels.js";
import { columnName, type Matrix } from "../data/matrix.js";
import { Table } from "../data/table.js";
import { range } from "../data/take.js";
import type { Columns } from "../models/columns/columns.js";

/** With fewer rows, chance alone separates classes. */
const LEAST_ROWS = 20;
const BLOCK_ROWS = 64;

/** What one column has shown so far. It is dropped as soon as two classes overlap in it, so most cost a few rows. */
class Suspect {
  cleared = false;
  #cells = 0;
  /** Per class, the range of its numbers. */
  readonly #low: number[] = [];
  readonly #high: number[] = [];
  readonly #classOf = new Map<unknown, number>();

  add(value: unknown, c: number): void {
    if (typeof value === "number") {
      if (Number.isNaN(value)) return;
      if (!(value >= this.#low[c] && value <= this.#high[c])) this.#widen(value, c);
    } else {
      this.cleared ||= (this.#classOf.get(value) ?? c) !== c || this.#classOf.size > 1e5;
      this.#classOf.set(value, c);
    }
    this.#cells++;
  }

  #widen(value: number, c: number): void {
    const low = Math.min(this.#low[c] ?? value, value);
    const high = Math.max(this.#high[c] ?? value, value);
    this.cleared ||= this.#low.some((other, d) => d !== c && other <= high && this.#high[d] >= low);
    this.#low[c] = low;
    this.#high[c] = high;
  }

  /** Most cells must be filled, and categories must recur: an identifier separates anything. */
  leaks(rows: number): boolean {
    const classes = this.#classOf.size > 0 ? new Set(this.#classOf.values()).size : Object.keys(this.#low).length;
    return !this.cleared && classes > 1 && this.#cells >= 0.9 * rows && 4 * this.#classOf.size <= rows;
  }
}

export class LeakFinder {
  readonly #target: Target;
  readonly #columns: Columns;
  #suspects: Suspect[] | undefined;

  constructor(target: Target, columns: Columns) {
    this.#target = target;
    this.#columns = columns;
  }

  /** Looks at a batch, as a spec has read it. Text and sparse matrices are not examined. */
  add(data: unknown, offset: number): void {
    if (Array.isArray(data) || (data as Matrix).sparse || this.#target.codes.length < LEAST_ROWS) return;
    this.#suspects ??= Array.from({ length: this.#columns.count }, () => new Suspect());
    const codes = this.#target.codes.subarray(offset);
    const { names, types = [] } = this.#columns;
    if (data instanceof Table) {
      for (const [j, suspect] of this.#suspects.entries()) {
        if (types[j] !== "text") addColumn(names ? data.require(names[j]) : data.columns[j], codes, suspect);
      }
    } else addMatrix(data as Matrix, codes, this.#suspects);
  }

  warnings(): string[] {
    const leaking = (this.#suspects ?? []).flatMap((suspect, j) =>
      suspect.leaks(this.#target.codes.length) ? [j] : [],
    );
    return leaking
      .slice(0, 5)
      .map((j) => columnName(this.#columns.names, j))
      .map((column) => `The ${column} alone predicts the target perfectly. If it gives the answer away, leave it out.`);
  }
}

function addColumn(column: Column, codes: Int32Array, suspect: Suspect): void {
  if (column.type === "number") {
    for (let r = 0; r < column.values.length && !suspect.cleared; r++) suspect.add(column.values[r], codes[r]);
    return;
  }
  for (let r = 0; r < column.codes.length && !suspect.cleared; r++) {
    if (column.codes[r] >= 0) suspect.add(column.dictionary[column.codes[r]], codes[r]);
  }
}

function addMatrix(matrix: Matrix, codes: Int32Array, suspects: readonly Suspect[]): void {
  const { rows, cols } = matrix;
  const block = new Float64Array(Math.min(rows, BLOCK_ROWS) * cols);
  let open = [...suspects.keys()];
  for (let first = 0; first < rows && open.length > 0; first += BLOCK_ROWS) {
    const picked = range(Math.min(BLOCK_ROWS, rows - first)).map((i) => first + i);
    matrix.copyRows(picked, block);
    for (const j of open) {
      for (let i = 0; i < picked.length && !suspects[j].cleared; i++)
        suspects[j].add(block[i * cols + j], codes[first + i]);
    }
    open = open.filter((j) => !suspects[j].cleared);
  }
}
