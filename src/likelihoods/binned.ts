// Numbers as categories: equal-frequency bins, closed on the right, cut from a sketch of the training rows.

import { failCell, loneRow, type Matrix } from "../data/matrix.js";
import { engine } from "../engine/backend.js";
import { columnsKernels } from "../engine/columns.js";
import { firstNotBelow } from "../engine/reference/columns.js";
import { type DenseBlock, type DenseInput, denseInput, forEachCell } from "./blocks.js";
import { entryScorer, unitEntries } from "./entries.js";
import { Frequencies, logFrequency, stack } from "./frequencies.js";
import {
  type Batch,
  type FrequencyDistribution,
  type Likelihood,
  type PerColumn,
  type Scorer,
  settingOf,
} from "./likelihood.js";
import { cellOf, MAX_CELLS, Sketch, sketchStatistic, topOf } from "./sketch.js";
import { remainder, Tally } from "./tally.js";

export interface BinnedSettings {
  readonly names: readonly string[];
  readonly bins: PerColumn;
  readonly alpha: PerColumn;
}

function checkFinite(source: Pick<Matrix, "names" | "where">, row: number, column: number, x: number): void {
  if (Math.abs(x) === Infinity) failCell(source, row, column, x, "is not finite. Make the cell missing.");
}

export function binned(settings: BinnedSettings): Likelihood<Matrix, Float64Array, DenseInput, Sketch> {
  const { names } = settings;
  return {
    statistics: names.map(() => sketchStatistic),
    encode: (matrix) => denseInput(matrix, expectedCells(matrix)),

    // Column by column, so that only one column's sketches need to be in the cache.
    accumulate({ matrix }, batch) {
      const byColumn = names.map((_, j) => sketchColumn(matrix, j, batch));
      return Array.from({ length: batch.groups }, (_, group) => byColumn.map((sketches) => sketches[group]));
    },

    derive(sketches, { weights }) {
      const columns = sketches.map(
        (sketch, j) => new Bins(sketch, settingOf(settings.bins, j), settingOf(settings.alpha, j)),
      );
      return scorer(names, columns, weights.length);
    },
  };
}

/** One sketch for each group. */
function sketchColumn(matrix: Matrix, j: number, { groups, classes, cells, weights }: Batch): Sketch[] {
  const values = columnOf(matrix, j);
  const sketches = Array.from({ length: groups }, () => new Sketch(classes));
  for (let r = 0; r < values.length; r++) {
    if (cells[r] < 0 || Number.isNaN(values[r])) continue;
    checkFinite(matrix, r, j, values[r]);
    sketches[(cells[r] / classes) | 0].add(values[r], cells[r] % classes, weights ? weights[r] : 1);
  }
  return sketches;
}

/** Only tables are binned. */
function columnOf(matrix: Matrix, j: number): Float64Array {
  return (matrix.columns as Float64Array[])[j];
}

/** A guess from the first rows. Columns of few distinct values are common, and their sketches stay tiny. */
function expectedCells(matrix: Matrix): number {
  let cells = 0;
  for (let j = 0; j < matrix.cols; j++) {
    const sample = columnOf(matrix, j).subarray(0, 128);
    const distinct = new Set(sample).size;
    cells += 2 * distinct < sample.length ? 8 * distinct : Math.min(matrix.rows, MAX_CELLS);
  }
  return cells;
}

/** One column's bins. */
class Bins {
  /** Each bin's largest value. The last bin also takes everything above its edge. */
  readonly edges: number[];
  readonly frequencies: Frequencies;
  readonly #sketch: Sketch;
  /** The sketch as it was kept, which may be finer. */
  readonly #kept: Sketch;
  readonly #bins: number;
  readonly #alpha: number;
  readonly #cells: number[];
  /** Per cell and class, and per cell over all classes: the weight of the cells before it. One more gives the total. */
  readonly #before: Float64Array;
  readonly #allBefore: Float64Array;
  readonly #counts: Float64Array;

  constructor(kept: Sketch, bins: number, alpha: number) {
    const sketch = kept.fitted();
    const { classes } = sketch.tally;
    const { values: cells, counts } = sketch.sorted();
    this.#sketch = sketch;
    this.#kept = kept;
    this.#bins = bins;
    this.#alpha = alpha;
    this.#cells = cells;
    this.#counts = counts;
    this.#before = new Float64Array(counts.length + classes);
    this.#allBefore = new Float64Array(cells.length + 1);
    for (let at = 0; at < counts.length; at++) {
      this.#before[at + classes] = this.#before[at] + counts[at];
      this.#allBefore[Math.floor(at / classes) + 1] += this.#before[at + classes];
    }

    const ends = this.#cut(-1, 0, false);
    const tally = new Tally(classes, new Float64Array(ends.length * classes));
    for (let cell = 0, bin = 0; cell < cells.length; cell++) {
      if (cell > ends[bin]) bin++;
      for (let c = 0; c < classes; c++) tally.counts[bin * classes + c] += counts[cell * classes + c];
    }
    this.edges = ends.map((cell) => topOf(cells[cell], sketch.shift));
    this.frequencies = new Frequencies(tally, alpha, ends.length);
  }

  /** The last cell of each bin, once `weight` is taken out of cell `held`, which may leave it `emptied`. */
  #cut(held: number, weight: number, emptied: boolean): number[] {
    const count = this.#cells.length;
    if (count - Number(emptied) <= this.#bins) {
      return this.#cells.map((_, cell) => cell).filter((cell) => !emptied || cell !== held);
    }
    const last = emptied && held === count - 1 ? count - 2 : count - 1;
    const total = this.#allBefore[count] - weight;
    const ends: number[] = [];
    for (let i = 1; i < this.#bins; i++) {
      // The margin lets a sum of fractional weights reach a share that it misses only by rounding.
      const share = ((i * total) / this.#bins) * (1 - 1e-12);
      let cell = firstNotBelow(this.#allBefore, 1, count, share) - 1;
      if (cell >= held) cell = Math.max(held, firstNotBelow(this.#allBefore, 1, count, share + weight) - 1);
      if (cell < last && cell !== ends.at(-1)) ends.push(cell);
    }
    return [...ends, last];
  }

  /** Adds the log frequencies of `x` under bins cut without its own row. Returns false where that needs a recount. */
  addWithout(sums: Float64Array, x: number, own: number, weight: number): boolean {
    const { shift, tally } = this.#sketch;
    const { classes } = tally;
    const count = this.#cells.length;
    const held = firstNotBelow(this.#cells, 0, count, cellOf(x, shift));
    let left = remainder(this.#counts[held * classes + own], weight);
    for (let c = 0; c < classes; c++) if (c !== own) left += this.#counts[held * classes + c];
    if (this.#kept !== this.#sketch) {
      // If the row is alone in a cell of the finer sketch, that one fits without it.
      const finer = this.#kept.tally;
      if (!(remainder(finer.total(finer.find(cellOf(x, this.#kept.shift))), weight) > 0)) return false;
    }
    const ends = this.#cut(held, weight, left === 0);
    if (ends.length === 0) return true;
    const bin = firstNotBelow(ends, 0, ends.length - 1, held);
    const from = bin === 0 ? 0 : ends[bin - 1] + 1;
    const to = bin === ends.length - 1 ? count : ends[bin] + 1;
    for (let c = 0; c < classes; c++) {
      let inBin = this.#before[to * classes + c] - this.#before[from * classes + c];
      let total = this.#before[count * classes + c];
      if (c === own) {
        inBin = remainder(inBin, weight);
        total = remainder(total, weight);
      }
      if (Number.isNaN(inBin + total + left)) return false;
      sums[c] += logFrequency(inBin, total, this.#alpha, ends.length);
    }
    return true;
  }

  describe(feature: string): FrequencyDistribution {
    const short = (x: number): number => Number(x.toPrecision(6));
    const values = this.edges.map((edge, bin, edges) => {
      if (edges.length === 1) return "all";
      return bin < edges.length - 1 ? `≤ ${short(edge)}` : `> ${short(edges[bin - 1])}`;
    });
    return { kind: "bins", feature, values, counts: this.frequencies.tally.counts };
  }
}

function scorer(names: readonly string[], columns: readonly Bins[], classes: number): Scorer<Float64Array, DenseInput> {
  const cols = columns.length;
  const { table, offsets } = stack(
    columns.map(({ frequencies }) => frequencies),
    classes,
  );
  const allEdges = Float64Array.from(columns.flatMap(({ edges }) => edges));

  return {
    bind({ matrix }) {
      const kernels = columnsKernels();
      const { scratch } = engine();
      const score = entryScorer(scratch.resident(table), classes);
      const bounds = scratch.resident(offsets);
      const edges = scratch.resident(allEdges);
      return (block: DenseBlock, picks, count, joint) => {
        block.cells ??= unitEntries(block.rows.length, cols);
        if (!kernels.locateBins(block.values, cols, picks, count, bounds, edges, block.cells.indices)) {
          forEachCell(block, (x, row, j) => checkFinite(matrix, row, j, x));
        }
        score(block.cells, picks, count, joint);
      };
    },

    scoreRow(row, contributions) {
      for (const [j, x] of row.entries()) {
        const { edges, frequencies } = columns[j];
        checkFinite(loneRow(names), 0, j, x);
        if (Number.isNaN(x) || edges.length === 0) contributions.skip(names[j], x);
        else frequencies.addTo(contributions.add(names[j], x), firstNotBelow(edges, 0, edges.length - 1, x));
      }
    },

    leaveOneOut:
      () =>
      ({ values: { array: values } }, i, own, weight, joint) =>
        columns.every((column, j) => {
          const x = values[i * cols + j];
          return Number.isNaN(x) || column.addWithout(joint, x, own, weight);
        }),

    describe: () => columns.map((column, j) => column.describe(names[j])),
  };
}
