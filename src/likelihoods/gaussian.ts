// Each column is normal within a class: log p(x | c) = -(x - mean)^2 / (2 variance) - log(2 pi variance) / 2.

import { columnName, failCell, loneRow, type Matrix } from "../data/matrix.js";
import { engine } from "../engine/backend.js";
import { gaussianKernels } from "../engine/gaussian.js";
import { fail, show } from "../errors.js";
import { checkModelSize, MAX_MAGNITUDE } from "../limits.js";
import { type DenseBlock, type DenseInput, denseInput, forEachBatchBlock, forEachCell } from "./blocks.js";
import { withoutRow } from "./gaussian-loo.js";
import { Grouping } from "./grouping.js";
import {
  type Batch,
  type BlockScorer,
  type Classes,
  type Contributions,
  type Likelihood,
  type NormalDistribution,
  type PerColumn,
  type Scorer,
  type Shortcut,
  settingOf,
} from "./likelihood.js";
import { LOG_TWO_PI, type Moments, momentsStatistic, pooled } from "./moments.js";

export interface GaussianSettings {
  readonly cols: number;
  readonly names?: readonly string[];
  /** The share of a variance that is added to each class's. */
  readonly varSmoothing: PerColumn;
  /** Whose variance that is: the widest column's, as in scikit-learn, or each column's own. */
  readonly relativeTo: "widest" | "own";
}

const TOO_LARGE = "is too large to use. Rescale the column, or make the cell missing.";

export function gaussian(settings: GaussianSettings): Likelihood<Matrix, Float64Array, DenseInput, Moments> {
  checkModelSize(settings.cols);
  return {
    statistics: new Array(settings.cols).fill(momentsStatistic),
    encode: (matrix) => denseInput(matrix, 8 * matrix.cols),
    // Looking for missing cells costs as much as counting, so rows with no weights are first counted as if complete.
    accumulate: (input, batch) =>
      (!batch.weights && count(input, batch, false)) || count(input, batch, true) || refuse(input, batch),
    derive: (moments, classes) => new GaussianScorer(settings, moments, classes),
  };
}

/** Each group's moments, or nothing if they are not finite. */
function count(input: DenseInput, batch: Batch, gaps: boolean): Moments[][] | undefined {
  const kernels = gaussianKernels();
  const { scratch } = engine();
  const { groups, classes } = batch;
  const { cols } = input.matrix;
  const cellSize = 8 * ((cols + 1) >> 1);
  checkModelSize(cols * classes);
  return scratch.frame(() => {
    const state = scratch.zeros(groups * classes * cellSize);
    const grouping = new Grouping(groups * classes);
    const finished = forEachBatchBlock(input, batch, ({ values }, rows, cells, weights) =>
      gaps
        ? kernels.addMomentsWithGaps(values, rows, cols, cells, weights, state)
        : kernels.addMoments(values, rows, cols, cells, grouping.sort(cells.array), state) !== 0,
    );
    if (!finished) return undefined;
    const running = state.array;
    let finite = true;
    const read = (group: number, j: number): Moments => {
      const moments: Moments = [];
      for (let cell = group * classes; cell < (group + 1) * classes; cell++) {
        const at = cell * cellSize + 8 * (j >> 1) + (j & 1);
        const mean = running[at] + running[at + 2];
        moments.push(running[at + 6], mean, running[at + 4]);
        finite &&= Math.abs(mean) <= 2 * MAX_MAGNITUDE && running[at + 4] < 1e304;
      }
      return moments;
    };
    const all = Array.from({ length: groups }, (_, group) => Array.from({ length: cols }, (_, j) => read(group, j)));
    return finite ? all : undefined;
  });
}

/** Blames the cell of the largest magnitude. */
function refuse(input: DenseInput, batch: Batch): never {
  let worst = { value: 0, row: 0, column: 0 };
  forEachBatchBlock(input, batch, (block) =>
    forEachCell(block, (value, row, column) => {
      if (Math.abs(value) > Math.abs(worst.value)) worst = { value, row, column };
    }),
  );
  return failCell(input.matrix, worst.row, worst.column, worst.value, TOO_LARGE);
}

class GaussianScorer implements Scorer<Float64Array, DenseInput> {
  readonly #settings: GaussianSettings;
  readonly #moments: readonly Moments[];
  readonly #classes: Classes;
  /** Per column, over all classes. A column whose M2 is 0 is constant, and is skipped. */
  readonly #overall: Moments[];
  readonly #epsilons: number[];
  /** In the layout of `scoreGaussian`. */
  readonly #table: Float64Array;
  readonly #pairs: number;

  constructor(settings: GaussianSettings, moments: readonly Moments[], classes: Classes) {
    const { cols, names, varSmoothing, relativeTo } = settings;
    this.#settings = settings;
    this.#moments = moments;
    this.#classes = classes;
    this.#overall = moments.map(pooled);
    const spreads = this.#overall.map(([count, , m2]) => (count > 0 ? m2 / count : 0));
    const widest = spreads.reduce((a, b) => Math.max(a, b), 0);
    this.#epsilons = spreads.map((own, j) => settingOf(varSmoothing, j) * (relativeTo === "own" ? own : widest));

    const pairs = (cols + 1) >> 1;
    const table = new Float64Array(classes.weights.length * (6 * pairs + 2));
    for (let c = 0, base = 0; c < classes.weights.length; c++, base += 6 * pairs + 2) {
      for (let j = 0; j < cols; j++) {
        if (spreads[j] === 0 || classes.weights[c] === 0) continue;
        const [mean, variance] = this.#normal(j, c);
        if (!(variance > 0 && variance < Infinity)) {
          const problem = variance > 0 ? "overflows. Rescale the column." : "has no spread. Set varSmoothing above 0.";
          fail("INVALID_DATA", `In class ${show(classes.labels[c])}, ${columnName(names, j)} ${problem}`);
        }
        const norm = (LOG_TWO_PI + Math.log(variance)) / 2;
        const at = base + 4 * (j >> 1) + (j & 1);
        table[at] = mean;
        table[at + 2] = Math.SQRT1_2 / Math.sqrt(variance);
        table[base + 4 * pairs + j] = norm;
        table[base + 6 * pairs + (j & 1)] += norm;
      }
    }
    this.#pairs = pairs;
    this.#table = table;
  }

  /** A class's mean and smoothed variance. A class with no value in the column takes the column's overall ones. */
  #normal(j: number, c: number): [number, number] {
    const [source, at] = this.#moments[j][3 * c] > 0 ? [this.#moments[j], 3 * c] : [this.#overall[j], 0];
    return [source[at + 1], (source[at + 2] / source[at] || 0) + this.#epsilons[j]];
  }

  bind({ matrix }: DenseInput): BlockScorer<DenseBlock> {
    const kernels = gaussianKernels();
    const table = engine().scratch.resident(this.#table);
    const classes = this.#classes.weights.length;
    return (block, picks, count, joint) => {
      if (kernels.scoreGaussian(block.values, matrix.cols, picks, count, table, classes, joint)) return;
      for (const r of picks.array.subarray(0, count)) {
        const cells = block.values.array.subarray(r * matrix.cols, (r + 1) * matrix.cols);
        this.#refuseOverflow(cells, matrix, block.rows[r]);
      }
    };
  }

  /** Throws if a cell lies so far from some class that its cost is not finite. */
  #refuseOverflow(cells: Float64Array, source: Pick<Matrix, "names" | "where">, row: number): void {
    for (let base = 0; base < this.#table.length; base += 6 * this.#pairs + 2) {
      let cost = 0;
      for (const [j, x] of cells.entries()) {
        const at = base + 4 * (j >> 1) + (j & 1);
        if (!Number.isNaN(x)) cost += ((x - this.#table[at]) * this.#table[at + 2]) ** 2;
        if (!Number.isFinite(cost)) failCell(source, row, j, x, TOO_LARGE);
      }
    }
  }

  scoreRow(row: Float64Array, contributions: Contributions): void {
    const { names } = this.#settings;
    const table = this.#table;
    const pairs = this.#pairs;
    let total = 0;
    for (let j = 0; j < row.length; j++) {
      const x = row[j];
      const feature = names ? names[j] : j;
      if (Number.isNaN(x) || (this.#overall[j][2] === 0 && Number.isFinite(x))) {
        contributions.skip(feature, x);
        continue;
      }
      const sums = contributions.add(feature, x);
      const at = 4 * (j >> 1) + (j & 1);
      for (let c = 0, base = 0; c < sums.length; c++, base += 6 * pairs + 2) {
        const z = (x - table[base + at]) * table[base + at + 2];
        sums[c] -= z * z + table[base + 4 * pairs + j];
        total += z * z;
      }
    }
    if (!Number.isFinite(total)) this.#refuseOverflow(row, loneRow(names), 0);
  }

  leaveOneOut(): Shortcut<DenseBlock> {
    return withoutRow(this.#settings, this.#moments, this.#overall);
  }

  describe(): NormalDistribution[] {
    return this.#epsilons.map((epsilon, j) => {
      const normals = this.#classes.labels.map((_, c) => this.#normal(j, c));
      return {
        kind: "normal",
        feature: this.#settings.names?.[j] ?? j,
        means: normals.map(([mean]) => mean),
        variances: normals.map(([, variance]) => variance),
        epsilon,
      };
    });
  }
}
