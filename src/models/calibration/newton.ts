// Minimises log loss + 1.5 |weights - 0.25|^2 + 0.5 |offsets|^2 by Newton's method with step halving. Each step is
// solved by conjugate gradients, which only multiply by the Hessian, so that many classes cost no more than their scores.

import { softmax } from "../../parameters/posterior.js";
import { DEFAULT_WEIGHT } from "./calibration.js";

/** Scored rows. */
export interface Problem {
  readonly members: number;
  readonly classes: number;
  /** By row: its class, and its weight. */
  readonly own: readonly number[];
  readonly weights: readonly number[];
  /** By row, members x classes, all finite. */
  readonly scores: readonly Float64Array[];
  /** By row and then class: the log prior, or -Infinity where the class is impossible. */
  readonly baselines: readonly Float64Array[];
}

/** The second derivatives of the two penalties. */
const WEIGHT_PULL = 3;
const OFFSET_PULL = 1;
const MOST_STEPS = 50;
const MOST_HALVINGS = 60;
/** A step that promises less than this is the last. */
const SETTLED = 1e-8;
/** The share of its squared residual at which a step is solved well enough. */
const SOLVED = 1e-4;

/** The members' weights, and then the classes' offsets. */
export function minimize(problem: Problem): Float64Array {
  const loss = new Loss(problem);
  let point = loss.start;
  let value = loss.moveTo(point);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const gradient = loss.gradient(point);
    const step = solve((direction) => loss.curvature(direction), loss.diagonal(), gradient);
    const promise = dot(step, gradient);
    if (promise < SETTLED) return plus(point, -1, step);
    let halvings = 0;
    let next = plus(point, -1, step);
    let lower = loss.moveTo(next);
    while (!(lower < value)) {
      // Rounding has the last word.
      if (++halvings > MOST_HALVINGS) return point;
      next = plus(point, -(2 ** -halvings), step);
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
  readonly start: Float64Array;
  readonly #problem: Problem;
  readonly #pull: Float64Array;
  readonly #probabilities: Float64Array[];
  readonly #byClass: Float64Array;

  constructor(problem: Problem) {
    const { members, classes, own } = problem;
    this.start = new Float64Array(members + classes).fill(DEFAULT_WEIGHT, 0, members);
    this.#problem = problem;
    this.#pull = new Float64Array(members + classes).fill(OFFSET_PULL).fill(WEIGHT_PULL, 0, members);
    const all = new Float64Array(own.length * classes);
    this.#probabilities = own.map((_, r) => all.subarray(r * classes, (r + 1) * classes));
    this.#byClass = new Float64Array(classes);
  }

  moveTo(point: Float64Array): number {
    const { classes, own, weights, baselines } = this.#problem;
    let loss = point.reduce((sum, x, i) => sum + (this.#pull[i] * (x - this.start[i]) ** 2) / 2, 0);
    for (let r = 0; r < own.length; r++) {
      const logits = this.#forward(r, point);
      let best = 0;
      for (let c = 0; c < classes; c++) {
        logits[c] += baselines[r][c];
        if (logits[c] > logits[best]) best = c;
      }
      const sum = softmax(logits, 0, classes, best, this.#probabilities[r]);
      loss += weights[r] * (Math.log(sum) - logits[own[r]]);
    }
    return loss;
  }

  gradient(point: Float64Array): Float64Array {
    const { own } = this.#problem;
    const gradient = point.map((x, i) => this.#pull[i] * (x - this.start[i]));
    for (let r = 0; r < own.length; r++) {
      this.#byClass.set(this.#probabilities[r]);
      this.#byClass[own[r]] -= 1;
      this.#backward(r, this.#byClass, gradient);
    }
    return gradient;
  }

  /** The Hessian times `direction`. */
  curvature(direction: Float64Array): Float64Array {
    const { classes, own } = this.#problem;
    const product = direction.map((x, i) => this.#pull[i] * x);
    for (let r = 0; r < own.length; r++) {
      const p = this.#probabilities[r];
      const changes = this.#forward(r, direction);
      let mean = 0;
      for (let c = 0; c < classes; c++) mean += p[c] * changes[c];
      for (let c = 0; c < classes; c++) changes[c] = p[c] * (changes[c] - mean);
      this.#backward(r, changes, product);
    }
    return product;
  }

  diagonal(): Float64Array {
    const { members, classes, weights, scores } = this.#problem;
    const diagonal = this.#pull.slice();
    for (const [r, p] of this.#probabilities.entries()) {
      for (let m = 0, at = 0; m < members; m++, at += classes) {
        let mean = 0;
        for (let c = 0; c < classes; c++) mean += p[c] * scores[r][at + c];
        for (let c = 0; c < classes; c++) diagonal[m] += weights[r] * p[c] * (scores[r][at + c] - mean) ** 2;
      }
      for (let c = 0; c < classes; c++) diagonal[members + c] += weights[r] * p[c] * (1 - p[c]);
    }
    return diagonal;
  }

  /** What `v` adds to each of a row's logits. The next call overwrites it. */
  #forward(r: number, v: Float64Array): Float64Array {
    const { members, classes } = this.#problem;
    const scores = this.#problem.scores[r];
    const out = this.#byClass;
    for (let c = 0; c < classes; c++) {
      let sum = v[members + c];
      for (let m = 0; m < members; m++) sum += v[m] * scores[m * classes + c];
      out[c] = sum;
    }
    return out;
  }

  /** The transpose of `#forward`, times the row's weight. */
  #backward(r: number, byClass: Float64Array, sums: Float64Array): void {
    const { members, classes } = this.#problem;
    const scores = this.#problem.scores[r];
    const weight = this.#problem.weights[r];
    for (let m = 0; m < members; m++) {
      let sum = 0;
      for (let c = 0; c < classes; c++) sum += byClass[c] * scores[m * classes + c];
      sums[m] += weight * sum;
    }
    for (let c = 0; c < classes; c++) sums[members + c] += weight * byClass[c];
  }
}
