// The two kinds of work that threads share, and how each is described to a worker in plain data.

import type { Column } from "../data/column.js";
import type { SparseMatrix } from "../data/matrix.js";
import { isShared } from "../data/shared.js";
import { Table } from "../data/table.js";
import { type Backend, getBackend } from "../engine/backend.js";
import type { Calibration } from "../models/calibration/calibration.js";
import { accumulateChunk, type Chunks, encodeChunk, partOf } from "../models/chunks.js";
import { Classifier } from "../models/classifier.js";
import type { Columns } from "../models/columns/columns.js";
import { blankModel } from "../models/file/load.js";
import type { ModelSpec, Settings } from "../models/spec.js";
import type { Summary, Terms } from "../models/terms.js";
import type { Strata } from "../terms/batches/batch.js";
import { type Depth, type Scored, scoreBatch } from "../terms/scoring/posterior.js";
import type { Queue, Task } from "./queue.js";

export interface Job {
  readonly backend: Backend;
  readonly queue: Queue;
  readonly model: string;
  readonly columns: Columns;
  readonly X: SharedRows;
  readonly rows: number;
  readonly size: number;
  /** One for each candidate. */
  readonly settings: readonly Settings[];
  readonly work: { readonly strata: Strata } | Scoring;
}

interface Scoring {
  readonly labels: readonly unknown[];
  /** By fold. The candidates share them. */
  readonly summaries: readonly SavedSummary[];
  /** By candidate and then fold. */
  readonly calibrations: readonly (readonly (Calibration | undefined)[])[];
  readonly foldOf: Int32Array | undefined;
  readonly depth: Depth;
}

type SharedRows = { readonly matrix: Partial<SparseMatrix> } | { readonly table: readonly Column[] };

/** The rows as a worker can receive them without a copy, if it can. */
export function sharedRows(X: unknown, { names }: Columns): SharedRows | undefined {
  if (X instanceof Table) {
    const table = names?.map((name) => X.find(name)) ?? X.columns;
    const cellsOf = (column?: Column): unknown => (column?.type === "number" ? column.values : column?.codes);
    return !X.sparseRows && table.map(cellsOf).every(isShared) ? { table: table as Column[] } : undefined;
  }
  const { data, rows, cols, indices, indptr } = X as Partial<SparseMatrix>;
  if (!indptr) return isShared(data) ? { matrix: { data, rows, cols } } : undefined;
  return isShared(data) && isShared(indices) ? { matrix: { data, rows, cols, indices, indptr } } : undefined;
}

export function describe(
  { spec, columns, rows, size }: Chunks,
  X: SharedRows,
): Omit<Job, "queue" | "settings" | "work"> {
  return { backend: getBackend(), model: spec.name, columns, X, rows, size };
}

/** A worker's side of a job. */
export function taskFor({ model, columns, X, rows, size, settings, work }: Job): Task<unknown> {
  const specs: ModelSpec[] = settings.map((each) => blankModel(model).with(each).spec);
  const terms = specs.map((spec) => spec.terms(columns));
  const own = "table" in X ? new Table(rows, X.table) : X.matrix;
  const chunks = { spec: specs[0], terms: terms[0], columns, X: own, rows, size };
  if ("strata" in work) return counting(chunks, work.strata);
  const summaries = work.summaries.map((saved) => loadSummary(terms[0], saved));
  const candidates = specs.map((spec, i) =>
    summaries.map((each, f) => new Classifier(spec, terms[i], work.labels, each).calibrate(work.calibrations[i][f])),
  );
  return scoring(chunks, candidates, work.foldOf, work.depth);
}

interface SavedSummary {
  readonly weights: readonly number[];
  readonly rows: number;
  readonly totals: readonly object[];
}

export function saveSummary({ algebras }: Terms, { weights, rows, totals }: Summary): SavedSummary {
  return { weights: Array.from(weights), rows, totals: algebras.map((algebra, i) => algebra.save(totals[i])) };
}

function loadSummary({ algebras }: Terms, { weights, rows, totals }: SavedSummary): Summary {
  return {
    weights: Float64Array.from(weights),
    rows,
    totals: algebras.map((algebra, i) => algebra.load(totals[i] as Record<string, unknown>, weights.length)),
  };
}

/** JSON gives every float64 back exactly. */
export function counting(chunks: Chunks, strata: Strata): Task<Summary[]> {
  const { terms } = chunks;
  return {
    run: (chunk) => accumulateChunk(chunks, chunk, strata),
    pack: (summaries) => [new TextEncoder().encode(JSON.stringify(summaries.map((each) => saveSummary(terms, each))))],
    unpack: ([json]) =>
      JSON.parse(new TextDecoder().decode(json)).map((each: SavedSummary) => loadSummary(terms, each)),
  };
}

/** A block's results, with its rows counted from the first of all. */
export interface ScoredBlock extends Scored {
  readonly candidate: number;
}

export function scoring(
  chunks: Chunks,
  candidates: readonly (readonly Classifier[])[],
  foldOf: Int32Array | undefined,
  depth: Depth,
): Task<ScoredBlock[]> {
  /** Only what the depth has filled in is worth copying. */
  const kept = (values: Float64Array, needed: boolean): Float64Array => values.slice(0, needed ? undefined : 0);
  return {
    run(chunk) {
      const blocks: ScoredBlock[] = [];
      const first = chunk * chunks.size;
      scoreBatch(encodeChunk(chunks, chunk), candidates, partOf(foldOf, chunks, chunk), depth, (scored, candidate) => {
        const rows = scored.rows.slice();
        for (let i = 0; i < rows.length; i++) rows[i] += first;
        blocks.push({
          candidate,
          rows,
          best: scored.best.slice(),
          joint: kept(scored.joint, depth !== "best"),
          probabilities: kept(scored.probabilities, depth === "probabilities"),
          sums: kept(scored.sums, depth === "probabilities"),
        });
      });
      return blocks;
    },

    pack: (blocks) => [
      Int32Array.from(blocks, ({ candidate }) => candidate),
      ...blocks.flatMap(({ rows, best, joint, probabilities, sums }) => [rows, best, joint, probabilities, sums]),
    ],

    unpack: ([owners, ...parts]) =>
      Array.from(new Int32Array(owners), (candidate, b) => {
        const [rows, best] = parts.slice(5 * b, 5 * b + 2).map((part) => new Int32Array(part));
        const [joint, probabilities, sums] = parts.slice(5 * b + 2, 5 * b + 5).map((part) => new Float64Array(part));
        return { candidate, rows, best, joint, probabilities, sums };
      }),
  };
}
