// Fits a calibration to a sample of the training rows, each scored by a model that has not learned it.

import { histogram } from "../../data/take.js";
import type { HeldOutScorer } from "../../terms/scorer.js";
import { scoreMembers } from "../../terms/scoring/members.js";
import { Classifier } from "../classifier.js";
import { bindMembers } from "../held-out.js";
import type { ModelBatch, Summary } from "../terms.js";
import type { Calibration } from "./calibration.js";
import { minimize } from "./newton.js";
import { provideCalibration } from "./optional.js";

export const SAMPLE_ROWS = 2000;
/** A class this far behind the best is as good as impossible, and its square cannot overflow. */
const FARTHEST = 1e12;

/**
 * Whether training row `index`, from 0, is among the sample of `rows` rows. Multiples of the golden ratio spread it
 * evenly, and more rows only ever take some out, so a stream can keep it as it goes.
 */
export function isSampled(index: number, rows: number): boolean {
  return (Math.imul(index, 2654435769) >>> 0) / 2 ** 32 < SAMPLE_ROWS / rows;
}

/** `codes` has the class of each training row, and -1 for the others. A class's only row says nothing once left out. */
export function sampleOf(codes: Int32Array, classes: number): number[] {
  const sizes = histogram(codes, classes);
  const rows = sizes.reduce((sum, size) => sum + size, 0);
  const sample: number[] = [];
  for (let r = 0, index = 0; r < codes.length; r++) {
    if (codes[r] >= 0 && isSampled(index++, rows) && sizes[codes[r]] > 1) sample.push(r);
  }
  return sample;
}

/** Rows' classes and weights, from the first row of all. */
export interface Labelled {
  readonly codes: Int32Array;
  readonly weights?: Float64Array;
}

/** Of the summary, only the classes' weights count. */
type Calibrated = Pick<Classifier, "terms" | "labels"> & { readonly summary: Pick<Summary, "weights"> };

export class Calibrator {
  readonly #model: Calibrated;
  readonly #logPriors: Float64Array;
  readonly #rows = {
    own: [] as number[],
    weights: [] as number[],
    scores: [] as Float64Array[],
    baselines: [] as Float64Array[],
  };

  /** Offsets are measured from the classes' own frequencies, so that fixed priors can take their place. */
  constructor(model: Calibrated) {
    const { weights } = model.summary;
    const total = weights.reduce((sum, weight) => sum + weight, 0);
    this.#model = model;
    this.#logPriors = weights.map((weight) => Math.log(weight / total));
  }

  /** Takes the sampled rows in a batch whose first row is `offset`, each scored as if `scorer` had not learned it. */
  addHeldOut(scorer: Classifier, batch: ModelBatch, sample: readonly number[], labelled: Labelled, offset = 0): void {
    this.#add(scorer, batch, sample, labelled, offset, true);
  }

  /** The same, for rows that `scorer` has not learned. */
  addOutOfFold(scorer: Classifier, batch: ModelBatch, sample: readonly number[], labelled: Labelled): void {
    this.#add(scorer, batch, sample, labelled, 0, false);
  }

  #add(
    scorer: Classifier,
    batch: ModelBatch,
    sample: readonly number[],
    labelled: Labelled,
    offset: number,
    learned: boolean,
  ): void {
    const here = sample.filter((row) => row >= offset && row < offset + batch.rows);
    if (here.length === 0) return;
    const ofRow = new Int32Array(batch.rows).fill(-1);
    for (const row of here) ofRow[row - offset] = labelled.codes[row];
    const strata = { groups: 1, classes: this.#logPriors.length, ofRow, weights: labelled.weights?.subarray(offset) };
    const start = this.#logPriors.map((logPrior, c) => (scorer.summary.weights[c] > 0 ? logPrior : -Infinity));
    const bind = (): HeldOutScorer<unknown[]>[] => bindMembers(scorer, batch, learned);
    scoreMembers(batch, strata, bind, (own, weight, scores) => this.#addRow(own, weight, scores, start));
  }

  /** Measures each member's scores from their highest, which changes no probability. */
  #addRow(own: number, weight: number, scores: Float64Array, start: Float64Array): void {
    const classes = start.length;
    if (scores.includes(Number.NaN)) return;
    const baseline = scores.includes(-Infinity) ? start.slice() : start;
    for (let at = 0; at < scores.length; at++) if (scores[at] === -Infinity) baseline[at % classes] = -Infinity;
    // No calibration could give this row any chance.
    if (baseline[own] === -Infinity) return;
    for (let first = 0; first < scores.length; first += classes) {
      let top = -Infinity;
      for (let c = 0; c < classes; c++) if (baseline[c] > -Infinity) top = Math.max(top, scores[first + c]);
      for (let c = 0; c < classes; c++) {
        scores[first + c] = baseline[c] > -Infinity ? Math.max(scores[first + c] - top, -FARTHEST) : 0;
      }
    }
    this.#rows.own.push(own);
    this.#rows.weights.push(weight);
    this.#rows.scores.push(scores);
    this.#rows.baselines.push(baseline);
  }

  finish(): Calibration {
    const { terms, labels } = this.#model;
    const { members } = terms;
    const solution = minimize({ ...this.#rows, members: members.length, classes: labels.length });
    return {
      weights: new Map(members.map((member, m) => [member, solution[m]])),
      offsets: new Map(labels.map((label, c) => [label, solution[members.length + c]])),
    };
  }
}

/** The `calibrates` field of a model that calibrates itself. */
export const CALIBRATES = /* @__PURE__ */ provideCalibration(({ spec, terms, labels, summary }, batch, labelled) => {
  // Fixed priors play no part in it, and may still be waiting for some of their classes.
  const classifier = new Classifier({ ...spec, priors: undefined }, terms, labels, summary);
  const calibrator = new Calibrator(classifier);
  calibrator.addHeldOut(classifier, batch, sampleOf(labelled.codes, labels.length), labelled);
  return calibrator.finish();
});
