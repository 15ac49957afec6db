import { BayesfoldError } from "../errors.js";
import type { Chunks, Threads, Visitor } from "../models/chunks.js";
import type { Classifier } from "../models/classifier.js";
import type { ModelBatch, Summary } from "../models/terms.js";
import type { Strata } from "../terms/batches/batch.js";
import type { Depth } from "../terms/scoring/posterior.js";
import { createQueue, drain, failDead, type Task } from "./queue.js";
import { counting, describe, type Job, saveSummary, scoring, sharedRows } from "./tasks.js";
import type { WorkerPool } from "./worker-pool.js";

/** How far each thread may run ahead of the results that the caller has taken. */
const SLOTS_PER_THREAD = 4;
/** Of rows and of their scores. Scoring merges nothing, so its chunks can be small enough to share out evenly. */
const SCORING_CELLS = 2 ** 19;
/** Sending a model to the workers must cost little beside scoring with it. */
const CELLS_PER_PARAMETER = 64;

/** Shares counting and scoring with the workers. Once one has died, the next call fails and `onDeath` is called. */
export class SharedWork implements Threads {
  readonly #workers: WorkerPool<Job>;
  readonly #onDeath: () => void;

  constructor(workers: WorkerPool<Job>, onDeath: () => void) {
    this.#workers = workers;
    this.#onDeath = onDeath;
  }

  accumulate(chunks: Chunks, strata: Strata, totals: number, visit: (summaries: Summary[]) => void): boolean {
    const X = sharedRows(chunks.X, chunks.columns);
    if (!X) return false;
    const work = { strata: { ...strata, ofRow: shared(strata.ofRow), weights: shared(strata.weights) } };
    const job = { ...describe(chunks, X), settings: [chunks.spec.settings], work };
    this.#run(job, 2 ** 16 + 64 * totals, counting(chunks, strata), visit);
    return true;
  }

  score(
    { reading, width }: ModelBatch,
    candidates: readonly (readonly Classifier[])[],
    foldOf: Int32Array | undefined,
    depth: Depth,
    visit: Visitor,
  ): boolean {
    const [byFold] = candidates;
    const [{ spec, terms, labels, summary }] = byFold;
    const { columns, rows } = reading;
    const scores = candidates.length * (1 + labels.length);
    const size = Math.ceil(SCORING_CELLS / (width + scores));
    const X = terms.divisible && rows > 2 * size && sharedRows(reading.X, columns);
    if (!X || rows * width < CELLS_PER_PARAMETER * byFold.length * terms.measure(summary).numbers) return false;

    const chunks = { spec, terms, columns, X: reading.X, rows, size };
    const summaries = byFold.map((classifier) => saveSummary(terms, classifier.summary));
    const settings = candidates.map(([classifier]) => classifier.spec.settings);
    const calibrations = candidates.map((each) => each.map(({ calibration }) => calibration));
    const work = { labels, summaries, calibrations, foldOf: shared(foldOf), depth };
    const job = { ...describe(chunks, X), settings, work };
    this.#run(job, 2 ** 16 + 24 * size * scores, scoring(chunks, candidates, foldOf, depth), (blocks) => {
      for (const block of blocks) visit(block, block.candidate);
    });
    return true;
  }

  #run<Result>(job: Omit<Job, "queue">, bytes: number, task: Task<Result>, visit: (result: Result) => void): void {
    const chunks = Math.ceil(job.rows / job.size);
    const queue = createQueue(chunks, Math.min(chunks, SLOTS_PER_THREAD * (1 + this.#workers.size)), bytes);
    try {
      if (this.#workers.death) failDead(this.#workers.death);
      this.#workers.broadcast({ ...job, queue });
      drain(queue, task, visit);
    } catch (error) {
      if (error instanceof BayesfoldError && error.code === "THREAD_FAILED") this.#onDeath();
      throw error;
    }
  }
}

function shared<T extends Int32Array | Float64Array | undefined>(values: T): T {
  if (!values) return values;
  const Type = values.constructor as new (buffer: SharedArrayBuffer) => Float64Array;
  const copy = new Type(new SharedArrayBuffer(values.byteLength));
  copy.set(values);
  return copy as T;
}
