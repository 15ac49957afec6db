// Adding two fits into a third costs as much as both. Doing that for every batch that brings a class, or for every
// shard, would be quadratic. So fits wait, and are added up when they have doubled in size or someone needs the sum.

import { respelled } from "../data/booleans.js";
import { GrowingMap } from "../data/growing-map.js";
import { checkClassCount, compareLabels, type Label } from "../data/labels.js";
import { fail, show } from "../errors.js";
import { checkModelSize, MAX_STATISTICS } from "../limits.js";
import { average, type Calibration } from "./calibration/calibration.js";
import { type ColumnSet, FixedColumns } from "./columns/column-set.js";
import { Fit } from "./fit.js";
import { regroup } from "./learning/regroup.js";
import { without } from "./learning/unlearn.js";
import { checkPriorCount } from "./priors.js";
import type { Extent } from "./terms.js";

type Parts = Fit | readonly [Parts, Parts];

/** All that a model has learned. Whatever throws leaves it as it was. */
export class Accumulator {
  readonly columns: ColumnSet;
  readonly #labels: GrowingMap<Label, null>;
  #calibration: Calibration | undefined;
  #parts: Parts;
  #largest: Fit;
  /** The sum of the parts' extents, which bounds that of their sum. */
  #extent: Extent;

  private constructor(
    columns: ColumnSet,
    labels: GrowingMap<Label, null>,
    parts: Parts,
    largest: Fit,
    extent: Extent,
    calibration: Calibration | undefined,
  ) {
    this.#calibration = calibration;
    this.columns = columns;
    this.#labels = labels;
    this.#parts = parts;
    this.#largest = largest;
    this.#extent = extent;
  }

  static of(fit: Fit): Accumulator {
    const columns = fit.spec.columnSet?.(fit.columns) ?? new FixedColumns(fit.columns);
    return new Accumulator(columns, withLabels(new GrowingMap(), fit.labels), fit, fit, fit.measure(), fit.calibration);
  }

  /** The sum of all the parts. */
  get fit(): Fit {
    if (this.#parts !== this.#largest) {
      const labels = this.#labels.keys().sort(compareLabels);
      this.#parts = this.#largest = Fit.sum(leavesOf(this.#parts), this.columns.all, labels).calibrate(
        this.#calibration,
      );
      this.#extent = this.#largest.measure();
    }
    return this.#largest;
  }

  get calibration(): Calibration | undefined {
    return this.#calibration;
  }

  calibrate(calibration: Calibration): void {
    this.#calibration = calibration;
    this.fit.calibrate(calibration);
  }

  hasClass(label: Label): boolean {
    return this.#labels.has(label);
  }

  /** A part whose terms may serve the next rows too. */
  get largest(): Fit {
    return this.#largest;
  }

  /** Takes in more rows, in place where it can, and keeps its calibration. Use only the result from then on. */
  learn(more: Fit): Accumulator {
    const extent = sumOf(this.#extent, more.measure());
    if (!this.#largest.covers(more) || !isSafe(extent, this.#labels.size))
      return this.#plus(Accumulator.of(more), this.#calibration);
    this.#largest.add(more);
    this.#extent = { ...extent, numbers: this.#extent.numbers };
    return this;
  }

  /** Takes out `fewer`, which was counted from `X`, in place where it can. Use only the result, if any rows are left. */
  unlearn(fewer: Fit, X: unknown): Accumulator | undefined {
    const rest = without(this.fit, fewer, this.columns, X);
    return rest && Accumulator.of(rest);
  }

  /** Leaves both as they are. */
  merge(given: Accumulator): Accumulator {
    const other = given.#spelledAs(this);
    // The parts now have several holders. Only the largest was ever changed in place.
    this.#largest.freeze();
    other.#largest.freeze();
    const [a, b] = [this.#calibration, other.#calibration];
    return this.#plus(other, a && b && average(a, b));
  }

  #spelledAs(other: Accumulator): Accumulator {
    const labels = this.#labels.keys().sort(compareLabels);
    const names = respelled(labels, (label) => other.hasClass(label));
    if (names.every((name, c) => name === labels[c])) return this;
    return Accumulator.of(regroup(this.fit, this.fit.spec, names));
  }

  #plus(other: Accumulator, calibration: Calibration | undefined): Accumulator {
    const [ours, theirs] = [this.#largest, other.#largest];
    const columns = this.columns.with(other.columns.all);
    if (typeof ours.labels[0] !== typeof theirs.labels[0]) {
      fail("INVALID_DATA", `The labels ${show(ours.labels[0])} and ${show(theirs.labels[0])} differ in type.`);
    }
    const labels = withLabels(this.#labels, other.#labels.keys());
    checkClassCount(labels.size);
    checkModelSize(columns.count * labels.size);
    checkPriorCount(ours.spec, labels.size, "so far");

    const largest = theirs.size > ours.size ? theirs : ours;
    const extent = sumOf(this.#extent, other.#extent);
    const sum = new Accumulator(columns, labels, [this.#parts, other.#parts], largest, extent, calibration);
    // A sum that might pass a limit is made at once, while it can still be refused.
    if (extent.numbers >= 2 * largest.size || !isSafe(extent, labels.size)) sum.fit.check();
    return sum;
  }
}

function withLabels(known: GrowingMap<Label, null>, labels: readonly Label[]): GrowingMap<Label, null> {
  return labels.reduce((all, label) => all.with(label, null), known);
}

function sumOf(a: Extent, b: Extent): Extent {
  return {
    numbers: a.numbers + b.numbers,
    widest: a.widest + b.widest,
    usage: a.usage + b.usage,
  };
}

function isSafe({ widest, usage }: Extent, classes: number): boolean {
  return usage <= 1 && widest * classes <= MAX_STATISTICS;
}

/** From left to right. The tree may be far deeper than the call stack. */
function leavesOf(parts: Parts): Fit[] {
  const leaves: Fit[] = [];
  for (const waiting = [parts]; waiting.length > 0; ) {
    const next = waiting.pop() as Parts;
    if ("length" in next) waiting.push(next[1], next[0]);
    else leaves.push(next);
  }
  return leaves;
}
