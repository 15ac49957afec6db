import type { Column } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label, Target } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import { Calibrator, isSampled, SAMPLE_ROWS } from "../../models/calibration/calibrator.js";
import type { AnyModel } from "../../models/estimator.js";

/** A sampled row. `index` counts the training rows before it. */
interface Sampled {
  readonly index: number;
  readonly label: Label;
  readonly weight: number;
}

/**
 * Teaches a model a source's rows batch by batch. `partialFit` would calibrate on the first batch alone, so this keeps
 * the sample that one `fit` on all the rows would take, and calibrates on that at the end.
 */
export class Learner {
  readonly #model: AnyModel;
  /** Of the rows that have any weight. */
  #rows = 0;
  readonly #classSizes = new Map<Label, number>();
  #sample: { X: Table; rows: Sampled[] }[] = [];
  #sampled = 0;

  constructor(model: AnyModel) {
    this.#model = model;
  }

  add(X: Table, target: Target, weights: Float64Array | undefined): void {
    this.#model.partialFit(X, target.asLabels, { sampleWeight: weights });
    if (!this.#model.spec.calibrates) return;
    const sizes = new Float64Array(target.classes.length);
    const [picked, rows]: [number[], Sampled[]] = [[], []];
    for (let r = 0; r < X.rows; r++) {
      const weight = weights ? weights[r] : 1;
      if (weight === 0) continue;
      const index = this.#rows++;
      sizes[target.codes[r]]++;
      if (!isSampled(index, this.#rows)) continue;
      picked.push(r);
      rows.push({ index, label: target.classes[target.codes[r]], weight });
    }
    for (const [c, label] of target.classes.entries()) {
      this.#classSizes.set(label, (this.#classSizes.get(label) ?? 0) + sizes[c]);
    }
    this.#keep(X, picked, rows);
    if (this.#sampled > 2 * SAMPLE_ROWS) this.#thin();
  }

  /** Throws if the settings do not suit the data. */
  finish(): void {
    const { fitted, spec } = this.#model;
    const { classifier, labels } = fitted;
    if (!spec.calibrates) return;
    this.#thin();
    const calibrator = new Calibrator(classifier);
    const codeOf = new Map(labels.map((label, c) => [label, c]));
    for (const { X, rows } of this.#sample) {
      const codes = Int32Array.from(rows, ({ label }) => codeOf.get(label) as number);
      const weights = Float64Array.from(rows, ({ weight }) => weight);
      const usable = [...rows.keys()].filter((r) => this.#classSizes.get(rows[r].label) !== 1);
      calibrator.addHeldOut(classifier, fitted.encode(X), usable, { codes, weights });
    }
    this.#model.fitted = fitted.calibrate(calibrator.finish());
  }

  #keep(X: Table, picked: readonly number[], rows: Sampled[]): void {
    if (rows.length === 0) return;
    const taken = X.take(picked);
    this.#sample.push({ X: taken.with(taken.columns.map(withOwnDictionary)), rows });
    this.#sampled += rows.length;
  }

  #thin(): void {
    this.#sampled = 0;
    for (const { X, rows } of this.#sample.splice(0)) {
      const picked = [...rows.keys()].filter((r) => isSampled(rows[r].index, this.#rows));
      this.#keep(
        X,
        picked,
        picked.map((r) => rows[r]),
      );
    }
  }
}

/** A few rows would otherwise keep all their batch's documents alive. */
function withOwnDictionary(column: Column): Column {
  if (column.type === "number") return column;
  const used = new Dictionary<Label>();
  const codes = column.codes.map((code) => (code < 0 ? code : used.add(column.dictionary[code])));
  return { ...column, codes, dictionary: used.keys };
}
