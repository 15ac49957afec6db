// Minimises log loss + 1.5 |weights - start|^2 + 0.5 |offsets - start|^2, with no weight below 0, by Newton's method with
// step halving. Each step is solved by conjugate gradients.

import { Loss, type Problem } from "./loss.js";

const MOST_STEPS = 50;
const MOST_HALVINGS = 60;
const NEAR_ZERO = 1e-3;
/** A step that promises less than this is the last. */
const SETTLED = 1e-8;
/** The share of its squared residual at which a step is solved well enough. */
const SOLVED = 1e-4;

/** The members' weights, and then the classes' offsets. */
export function minimize(problem: Problem): Float64Array {
  const { start } = problem;
  const members = problem.members.length;
  const loss = new Loss(problem);
  let point = start;
  let value = loss.moveTo(point);
  for (let steps = 0; steps < MOST_STEPS; steps++) {
    const gradient = loss.gradient(point);
    const hessian = loss.hessian();
    const { diagonal } = hessian;
    // A weight that the gradient alone would take to 0 is put there, and the step is solved for the others.
    const isHeld = (i: number): boolean => i < members && point[i] <= Math.min(NEAR_ZERO, gradient[i] / diagonal[i]);
    const free = point.map((_, i) => Number(!isHeld(i)));
    const ofFree = (v: Float64Array): Float64Array => v.map((x, i) => x * free[i]);
    const solved = solve((direction) => ofFree(hessian.times(direction)), diagonal, ofFree(gradient));
    const step = solved.map((x, i) => (free[i] ? x : point[i]));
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
