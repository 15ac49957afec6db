// The penalised log loss of a calibration, and its derivatives. A point holds the members' weights, and then the classes'
// offsets.

export interface ScoredRow {
  readonly own: number;
  readonly weight: number;
  /** members x classes, all finite. */
  readonly scores: Float64Array;
  /** By class: 0, or -Infinity where the class is impossible. */
  readonly possible: Float64Array;
}

export interface Problem {
  readonly rows: readonly ScoredRow[];
  /** By class, what every row's score starts from. */
  readonly logShares: Float64Array;
  /** The point that the penalty pulls toward. */
  readonly start: Float64Array;
  /** Which of the rows' members have a weight. */
  readonly members: readonly number[];
}

export interface Hessian {
  readonly diagonal: Float64Array;
  times(direction: Float64Array): Float64Array;
}

/** The second derivatives of the two penalties. */
const WEIGHT_PULL = 3;
const OFFSET_PULL = 1;
/** A class whose score is this far behind a row's best adds nothing to a sum of exponentials. */
const NEGLIGIBLE_LEAD = 38;
/** The Hessian only steers the steps, so it leaves out how a class less likely than this trades with the others. */
const UNLIKELY = 1e-3;

/** Its derivatives are those at the point that it last moved to, and hold until it moves again. The gradient comes first. */
export class Loss {
  readonly #problem: Problem;
  readonly #members: number;
  readonly #classes: number;
  readonly #pull: Float64Array;
  /** rows x members x classes, of the members that have a weight. */
  readonly #scores: Float64Array;
  /** rows x classes */
  readonly #probabilities: Float64Array;
  /** rows x members: each member's score, averaged by those probabilities. */
  readonly #means: Float64Array;
  /** Room for each member's weighed distances from those means. */
  readonly #spreads: Float64Array;
  readonly #likely: LikelyClasses;

  constructor(problem: Problem) {
    const { rows, start, logShares } = problem;
    this.#problem = problem;
    this.#classes = logShares.length;
    this.#members = start.length - logShares.length;
    this.#pull = start.map((_, i) => (i < this.#members ? WEIGHT_PULL : OFFSET_PULL));
    this.#scores = packScores(rows, problem.members, logShares.length);
    this.#probabilities = new Float64Array(rows.length * logShares.length);
    this.#means = new Float64Array(rows.length * this.#members);
    this.#spreads = new Float64Array(this.#scores.length);
    const most = rows.length * Math.min(logShares.length, 1 / UNLIKELY);
    this.#likely = {
      ends: new Int32Array(rows.length),
      offsets: new Int32Array(most),
      factors: new Float64Array(most),
    };
  }

  moveTo(point: Float64Array): number {
    const { rows, start, logShares } = this.#problem;
    const members = this.#members;
    const classes = this.#classes;
    const scores = this.#scores;
    const p = this.#probabilities;
    const logits = new Float64Array(classes);
    let loss = point.reduce((sum, x, i) => sum + (this.#pull[i] * (x - start[i]) ** 2) / 2, 0);
    for (let r = 0, first = 0; r < rows.length; r++, first += classes) {
      const { own, weight, possible } = rows[r];
      let top = -Infinity;
      for (let c = 0; c < classes; c++) {
        let logit = logShares[c] + possible[c] + point[members + c];
        for (let m = 0, at = first * members + c; m < members; m++, at += classes) logit += point[m] * scores[at];
        logits[c] = logit;
        if (logit > top) top = logit;
      }
      let sum = 0;
      for (let c = 0; c < classes; c++) {
        const lead = top - logits[c];
        p[first + c] = lead === 0 ? 1 : lead < NEGLIGIBLE_LEAD ? Math.exp(-lead) : 0;
        sum += p[first + c];
      }
      for (let c = 0; c < classes; c++) p[first + c] /= sum;
      loss += weight * (Math.log(sum) + top - logits[own]);
    }
    return loss;
  }

  gradient(point: Float64Array): Float64Array {
    const { rows, start } = this.#problem;
    const members = this.#members;
    const classes = this.#classes;
    const scores = this.#scores;
    const p = this.#probabilities;
    const means = this.#means;
    const gradient = point.map((x, i) => this.#pull[i] * (x - start[i]));
    for (let r = 0, first = 0; r < rows.length; r++, first += classes) {
      const { own, weight } = rows[r];
      for (let m = 0, at = first * members; m < members; m++, at += classes) {
        let mean = 0;
        for (let c = 0; c < classes; c++) mean += p[first + c] * scores[at + c];
        means[r * members + m] = mean;
        gradient[m] += weight * (mean - scores[at + own]);
      }
      for (let c = 0; c < classes; c++) gradient[members + c] += weight * p[first + c];
      gradient[members + own] -= weight;
    }
    return gradient;
  }

  /**
   * The rows of the weights are written out. The offsets' part is kept as each row's likely classes, so that a product
   * costs no more than those, however many classes there are.
   */
  hessian(): Hessian {
    const { rows } = this.#problem;
    const members = this.#members;
    const classes = this.#classes;
    const scores = this.#scores;
    const p = this.#probabilities;
    const size = members + classes;
    const byWeight = new Float64Array(members * size);
    const diagonal = this.#pull.slice();
    const { ends, offsets, factors } = this.#likely;
    let listed = 0;
    const means = this.#means;
    const spreads = this.#spreads;
    let entries = 0;
    for (let r = 0, first = 0; r < rows.length; r++, first += classes) {
      const { weight } = rows[r];
      for (let c = 0; c < classes; c++) {
        const probability = p[first + c];
        if (probability < UNLIKELY ** 2) continue;
        const root = Math.sqrt(weight * probability);
        for (let m = 0, at = first * members + c; m < members; m++, at += classes) {
          const spread = root * (scores[at] - means[r * members + m]);
          spreads[m * p.length + entries] = spread;
          byWeight[m * size + members + c] += root * spread;
        }
        entries++;
        diagonal[members + c] += weight * probability;
        if (probability < UNLIKELY) continue;
        offsets[listed] = members + c;
        factors[listed] = Math.sqrt(weight) * probability;
        listed++;
      }
      ends[r] = listed;
    }
    for (let m = 0; m < members; m++) {
      for (let k = 0; k <= m; k++) byWeight[m * size + k] = dotOfRuns(spreads, m * p.length, k * p.length, entries);
    }
    for (let m = 0; m < members; m++) diagonal[m] += byWeight[m * size + m];
    return hessianOf(members, byWeight, diagonal, this.#likely);
  }
}

function dotOfRuns(values: Float64Array, a: number, b: number, length: number): number {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += values[a + i] * values[b + i];
  return sum;
}

function packScores(rows: readonly ScoredRow[], members: readonly number[], classes: number): Float64Array {
  const packed = new Float64Array(rows.length * members.length * classes);
  for (let r = 0, to = 0; r < rows.length; r++) {
    const { scores } = rows[r];
    for (const m of members) for (let c = 0; c < classes; c++) packed[to++] = scores[m * classes + c];
  }
  return packed;
}

/** Each row's vector v, whose v v' the offsets' part of the Hessian loses. */
interface LikelyClasses {
  readonly ends: Int32Array;
  readonly offsets: Int32Array;
  readonly factors: Float64Array;
}

/** `byWeight` is members x all, of which the weights' own part is filled below the diagonal. */
function hessianOf(members: number, byWeight: Float64Array, before: Float64Array, likely: LikelyClasses): Hessian {
  const { ends, offsets, factors } = likely;
  const size = before.length;
  const diagonal = before.slice();
  for (let e = 0, end = ends.at(-1) ?? 0; e < end; e++) diagonal[offsets[e]] -= factors[e] ** 2;
  return {
    diagonal,
    times(direction) {
      const product = direction.map((x, i) => before[i] * x);
      for (let m = 0; m < members; m++) {
        for (let i = 0; i < size; i++) {
          if (i >= m && i < members) continue;
          product[m] += byWeight[m * size + i] * direction[i];
          product[i] += byWeight[m * size + i] * direction[m];
        }
      }
      subtractLikely(likely, direction, product);
      return product;
    },
  };
}

function subtractLikely(
  { ends, offsets, factors }: LikelyClasses,
  direction: Float64Array,
  product: Float64Array,
): void {
  for (let r = 0, from = 0; r < ends.length; from = ends[r++]) {
    const end = ends[r];
    let along = 0;
    for (let e = from; e < end; e++) along += factors[e] * direction[offsets[e]];
    for (let e = from; e < end; e++) product[offsets[e]] -= factors[e] * along;
  }
}
