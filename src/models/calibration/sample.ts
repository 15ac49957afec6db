// The training rows that a model keeps in memory to fit its weights on. They are never saved. Batches give the same
// sample as one fit on all their rows.

import { histogram } from "../../data/take.js";
import { fail } from "../../errors.js";
import type { Label } from "../../parameters/shapes.js";
import { remainder } from "../../terms/counts/counts.js";
import type { Fit } from "../fit.js";
import { joinRows, type KeptRow, keepRows } from "../rows/kept-rows.js";
import { hashRows } from "../rows/row-hashes.js";
import type { TrainingRows } from "../training-rows.js";
import { average, type Calibration, UNCALIBRATED } from "./calibration.js";
import { Calibrator } from "./calibrator.js";
import { CopyCounts, weightsToLeaveOut } from "./copies.js";
import { InnerFolds } from "./inner-folds.js";
import { drawn, drawOf, MOST_SAMPLED, rateOf, rowsWithClass } from "./sampling.js";

/** The weights are fitted again once the rows have changed by this share. */
const STALE = 0.1;

interface SampledRow extends KeptRow {
  readonly draw: number;
  readonly hash: number;
  readonly label: Label;
  weight: number;
  /** Its inner fold, or -1 if it is left out with its copies alone. */
  readonly fold: number;
}

export class Sample {
  /** What the model's weights were before it had this sample. */
  readonly #inherited: Calibration;
  readonly #copies = new CopyCounts();
  /** How many rows of each class it was drawn from, and of all. */
  readonly #classRows = new Map<Label, number>();
  #rows = 0;
  #draws = 0;
  #kept: SampledRow[] = [];
  #innerFolds: InnerFolds | undefined;
  /** How many more rows may come or go before the weights are stale. */
  #allowance = 0;

  constructor(inherited: Calibration) {
    this.#inherited = inherited;
    this.#allowance = STALE * inherited.rows;
  }

  get isDue(): boolean {
    return this.#allowance <= 0;
  }

  get hasGroups(): boolean {
    return this.#innerFolds !== undefined;
  }

  /** The first rows that have groups come with a copy of what the model had learned `earlier`, if anything. */
  add(training: TrainingRows, earlier?: Fit): void {
    const { labels, codes, weights } = training;
    const rows = rowsWithClass(codes);
    if (training.groups) this.#innerFolds ??= new InnerFolds(earlier);
    const folds = this.#innerFolds?.add(training);
    if (!folds) this.#copies.add(training, rows);
    for (const [c, size] of histogram(codes, labels.length).entries()) this.#count(labels[c], size);

    const rates = labels.map((label) => this.#rateOf(label));
    const first = this.#draws;
    const places = drawn(rows, codes, rates, first);
    const picked = places.map((i) => rows[i]);
    const hashes = hashRows(training, picked);
    for (const [i, { keys, cells }] of keepRows(training.batch.reading, picked).entries()) {
      const r = picked[i];
      const [draw, label, weight] = [drawOf(first + places[i]), labels[codes[r]], weights?.[r] ?? 1];
      this.#kept.push({ keys, cells, draw, hash: hashes[i], label, weight, fold: folds?.[r] ?? -1 });
    }
    this.#draws += rows.length;
    this.#allowance -= rows.length;
    if (this.#kept.length > 2 * MOST_SAMPLED) this.#thin();
  }

  /** For rows that the model has unlearned. Some may have been learned before there was a sample. */
  remove(training: TrainingRows): void {
    const { labels, codes, weights } = training;
    const rows = rowsWithClass(codes);
    const hashes = hashRows(training, rows);
    // The sample may hold only some of a row's copies, and then gives up only that share of the weight.
    const sampled = new Map<number, number>();
    for (const { hash, weight } of this.#kept) sampled.set(hash, (sampled.get(hash) ?? 0) + weight);
    const shares = hashes.map((hash) => Math.min((sampled.get(hash) ?? 0) / this.#copies.weightOf(hash) || 0, 1));
    const owed = new Map<number, number>();
    for (const [i, hash] of hashes.entries()) {
      const weight = weights?.[rows[i]] ?? 1;
      if (this.#copies.remove(hash, weight) || this.#copies.isFull) this.#count(labels[codes[rows[i]]], -1);
      if (shares[i] > 0) owed.set(hash, (owed.get(hash) ?? 0) + shares[i] * weight);
    }
    for (const row of this.#kept.toReversed()) {
      const taken = Math.min(owed.get(row.hash) ?? 0, row.weight);
      if (taken > 0) owed.set(row.hash, (owed.get(row.hash) as number) - taken);
      row.weight = remainder(row.weight, taken);
    }
    this.#kept = this.#kept.filter(({ weight }) => weight > 0);
    this.#allowance -= rows.length;
  }

  /** Fits the weights of a model that has learned the rows, and averages them with any that it inherited. */
  calibration(fit: Fit): Calibration {
    const calibration = average(this.#inherited, this.#fit(fit));
    this.#allowance = STALE * Math.max(fit.summary.rows, this.#inherited.rows);
    return calibration;
  }

  #fit(fit: Fit): Calibration {
    this.#thin();
    const { spec, columns, labels } = fit;
    const kept = this.#kept.filter(({ label }) => fit.classOf(label) !== undefined);
    if (kept.length === 0) return UNCALIBRATED;
    const X = joinRows(kept, spec, columns);
    const batch = fit.terms.encode(spec.read(X, columns, "fit"));
    const weights = new Float64Array(kept.map(({ weight }) => weight));
    const calibrator = new Calibrator(fit);
    for (const fold of new Set(kept.map((row) => row.fold))) {
      const codes = new Int32Array(kept.map((row) => (row.fold === fold ? (fit.classOf(row.label) as number) : -1)));
      if (fold >= 0) {
        const others = this.#innerFolds?.without(fold, columns, labels);
        if (others) calibrator.addOutOfFold(others.freeClassifier, batch, { codes, weights });
      } else if (!calibrator.addHeldOut(fit.freeClassifier, batch, { codes, weights }, this.#leftOut(kept, fit))) {
        if (this.#inherited.rows > 0) return UNCALIBRATED;
        const problem = `With these settings, a ${spec.name} cannot leave a row out to calibrate itself`;
        fail("INVALID_OPTION", `${problem}. Use calibrate with cv, such as { cv: 5 }.`);
      }
    }
    return calibrator.finish();
  }

  #leftOut(kept: readonly SampledRow[], { spec, columns }: Fit): Float64Array {
    const copied = kept.map(({ keys, cells, weight, hash }) => ({
      keys,
      cells,
      weight,
      copies: this.#copies.weightOf(hash),
    }));
    return weightsToLeaveOut(copied, this.#rows, spec, columns);
  }

  #count(label: Label, more: number): void {
    const before = this.#classRows.get(label) ?? 0;
    const rows = Math.max(before + more, 0);
    this.#rows += rows - before;
    if (rows > 0) this.#classRows.set(label, rows);
    else this.#classRows.delete(label);
  }

  #rateOf(label: Label): number {
    return rateOf(this.#classRows.get(label) ?? 0, this.#rows, this.#classRows.size);
  }

  #thin(): void {
    this.#kept = this.#kept.filter(({ draw, label }) => draw < this.#rateOf(label));
  }
}
