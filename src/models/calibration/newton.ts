// Minimises log loss + 1.5 |weights - start|^2 + 0.5 |offsets - start|^2, with no weight below 0, by Newton's method with
// step halving. Each step is solved by conjugate gradients, which only multiply by the Hessian, so that many classes cost
// no more than their scores.

import { highest, softmax } from "../../parameters/posterior.js";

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
  /** The members' weights, and then the classes' offsets. */
  readonly start: Float64Array;
  /** By member, whether its weight stays at its start. */
  readonly fixed?: readonly boolean[];
}

/** The second derivatives of the two penalties. */
const WEIGHT_PULL = 3;
const OFFSET_PULL = 1;
const MOST_STEPS = 50;
const MOST_HALVINGS = 60;
const NEAR_ZERO = 1e-3;
/** A step that promises less than this is the last. */
const SETTLED = 1e-8;
/** The share of its squared residual at which a step is solved well enough. */
const SOLVED = 1e-4;

/** The members' weights, and then the classes' offsets. */
export function minimize(problem: Problem): Float64Array {
  const { start, logShares, fixed } = problem;
  const members = start.length - logShares.length;
  const loss = new Loss(problem);
  let point = start;
  let value = loss.moveTo(point);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const gradient = loss.gradient(point);
    const diagonal = loss.diagonal();
    // A weight that the gradient alone would take to 0 is put there, and the step is solved for the others.
    const isHeld = (i: number): boolean => i < members && point[i] <= Math.min(NEAR_ZERO, gradient[i] / diagonal[i]);
    const free = point.map((_, i) => Number(!(fixed?.[i] || isHeld(i))));
    const ofFree = (v: Float64Array): Float64Array => v.map((x, i) => x * free[i]);
    const solved = solve((direction) => ofFree(loss.curvature(direction)), diagonal, ofFree(gradient));
    const step = solved.map((x, i) => (free[i] || fixed?.[i] ? x : point[i]));
    const moved = (share: number): Float64Array =>
      plus(point, -share, step).map((x, i) => (i < members ? Math.max(x, 0) : x));
    if (dot(step, gradient) < SETTLED) return moved(1);
    let halvings = 0;
    let next = moved(1);
    let lower = loss.moveTo(next);
    while (!(lower < value)) {
      // No step is short enough to beat the rounding.
      if (++halvings > MOST_HALVINGS) return point;
      next = moved(2 ** -halvings);
      lower = loss.moveTo(next);
    }
    [point, value] = [next, lower];
  }
  return point;
}

/** Conjugate gradients, scaled by the diagonal. */
function solve(times: (v: Float64Array) => Float64Array, diagonal: Float64Array, target: Float64Array): Float64Array {
  const scaled = (v: Float64Array): Float64Array => v.map((x, i) => x / diagonal[i]);
  let solution: Float64Array = new Float64Array(target.length);
  let residual = target;
  let direction = scaled(residual);
  let size = dot(residual, direction);
  for (let turn = 0, enough = SOLVED * size; turn < 2 * target.length && size > enough; turn++) {
    const image = times(direction);
    const length = size / dot(direction, image);
    solution = plus(solution, length, direction);
    residual = plus(residual, -length, image);
    const before = size;
    size = dot(residual, scaled(residual));
    direction = plus(scaled(residual), size / before, direction);
  }
  return solution;
}

function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, x, i) => sum + x * b[i], 0);
}

function plus(a: Float64Array, factor: number, b: Float64Array): Float64Array {
  return a.map((x, i) => x + factor * b[i]);
}

/** The penalised loss. Its derivatives are those at the point that it last moved to. */
class Loss {
  readonly #problem: Problem;
  readonly #members: number;
  readonly #classes: number;
  readonly #pull: Float64Array;
  /** rows x classes */
  readonly #probabilities: Float64Array;
  readonly #byClass: Float64Array;

  constructor(problem: Problem) {
    const { rows, start, logShares } = problem;
    this.#problem = problem;
    this.#classes = logShares.length;
    this.#members = start.length - logShares.length;
    this.#pull = start.map((_, i) => (i < this.#members ? WEIGHT_PULL : OFFSET_PULL));
    this.#probabilities = new Float64Array(rows.length * logShares.length);
    this.#byClass = new Float64Array(logShares.length);
  }

  moveTo(point: Float64Array): number {
    const { rows, start, logShares } = this.#problem;
    const classes = this.#classes;
    const probabilities = new Float64Array(classes);
    let loss = point.reduce((sum, x, i) => sum + (this.#pull[i] * (x - start[i]) ** 2) / 2, 0);
    for (let r = 0; r < rows.length; r++) {
      const { own, weight, scores, possible } = rows[r];
      const logits = this.#forward(scores, point);
      for (let c = 0; c < classes; c++) logits[c] += logShares[c] + possible[c];
      const sum = softmax(logits, 0, classes, highest(logits, 0, classes), probabilities);
      for (let c = 0; c < classes; c++) this.#probabilities[r * classes + c] = probabilities[c];
      loss += weight * (Math.log(sum) - logits[own]);
    }
    return loss;
  }

  gradient(point: Float64Array): Float64Array {
    const { rows, start } = this.#problem;
    const [classes, errors] = [this.#classes, this.#byClass];
    const gradient = point.map((x, i) => this.#pull[i] * (x - start[i]));
    for (let r = 0; r < rows.length; r++) {
      for (let c = 0; c < classes; c++) errors[c] = this.#probabilities[r * classes + c];
      errors[rows[r].own] -= 1;
      this.#backward(rows[r], errors, gradient);
    }
    return gradient;
  }

  /** The Hessian times `direction`. */
  curvature(direction: Float64Array): Float64Array {
    const { rows } = this.#problem;
    const [classes, p] = [this.#classes, this.#probabilities];
    const product = direction.map((x, i) => this.#pull[i] * x);
    for (let r = 0, first = 0; r < rows.length; r++, first += classes) {
      const changes = this.#forward(rows[r].scores, direction);
      let mean = 0;
      for (let c = 0; c < classes; c++) mean += p[first + c] * changes[c];
      for (let c = 0; c < classes; c++) changes[c] = p[first + c] * (changes[c] - mean);
      this.#backward(rows[r], changes, product);
    }
    return product;
  }

  diagonal(): Float64Array {
    const { rows } = this.#problem;
    const [members, classes, p] = [this.#members, this.#classes, this.#probabilities];
    const diagonal = this.#pull.slice();
    for (let r = 0, first = 0; r < rows.length; r++, first += classes) {
      const { weight, scores } = rows[r];
      for (let m = 0, at = 0; m < members; m++, at += classes) {
        let mean = 0;
        for (let c = 0; c < classes; c++) mean += p[first + c] * scores[at + c];
        for (let c = 0; c < classes; c++) diagonal[m] += weight * p[first + c] * (scores[at + c] - mean) ** 2;
      }
      for (let c = 0; c < classes; c++) diagonal[members + c] += weight * p[first + c] * (1 - p[first + c]);
    }
    return diagonal;
  }

  /** What `v` adds to each of a row's logits. The next call overwrites it. */
  #forward(scores: Float64Array, v: Float64Array): Float64Array {
    const members = this.#members;
    const classes = this.#classes;
    const out = this.#byClass;
    for (let c = 0; c < classes; c++) {
      let sum = v[members + c];
      for (let m = 0; m < members; m++) sum += v[m] * scores[m * classes + c];
      out[c] = sum;
    }
    return out;
  }

  /** The transpose of `#forward`, times the row's weight. */
  #backward({ weight, scores }: ScoredRow, byClass: Float64Array, sums: Float64Array): void {
    const members = this.#members;
    const classes = this.#classes;
    for (let m = 0; m < members; m++) {
      let sum = 0;
      for (let c = 0; c < classes; c++) sum += byClass[c] * scores[m * classes + c];
      sums[m] += weight * sum;
    }
    for (let c = 0; c < classes; c++) sums[members + c] += weight * byClass[c];
  }
}
