import { areasUnderCurves, type CurveAreas } from "../../engine/ranking/areas.js";
import { ratio } from "./margins.js";
import { mean } from "./metrics.js";

/** Predictions by row. `probabilities` is rows x `classes`. */
export interface Ranking {
  readonly classes: number;
  readonly actual: ArrayLike<number>;
  readonly probabilities: Float64Array;
  readonly weights?: ArrayLike<number>;
}

/** What the ranking of some rows says, of the classes that have rows on both sides. */
export interface Areas {
  /** The mean ROC AUC of one class against the rest. */
  readonly rocAuc: number | null;
  /** Average precision, by class. */
  readonly precisions: ReadonlyMap<number, number>;
}

export function areasOf(ranking: Ranking, rows: Int32Array): Areas {
  const rank = (c: number): CurveAreas | null =>
    areasUnderCurves(rows.length, (pairs) => readClass(c, ranking, rows, pairs));
  if (ranking.classes !== 2) return summed(Array.from({ length: ranking.classes }, (_, c) => [c, rank(c)]));
  // Two classes have one ranking, and scikit-learn reads it from the second. The first reads it from the other end.
  const areas = rank(1);
  return {
    rocAuc: areas?.roc ?? null,
    precisions: new Map(areas ? [areas.restPrecision, areas.precision].entries() : []),
  };
}

/** From each class's own areas, where it has any. */
export function summed(byClass: readonly (readonly [number, Omit<CurveAreas, "restPrecision"> | null])[]): Areas {
  return {
    rocAuc: mean(byClass.map(([, areas]) => areas?.roc ?? null)),
    precisions: new Map(byClass.flatMap(([c, areas]) => (areas ? [[c, areas.precision]] : []))),
  };
}

/** The means of many folds' areas, in memory that does not grow with their number. */
export class MeanAreas {
  /** For each class's average precision, and last for ROC AUC. */
  readonly #sums: Float64Array;
  readonly #counts: Float64Array;

  constructor(classes: number) {
    this.#sums = new Float64Array(classes + 1);
    this.#counts = new Float64Array(classes + 1);
  }

  add({ rocAuc, precisions }: Areas): void {
    if (rocAuc === null) return;
    for (const [at, area] of [...precisions, [this.#sums.length - 1, rocAuc]]) {
      this.#sums[at] += area;
      this.#counts[at]++;
    }
  }

  means(): { rocAuc: number | null; precisions: (number | null)[] } {
    const means = Array.from(this.#sums, (sum, at) => ratio(sum, this.#counts[at]));
    return { rocAuc: means[means.length - 1], precisions: means.slice(0, -1) };
  }
}

/** Writes each row's score for class `c`, and its weight: positive for the class's own rows, and negative for others. */
function readClass(c: number, ranking: Ranking, rows: Int32Array, pairs: Float64Array): void {
  const { classes, actual, probabilities, weights } = ranking;
  const unit = weights ? unitOf(weights, rows) : 1;
  for (let i = 0; i < rows.length; i++) {
    pairs[2 * i] = probabilities[rows[i] * classes + c];
    pairs[2 * i + 1] = (2 * Number(actual[rows[i]] === c) - 1) * (weights ? weights[rows[i]] / unit : 1);
  }
}

/** An area is a sum of products of two weights, which tiny ones would underflow. A power of two changes no digit. */
function unitOf(weights: ArrayLike<number>, rows: Int32Array): number {
  let largest = Number.MIN_VALUE;
  for (const row of rows) largest = Math.max(largest, weights[row]);
  return 2 ** Math.floor(Math.log2(largest));
}
