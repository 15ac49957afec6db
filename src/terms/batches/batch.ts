// Rows have three forms. An encoder turns the caller's data into a batch, and a block is a few of a batch's rows in
// scratch memory, where kernels can see them.

import { gather } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";

/** Reads a term's columns. It must not depend on smoothing, because tuning shares a batch between candidates. */
export type Encoder<Data = unknown, Rows extends Batch = Batch> = (data: Data) => Rows;

export interface Batch<Block = unknown> {
  readonly rows: number;
  /** Numbers in a typical row, which sets how many rows make a block. */
  readonly width: number;
  /** Copies the listed rows, which ascend, to scratch memory. */
  stage(rows: Int32Array): Block;
}

export type BlockOf<Rows extends Batch> = ReturnType<Rows["stage"]>;

/** Which totals each row of a batch adds to. A stratum is one class within one group, such as a fold. */
export interface Strata {
  readonly groups: number;
  readonly classes: number;
  /** Per row, group x classes + class, or -1 to leave the row out. */
  readonly ofRow: Int32Array;
  /** Per row, and positive wherever the row is not left out. */
  readonly weights?: Float64Array;
  /** The totals will only be merged into others, so they need not be as large as those are. */
  readonly patch?: boolean;
}

/** 256 KiB of float64: a block stays in cache between being copied in and being used. */
const BLOCK_NUMBERS = 32768;
export const MAX_BLOCK_ROWS = 2048;

/** How many rows of this many numbers make a block. */
export function blockRows(width: number): number {
  return Math.min(Math.max(4, 4 * Math.floor(BLOCK_NUMBERS / 4 / width)), MAX_BLOCK_ROWS);
}

/**
 * Calls `visit`, each time in a scratch frame of its own, with the next few rows whose mark is not negative, and with
 * those marks. Without `marks`, every row is marked 0. Stops if `visit` returns false, and then returns false.
 */
export function forEachBlock(
  total: number,
  marks: Int32Array | undefined,
  width: number,
  visit: (rows: Int32Array, marks: Int32Array) => unknown,
): boolean {
  const { scratch } = engine();
  const size = Math.min(blockRows(width), total);
  const rows = new Int32Array(size);
  const chosen = new Int32Array(size);
  for (let next = 0; next < total; ) {
    const count = collect(next, total, marks, rows, chosen);
    next = count < size ? total : rows[count - 1] + 1;
    if (count > 0 && scratch.frame(() => visit(rows.subarray(0, count), chosen.subarray(0, count))) === false) {
      return false;
    }
  }
  return true;
}

/** Fills `rows` and `chosen` from row `first` on, and returns how many it found. */
function collect(
  first: number,
  total: number,
  marks: Int32Array | undefined,
  rows: Int32Array,
  chosen: Int32Array,
): number {
  let count = 0;
  for (let next = first; count < rows.length && next < total; next++) {
    rows[count] = next;
    if (marks) chosen[count] = marks[next];
    count += marks ? ~marks[next] >>> 31 : 1;
  }
  return count;
}

/** As `forEachBlock`, over the rows that have a stratum, with each block, its strata and its weights staged. */
export function forEachWeightedBlock<Block>(
  batch: Batch<Block>,
  { ofRow, weights }: Strata,
  visit: (block: Block, rows: number, strata: Ints, weights: Floats) => unknown,
): boolean {
  const { scratch } = engine();
  return forEachBlock(batch.rows, ofRow, batch.width, (rows, marks) => {
    const block = batch.stage(rows);
    const blockStrata = scratch.ints(rows.length);
    const blockWeights = scratch.floats(rows.length);
    blockStrata.array.set(marks);
    if (weights) gather(weights, rows, blockWeights.array);
    else blockWeights.array.fill(1);
    return visit(block, rows.length, blockStrata, blockWeights);
  });
}

/** Copies whole numbers to scratch memory. */
export function stageInts(values: Int32Array): Ints {
  const span = engine().scratch.ints(values.length);
  span.array.set(values);
  return span;
}
