// Exact ROC AUC and average precision without a probability for every row and class. A first pass keeps each
// row's score for its own class, and a second ranks its scores for the other classes among those.

import { type Areas, type Ranking, summed } from "./auc.js";

/** One class against the rest, within one group of rows. */
class Curve {
  readonly label: number;
  /** Of the class's own rows, ascending. */
  readonly #scores: number[];
  /** The weight of those rows from each one on. */
  readonly #from: number[];
  /** For each of those rows, the weight of the other classes' rows that reach its score and no later one's. */
  #reaching: Float64Array = new Float64Array(0);
  #others = 0;
  #wins = 0;

  constructor(label: number, rows: number[], scores: Float64Array, weights: Ranking["weights"]) {
    this.label = label;
    this.#scores = rows.sort((a, b) => scores[a] - scores[b]).map((r) => scores[r]);
    this.#from = new Array<number>(rows.length + 1).fill(0);
    for (let i = rows.length - 1; i >= 0; i--) this.#from[i] = this.#from[i + 1] + (weights ? weights[rows[i]] : 1);
  }

  /** Takes what it needs from the start of some zeros, and returns the rest. */
  takeRoom(zeros: Float64Array): Float64Array {
    this.#reaching = zeros.subarray(0, this.#scores.length);
    return zeros.subarray(this.#scores.length);
  }

  /** Ranks a row of another class. Ties count half. */
  add(score: number, weight: number): void {
    const below = this.#countBelow(score, false);
    const notAbove = this.#scores[below] === score ? this.#countBelow(score, true) : below;
    this.#wins += (weight * (this.#from[below] + this.#from[notAbove])) / 2;
    this.#others += weight;
    if (notAbove > 0) this.#reaching[notAbove - 1] += weight;
  }

  #countBelow(score: number, orEqual: boolean): number {
    const scores = this.#scores;
    // Most rows of other classes score less than all of this one's.
    let high = score < scores[0] ? 0 : scores.length;
    let low = 0;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (scores[middle] < score || (orEqual && scores[middle] === score)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  areas(): { roc: number; precision: number } | null {
    const [scores, from] = [this.#scores, this.#from];
    if (!(from[0] > 0 && this.#others > 0)) return null;
    let precision = 0;
    for (let i = scores.length - 1, found = 0, others = 0; i >= 0; i--) {
      others += this.#reaching[i];
      if ((i > 0 && scores[i - 1] === scores[i]) || from[i] === found) continue;
      precision += (from[i] - found) * (from[i] / (from[i] + others));
      found = from[i];
    }
    return { roc: Math.min(1, this.#wins / from[0] / this.#others), precision: Math.min(1, precision / from[0]) };
  }
}

/** As `areasOf` gives for three classes or more, for each of several groups of rows. */
export class TwoPassAuc {
  readonly #curves: Curve[][];

  /** `ownScores` is what the first pass kept, by row. Its memory is then put to other use. */
  constructor(
    groups: readonly Int32Array[],
    ownScores: Float64Array,
    { actual, weights }: Omit<Ranking, "classes" | "probabilities">,
  ) {
    this.#curves = groups.map((rows) => {
      const byClass = new Map<number, number[]>();
      for (const r of rows) {
        const members = byClass.get(actual[r]);
        if (members) members.push(r);
        else byClass.set(actual[r], [r]);
      }
      const labels = [...byClass.keys()].sort((a, b) => a - b);
      return labels.map((c) => new Curve(c, byClass.get(c) as number[], ownScores, weights));
    });
    let room = ownScores.fill(0);
    for (const curve of this.#curves.flat()) room = curve.takeRoom(room);
  }

  /** The second pass. The row's probabilities begin at `start`. */
  add(group: number, actual: number, probabilities: Float64Array, start: number, weight: number): void {
    for (const curve of this.#curves[group]) {
      if (curve.label !== actual) curve.add(probabilities[start + curve.label], weight);
    }
  }

  *areas(): Iterable<Areas> {
    for (const curves of this.#curves) yield summed(curves.map((curve) => [curve.label, curve.areas()]));
  }
}
