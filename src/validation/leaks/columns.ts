// Finds columns that alone tell the classes apart, which usually means that they give the answer away. A rule for each
// column is held against the rows until it has missed too many, so most columns cost few rows.

import type { Target } from "../../data/labels.js";
import { columnName, type Matrix } from "../../data/matrix.js";
import { Table } from "../../data/table.js";
import { countTo, indicesWhere, range } from "../../data/take.js";
import type { Columns } from "../../models/columns/columns.js";
import type { ModelSpec } from "../../models/spec.js";
import type { ModelBatch } from "../../models/terms.js";
import type { LeakFinder } from "./finder.js";
import { categorySuspect, rangeSuspect, type Suspect } from "./suspects.js";

/** With fewer rows, chance alone separates classes. */
const LEAST_ROWS = 20;
/** A leak misses at most one row in this many, and a quarter of what always naming the largest class would miss. */
const ROWS_PER_MISS = 200;
const LEAST_FILLED = 0.9;
/** A column of numbers is checked only if its rule misses at most this share of the sample. */
const SAMPLE_MISSES = 0.05;
const SAMPLE_CELLS = 2 ** 16;
const LEAST_SAMPLED = 16;
const BLOCK_ROWS = 256;
const MOST_WARNINGS = 5;

/** One column's record so far. */
interface Case {
  readonly column: number;
  readonly suspect: Suspect<unknown>;
  filled: number;
  missed: number;
}

/** Text and sparse matrices are not examined. */
export class ColumnFinder implements LeakFinder {
  readonly #spec: ModelSpec;
  readonly #target: Target;
  readonly #columns: Columns;
  readonly #sizes: number[];
  readonly #mostMissed: number;
  /** By class: one row in how many is sampled, and how many rows have come. */
  readonly #strides: number[];
  readonly #seen: Int32Array;
  /** By class, its sampled rows. A cell that is no number is NaN. */
  readonly #sampled: Float64Array[][];
  #cases: Case[] | undefined;

  constructor(spec: ModelSpec, target: Target, columns: Columns) {
    const rows = target.codes.length;
    const sizes = target.sizes();
    const perClass = Math.max(SAMPLE_CELLS / columns.count / sizes.length, LEAST_SAMPLED);
    this.#spec = spec;
    this.#target = target;
    this.#columns = columns;
    this.#sizes = sizes;
    this.#mostMissed = Math.min(rows / ROWS_PER_MISS, (rows - sizes.reduce((a, b) => Math.max(a, b))) / 4);
    this.#strides = sizes.map((size) => Math.ceil(size / perClass));
    this.#seen = new Int32Array(sizes.length);
    this.#sampled = sizes.map(() => []);
  }

  sample({ reading: { data }, rows }: ModelBatch, offset: number): void {
    if (!this.#examines(data)) return;
    const codes = this.#target.codes.subarray(offset);
    const picked = indicesWhere(rows, (r) => this.#seen[codes[r]]++ % this.#strides[codes[r]] === 0);
    const cellAt = this.#cellsOf(data, picked);
    for (const [i, r] of picked.entries()) {
      const row = new Float64Array(this.#columns.count);
      for (let j = 0; j < row.length; j++) {
        const cell = cellAt(i, j);
        row[j] = typeof cell === "number" ? cell : Number.NaN;
      }
      this.#sampled[codes[r]].push(row);
    }
  }

  check({ reading: { data }, rows }: ModelBatch, offset: number): void {
    if (!this.#examines(data)) return;
    this.#cases ??= countTo(this.#columns.count).flatMap((column) => {
      const suspect = this.#suspectFor(column);
      return suspect ? [{ column, suspect, filled: 0, missed: 0 }] : [];
    });
    const codes = this.#target.codes.subarray(offset);
    for (let first = 0; first < rows && this.#cases.length > 0; first += BLOCK_ROWS) {
      const picked = range(Math.min(BLOCK_ROWS, rows - first)).map((i) => first + i);
      const cellAt = this.#cellsOf(data, picked);
      for (const each of this.#cases) {
        for (let i = 0; i < picked.length && each.missed <= this.#mostMissed; i++) {
          const cell = cellAt(i, each.column);
          if (cell === undefined || Number.isNaN(cell)) continue;
          each.filled++;
          if (each.suspect.misses(cell, codes[first + i])) each.missed++;
        }
      }
      this.#cases = this.#cases.filter(({ missed }) => missed <= this.#mostMissed);
    }
  }

  warnings(): string[] {
    const rows = this.#target.codes.length;
    return (this.#cases ?? [])
      .filter(({ suspect, filled }) => filled >= LEAST_FILLED * rows && suspect.isTelling(rows))
      .slice(0, MOST_WARNINGS)
      .map(({ column }) => columnName(this.#columns.names, column))
      .map(
        (name) =>
          `The ${name} alone predicts the target perfectly, or nearly. If it gives the answer away, leave it out.`,
      );
  }

  #examines(data: unknown): data is Table | Matrix {
    return !Array.isArray(data) && !(data as Matrix).sparse && this.#target.codes.length >= LEAST_ROWS;
  }

  #suspectFor(j: number): Suspect<unknown> | undefined {
    const holds = this.#spec.holds(this.#columns, j);
    if (holds === "text") return undefined;
    if (holds === "categorical") return categorySuspect(this.#sizes.length);
    const samples = this.#sampled.map((rows, c) => ({
      c,
      values: new Float64Array(rows.map((row) => row[j]).filter((value) => !Number.isNaN(value))).sort(),
      weight: this.#sizes[c] / rows.length,
    }));
    return rangeSuspect(samples, SAMPLE_MISSES * this.#target.codes.length);
  }

  /** Reads column j of the i-th of `rows`. A gap is NaN or `undefined`. */
  #cellsOf(data: Table | Matrix, rows: Int32Array): (i: number, j: number) => unknown {
    if (data instanceof Table) {
      const columns = this.#columns.names?.map((name) => data.require(name)) ?? data.columns;
      return (i, j) => {
        const column = columns[j];
        return column.type === "number" ? column.values[rows[i]] : column.dictionary[column.codes[rows[i]]];
      };
    }
    const block = new Float64Array(rows.length * data.cols);
    if (rows.length > 0) data.copyRows(rows, block);
    return (i, j) => block[i * data.cols + j];
  }
}
