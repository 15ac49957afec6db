// Finds columns that alone tell the classes apart, which usually means that they give the answer away. A rule for each
// column is held against the rows until it has missed too many, so most columns cost few rows.

import type { Target } from "../../data/labels.js";
import { columnName } from "../../data/matrix.js";
import { countTo, range } from "../../data/take.js";
import type { Columns, Reading } from "../../models/columns/columns.js";
import { hasCells, takeCells } from "../../models/rows/cells.js";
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
  /** By class: one row in how many is sampled, how many rows come before the next, and how many have been. */
  readonly #strides: number[];
  readonly #waits: Int32Array;
  readonly #taken: Int32Array;
  /** By class, its sampled cells, column after column. A cell that is no number is NaN. */
  #sampled: Float64Array[] | undefined;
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
    this.#waits = new Int32Array(sizes.length);
    this.#taken = new Int32Array(sizes.length);
  }

  sample({ reading, rows }: ModelBatch, offset: number): void {
    if (!this.#examines(reading)) return;
    const { count } = this.#columns;
    this.#sampled ??= this.#sizes.map((size, c) => new Float64Array(Math.ceil(size / this.#strides[c]) * count));
    const codes = this.#target.codes.subarray(offset, offset + rows);
    const picked = this.#pick(codes);
    const numbers = takeCells(reading, countTo(count), picked).map((column) =>
      column.type === "number" ? column.values : undefined,
    );
    for (let i = 0; i < picked.length; i++) {
      const c = codes[picked[i]];
      const cells = this.#sampled[c];
      const height = cells.length / count;
      for (let j = 0, at = this.#taken[c]++; j < count; j++, at += height) cells[at] = numbers[j]?.[i] ?? Number.NaN;
    }
  }

  check({ reading, rows }: ModelBatch, offset: number): void {
    if (!this.#examines(reading)) return;
    this.#cases ??= countTo(this.#columns.count).flatMap((column) => {
      const suspect = this.#suspectFor(column);
      return suspect ? [{ column, suspect, filled: 0, missed: 0 }] : [];
    });
    const codes = this.#target.codes.subarray(offset);
    for (let first = 0; first < rows && this.#cases.length > 0; first += BLOCK_ROWS) {
      const picked = range(Math.min(BLOCK_ROWS, rows - first)).map((i) => first + i);
      const columns = takeCells(
        reading,
        this.#cases.map(({ column }) => column),
        picked,
      );
      for (const [k, each] of this.#cases.entries()) {
        const column = columns[k];
        for (let i = 0; i < picked.length && each.missed <= this.#mostMissed; i++) {
          const cell = column.type === "number" ? column.values[i] : column.dictionary[column.codes[i]];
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

  #examines(reading: Reading): boolean {
    return hasCells(reading) && this.#target.codes.length >= LEAST_ROWS;
  }

  /** Which of the next rows, whose classes these are, to sample. */
  #pick(codes: Int32Array): Int32Array {
    const waits = this.#waits;
    const picked: number[] = [];
    for (let r = 0; r < codes.length; r++) {
      if (waits[codes[r]]-- > 0) continue;
      waits[codes[r]] = this.#strides[codes[r]] - 1;
      picked.push(r);
    }
    return new Int32Array(picked);
  }

  #suspectFor(j: number): Suspect<unknown> | undefined {
    const holds = this.#spec.holds(this.#columns, j);
    if (holds === "text") return undefined;
    if (holds === "categorical") return categorySuspect(this.#sizes.length);
    const samples = (this.#sampled ?? []).map((cells, c) => {
      const height = this.#taken[c];
      return { c, values: cells.subarray(j * height, (j + 1) * height), weight: this.#sizes[c] / height };
    });
    return rangeSuspect(samples, SAMPLE_MISSES * this.#target.codes.length);
  }
}
