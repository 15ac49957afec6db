// Linear discriminant analysis: every class is normal, and all have one covariance, which is S / n for a scatter S.
//
// A row is a vector t of inputs, less their overall means. With m the same for a class's mean, the class scores
// n (t' inverse(S) m - m' inverse(S) m / 2).

import { range } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { matricesKernels } from "../../engine/matrices/kernels.js";
import { multiply, transpose } from "../../engine/matrices/matrices.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import { stageInts } from "../batches/batch.js";
import { remainder } from "../counts/counts.js";
import type { BlockScorer, HeldOutScorer } from "../scorer.js";

export class Discriminant {
  /** inputs x features. A row's inputs times this are whitened, so that S becomes the identity. */
  readonly whitening: Float64Array;
  readonly features: number;
  /** inputs x classes */
  readonly weights: Float64Array;
  /** By class. */
  readonly constant: Float64Array;
  readonly #classWeights: Float64Array;
  readonly #total: number;
  /** classes x features: the whitened means. */
  readonly #means: Float64Array;
  /** By class, once a row of it has been left out: its whitened mean times that of each class. */
  readonly #products: Float64Array[] = [];

  /** `deviations` is classes x inputs, and holds each class's m. */
  constructor(whitening: Float64Array, deviations: Float64Array, classWeights: Float64Array) {
    const inputs = deviations.length / classWeights.length;
    const features = whitening.length / inputs;
    const total = classWeights.reduce((sum, weight) => sum + weight, 0);
    const means = multiply(deviations, whitening, inputs);
    this.whitening = whitening;
    this.features = features;
    this.weights = multiply(whitening, transpose(means, features), features).map((weight) => total * weight);
    this.constant = classWeights.map((_, c) => (-total / 2) * dot(means, c, means, c, features));
    this.#classWeights = classWeights;
    this.#total = total;
    this.#means = means;
  }

  /**
   * Adds each row's scores once it is taken out, by Sherman and Morrison's update of S. `rows` has their whitened
   * inputs, and `picks` lists them all. A row that is all of its class gets NaN.
   */
  addHeldOut(rows: Floats, picks: Ints, owners: Ints, held: Floats, joint: Floats): void {
    const { scratch } = engine();
    const { features, constant } = this;
    const classes = constant.length;
    const total = this.#total;
    const [means, alongMeans] = [scratch.floats(this.#means.length), scratch.zeros(joint.length)];
    means.array.set(transpose(this.#means, features));
    matricesKernels().addProduct(rows, owners.length, features, means, classes, picks, alongMeans);
    const [whitened, along, own, weights, sums] = [rows.array, alongMeans.array, owners.array, held.array, joint.array];
    for (let i = 0; i < own.length; i++) {
      const o = own[i];
      if (o < 0) continue;
      const products = this.#productsOf(o);
      const length = dot(whitened, i, whitened, i, features);
      const toOwn = along[i * classes + o];
      const distance = length - 2 * toOwn + products[o];
      const growth = this.#classWeights[o] / remainder(this.#classWeights[o], weights[i]);
      const kept = 1 - weights[i] * growth * distance;
      for (let c = 0, at = i * classes; c < classes; c++, at++) {
        const cross = length - along[at] - toOwn + products[c];
        // What the squared distance to the class gains.
        const gain =
          c === o ? (growth * growth * distance) / kept - distance : (weights[i] * growth * cross * cross) / kept;
        sums[at] += kept > 0 ? total * (along[at] - gain / 2) + constant[c] : Number.NaN;
      }
    }
  }

  #productsOf(own: number): Float64Array {
    this.#products[own] ??= this.constant.map((_, c) => dot(this.#means, own, this.#means, c, this.features));
    return this.#products[own];
  }
}

/** Of row i of `a` and row j of `b`. */
function dot(a: Float64Array, i: number, b: Float64Array, j: number, cols: number): number {
  let sum = 0;
  for (let k = 0; k < cols; k++) sum += a[i * cols + k] * b[j * cols + k];
  return sum;
}

/** The scatter of the classes' means, which is inputs x inputs. */
export function betweenClasses(deviations: Float64Array, classWeights: Float64Array): Float64Array {
  const inputs = deviations.length / classWeights.length;
  const weighed = deviations.map((deviation, at) => deviation * classWeights[Math.floor(at / inputs)]);
  return multiply(transpose(weighed, inputs), deviations, classWeights.length);
}

/** Leaves rows out of a discriminant. `whiten` scores a block by its whitening, as if each feature were a class. */
export function heldOutBy<Block>(discriminant: Discriminant, whiten: BlockScorer<Block>): HeldOutScorer<Block> {
  const { scratch } = engine();
  return (block, own, weights, joint) =>
    scratch.frame(() => {
      const picks = stageInts(range(own.length));
      const whitened = scratch.zeros(own.length * discriminant.features);
      whiten(block, picks, own.length, whitened);
      discriminant.addHeldOut(whitened, picks, own, weights, joint);
    });
}
