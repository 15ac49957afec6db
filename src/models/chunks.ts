// Large calls cut their rows into chunks, which threads may share out. A chunk's size follows from the data alone, and
// the chunks' totals merge in order, so no result depends on how many threads there are, or on whether there are any.

import { sharedState } from "../copies.js";
import type { SparseMatrix } from "../data/matrix.js";
import type { Table } from "../data/table.js";
import { BayesfoldError } from "../errors.js";
import type { Strata } from "../terms/batches/batch.js";
import { type Depth, type Scored, scoreBatch } from "../terms/scoring/posterior.js";
import type { Classifier } from "./classifier.js";
import type { Columns } from "./columns/columns.js";
import type { ModelSpec } from "./spec.js";
import type { ModelBatch, Summary, Terms } from "./terms.js";

/** The least that a chunk holds. */
const CHUNK_CELLS = 2 ** 21;
/** A chunk holds this many cells for each number in its totals, so that merging them costs little. */
const CELLS_PER_TOTAL = 32;

/** Rows in chunks of `size`, and the model that reads them. */
export interface Chunks {
  readonly spec: ModelSpec;
  readonly terms: Terms;
  readonly columns: Columns;
  readonly X: unknown;
  readonly rows: number;
  readonly size: number;
}

export type Visitor = (scored: Scored, candidate: number) => void;

/** Each returns false, having done nothing, for work that it does not take. */
export interface Threads {
  /** `totals` is roughly how many numbers a chunk's summaries hold. They are visited in order. */
  accumulate(chunks: Chunks, strata: Strata, totals: number, visit: (summaries: Summary[]) => void): boolean;
  score(
    batch: ModelBatch,
    candidates: readonly (readonly Classifier[])[],
    foldOf: Int32Array | undefined,
    depth: Depth,
    visit: Visitor,
  ): boolean;
}

const running = /* @__PURE__ */ sharedState<{ threads: Threads }>("threads");

export function setThreads(threads: Threads | undefined): void {
  running.threads = threads;
}

/** `Terms.accumulate`, by chunks if there are enough rows. */
export function accumulate(spec: ModelSpec, terms: Terms, batch: ModelBatch, strata: Strata): Summary[] {
  const { columns, X, rows } = batch.reading;
  if (!terms.divisible || rows * batch.width <= CHUNK_CELLS) return terms.accumulate(batch, strata);
  const totals = terms.footprint(batch, strata.classes) * strata.groups * strata.classes;
  const size = Math.ceil(Math.max(CHUNK_CELLS, CELLS_PER_TOTAL * totals) / batch.width);
  if (rows <= size) return terms.accumulate(batch, strata);

  const chunks = { spec, terms, columns, X, rows, size };
  let sums: Summary[] | undefined;
  const add = (parts: Summary[]): void => {
    if (sums) for (const [g, part] of parts.entries()) terms.merge(sums[g], part);
    else sums = parts;
  };
  namingRows(
    () => {
      if (running.threads?.accumulate(chunks, strata, totals, add)) return;
      for (let chunk = 0; chunk * size < rows; chunk++) add(accumulateChunk(chunks, chunk, strata));
    },
    () => terms.accumulate(batch, strata),
  );
  return sums as Summary[];
}

/** `scoreBatch`, on the threads if there are any. A row's score never depends on its chunk. */
export const score: (...work: Parameters<Threads["score"]>) => void = (batch, candidates, foldOf, depth, visit) =>
  namingRows(
    () =>
      running.threads?.score(batch, candidates, foldOf, depth, visit) ||
      scoreBatch(batch, candidates, foldOf, depth, visit),
    () => running.threads && scoreBatch(batch, candidates, foldOf, depth, () => {}),
  );

/** A chunk would name a bad row by its place in the chunk. So `whole` finds that row again, among all of them. */
function namingRows(byChunks: () => unknown, whole: () => unknown): void {
  try {
    byChunks();
  } catch (error) {
    if (error instanceof BayesfoldError && error.code === "INVALID_DATA") whole();
    throw error;
  }
}

export function accumulateChunk(chunks: Chunks, chunk: number, strata: Strata): Summary[] {
  const { groups, classes } = strata;
  const [ofRow, weights] = [partOf(strata.ofRow, chunks, chunk), partOf(strata.weights, chunks, chunk)];
  return chunks.terms.accumulate(encodeChunk(chunks, chunk), { groups, classes, ofRow, weights });
}

/** One chunk's share of an array by row. */
export function partOf<T extends Int32Array | Float64Array | undefined>(byRow: T, { size }: Chunks, chunk: number): T {
  return byRow?.subarray(chunk * size, (chunk + 1) * size) as T;
}

export function encodeChunk({ spec, terms, columns, X, rows, size }: Chunks, chunk: number): ModelBatch {
  return terms.encode(spec.read(slice(X, chunk * size, Math.min((chunk + 1) * size, rows)), columns, "predict"));
}

/** Some rows in the form that `X` has, which share its cells if they are in typed arrays. */
function slice(X: unknown, from: number, to: number): unknown {
  if ("slice" in (X as object)) return (X as Table | unknown[]).slice(from, to);
  const { data, cols, indices, indptr } = X as Partial<SparseMatrix> & Pick<SparseMatrix, "data" | "cols">;
  const [first, last] = indptr ? [Number(indptr[from]), Number(indptr[to])] : [from * cols, to * cols];
  const part = (list: ArrayLike<number>, start: number, end: number): ArrayLike<number> =>
    ArrayBuffer.isView(list) ? (list as Float64Array).subarray(start, end) : (list as number[]).slice(start, end);
  const dense = { data: part(data, first, last), rows: to - from, cols };
  if (!(indices && indptr)) return dense;
  const starts = Float64Array.from(part(indptr, from, to + 1), (start) => Number(start) - first);
  return { ...dense, indices: part(indices, first, last), indptr: starts };
}
