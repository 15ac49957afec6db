// The features of the additive member. A number has a step at each edge between its cells, and a category or a gap has an
// indicator. Where a number has a gap, each of its steps stands at its mean.

import type { GappedColumn } from "./gaps.js";

const RIDGE = 10;

/** One column's features, as a linear map between values by cell and values by feature. */
export class Features {
  readonly size: number;
  /** How many of the features are steps, which come first. */
  readonly #steps: number;
  /** Of each step, over the filled cells. */
  readonly #means: number[] = [];
  readonly #gap: number | undefined;
  readonly #ordered: boolean;

  constructor({ axis, counts }: GappedColumn) {
    const filled = axis.gap ?? axis.size;
    this.#ordered = axis.by === "bin";
    this.#steps = this.#ordered ? filled - 1 : 0;
    this.#gap = axis.gap;
    this.size = this.#ordered ? axis.size - 1 : axis.size;
    let above = 0;
    for (let step = this.#steps - 1; step >= 0; step--) {
      above += counts.total(step + 1);
      this.#means[step] = above;
    }
    this.#means = this.#means.map((weight) => weight / (above + counts.total(0)));
  }

  ridgeOf(feature: number): number {
    return feature < this.#steps ? RIDGE * Math.sqrt(this.#steps) : RIDGE;
  }

  /** For each feature, sums over the cells its value there times the cell's row. A row has `width` numbers. */
  fromCells(byCell: Float64Array, byFeature: Float64Array, width: number): void {
    if (!this.#ordered) {
      byFeature.set(byCell.subarray(0, this.size * width));
      return;
    }
    const steps = this.#steps;
    const gapRow = (this.#gap ?? 0) * width;
    byFeature.set(byCell.subarray(width, (this.size + 1) * width));
    for (let at = (steps - 1) * width - 1; at >= 0; at--) byFeature[at] += byFeature[at + width];
    for (let step = 0; step < steps && this.#gap !== undefined; step++) {
      for (let k = 0; k < width; k++) byFeature[step * width + k] += this.#means[step] * byCell[gapRow + k];
    }
  }

  /** For each cell, sums over the features its value of each times the feature's row. `byCell` starts as zeros. */
  toCells(byFeature: Float64Array, byCell: Float64Array, width: number): void {
    if (!this.#ordered) {
      byCell.set(byFeature.subarray(0, this.size * width));
      return;
    }
    const steps = this.#steps;
    const gapRow = (this.#gap ?? 0) * width;
    byCell.set(byFeature.subarray(0, this.size * width), width);
    for (let at = width; at < steps * width; at++) byCell[at + width] += byCell[at];
    for (let step = 0; step < steps && this.#gap !== undefined; step++) {
      for (let k = 0; k < width; k++) byCell[gapRow + k] += this.#means[step] * byFeature[step * width + k];
    }
  }
}
