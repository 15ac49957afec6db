// Cross-validation passes over the rows several times. They are kept in memory if they fit, and read again if not.

import { Dictionary } from "../../data/dictionary.js";
import { checkClassCount, type Label, Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { gather } from "../../data/take.js";
import { fail } from "../../errors.js";
import { concatenate } from "../../io/columns/build.js";
import { advice, option } from "../../messages.js";
import type { Columns } from "../../models/columns/columns.js";
import type { ModelSpec } from "../../models/spec.js";
import type { Pass, Passes } from "../../validation/passes.js";
import type { Dataset, Examples } from "./dataset.js";
import { Fingerprint } from "./fingerprint.js";

/** For each batch, every fold of a blend merges large totals and adds to a sample. So its batches are at least this large. */
const CALIBRATED_BATCH_BYTES = 2 ** 25;

export interface ScanOptions {
  readonly maxBytes: number;
  /** The share of the file that has been read, where its size is known. */
  shareRead(): number | undefined;
  /** Missing if the source can be read only once. */
  readonly reopen?: () => Promise<Dataset>;
}

/** One read of a file: all its labels, groups and weights, the columns that a model finds, and a way to its rows. */
export interface Scan {
  readonly target: Target;
  readonly groups?: Target;
  readonly weights?: Float64Array;
  readonly times?: Float64Array;
  readonly columns: Columns;
  readonly first: Table;
  /** Nothing, if they did not fit. */
  readonly batches?: readonly Table[];
  replay(pass: Pass): Promise<void>;
}

export async function scanOf(dataset: Dataset, spec: ModelSpec, options: ScanOptions): Promise<Scan> {
  const { name } = dataset.file;
  const labels = new LabelLog();
  const groups = new LabelLog();
  const weights: Float64Array[] = [];
  const times: Float64Array[] = [];
  let batches: Table[] | undefined = [];
  let first: Table | undefined;
  let columns: Columns | undefined;
  let bytes = 0;
  const fingerprint = new Fingerprint();
  /** The rows whose features it has been given. Those that stay in memory never are. */
  let printed = 0;
  const leastBytes = spec.calibrates ? CALIBRATED_BATCH_BYTES : 0;

  async function* logged(): AsyncGenerator<Examples, void, undefined> {
    for await (const batch of dataset.batches()) {
      labels.add(batch.target);
      checkClassCount(labels.distinct);
      if (batch.groups) groups.add(batch.groups);
      if (batch.weights) weights.push(batch.weights);
      if (batch.times) times.push(batch.times);
      yield batch;
    }
  }

  for await (const batch of featuresOf(logged(), leastBytes)) {
    columns = spec.read(batch, columns, "partialFit").columns;
    first ??= batch;
    bytes += bytesOf(batch);
    batches?.push(batch);
    if (batches && bytes / (options.shareRead() || 1) <= options.maxBytes) continue;
    if (!options.reopen) {
      fail(
        "LIMIT_EXCEEDED",
        advice`${name} does not fit in ${option("maxMemory")}, and cannot be read twice. Save it to a file.`,
      );
    }
    for (const X of batches ?? [batch]) {
      fingerprint.addFeatures({ X, offset: printed });
      printed += X.rows;
    }
    batches = undefined;
  }

  if (batches && weights.length === 0 && gainsByJoining(spec, columns as Columns)) {
    first = together(batches);
    batches = [first];
  }

  async function replay(pass: Pass): Promise<void> {
    const reopen = options.reopen as () => Promise<Dataset>;
    let offset = 0;
    for await (const X of batches ?? featuresOf(fingerprint.reread(dataset, reopen), leastBytes)) {
      pass(X, offset);
      offset += X.rows;
    }
  }

  const all = {
    target: labels.finish(),
    groups: groups.distinct > 0 ? groups.finish() : undefined,
    weights: weights.length > 0 ? joined(weights, new Float64Array(dataset.rows)) : undefined,
  };
  if (!batches) fingerprint.addLabels({ ...all, offset: 0 });
  return {
    ...all,
    times: times.length > 0 ? joined(times, new Float64Array(dataset.rows)) : undefined,
    columns: columns as Columns,
    first: first as Table,
    batches,
    replay,
  };
}

/** The batches' features, joined until they take `leastBytes`. */
async function* featuresOf(
  batches: AsyncIterable<Examples>,
  leastBytes: number,
): AsyncGenerator<Table, void, undefined> {
  let parts: Table[] = [];
  let bytes = 0;
  for await (const { X } of batches) {
    parts.push(X);
    bytes += bytesOf(X);
    if (bytes < leastBytes) continue;
    yield together(parts);
    [parts, bytes] = [[], 0];
  }
  if (parts.length > 0) yield together(parts);
}

function together(parts: readonly Table[]): Table {
  return parts.length > 1 ? concatenate(parts, parts[0].provenance) : parts[0];
}

/**
 * Every fold pays for each batch's whole vocabulary, so text is quicker in one batch. Whole counts come to the same
 * either way, but sums of other numbers could differ in their last digits.
 */
function gainsByJoining(spec: ModelSpec, columns: Columns): boolean {
  const held = (columns.names ?? []).map((_, j) => spec.holds(columns, j));
  return held.includes("text") && !held.includes("number");
}

/** Drives passes over a file's rows, and waits for `between` before each. */
export async function runOver<Result>(
  scan: Scan,
  passes: Passes<Result>,
  between?: () => Promise<void>,
): Promise<Result> {
  for (let step = passes.next(); ; step = passes.next()) {
    if (step.done) return step.value;
    await between?.();
    await scan.replay(step.value);
  }
}

/** Text counts several times over: as strings, and again as the entries that it is encoded into. */
function bytesOf({ rows, columns }: Table): number {
  let bytes = 0;
  for (const column of columns) {
    bytes += column.type === "number" ? 8 * rows : 4 * rows;
    if (column.type === "number") continue;
    for (const value of column.dictionary) bytes += 64 + String(value).length * (column.type === "text" ? 6 : 2);
  }
  return bytes;
}

/** Empties `parts` into `all`. */
function joined<Numbers extends Int32Array | Float64Array>(parts: Numbers[], all: Numbers): Numbers {
  let at = 0;
  for (const part of parts.splice(0)) {
    all.set(part, at);
    at += part.length;
  }
  return all;
}

/** Joins the labels of batches that each numbered their own. */
class LabelLog {
  readonly #labels = new Dictionary<Label>();
  readonly #parts: Int32Array[] = [];
  #rows = 0;

  get distinct(): number {
    return this.#labels.size;
  }

  add({ classes, codes }: Target): void {
    const recoded = classes.map((label) => this.#labels.add(label));
    if (recoded.some((to, from) => to !== from)) gather(recoded, codes, codes);
    this.#parts.push(codes);
    this.#rows += codes.length;
  }

  finish(): Target {
    return Target.sorted(this.#labels.keys, joined(this.#parts, new Int32Array(this.#rows)));
  }
}
