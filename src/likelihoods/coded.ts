// Categories as whole-number codes, as scikit-learn has them: every code up to the largest seen is a category.

import { failCell, loneRow, type Matrix } from "../data/matrix.js";
import { range } from "../data/take.js";
import { engine } from "../engine/backend.js";
import { ALL_SEEN, columnsKernels, SOME_INVALID } from "../engine/columns.js";
import { checkModelSize, MAX_CATEGORIES } from "../limits.js";
import { blockRows, type DenseInput, denseInput, forEachBatchBlock, forEachCell } from "./blocks.js";
import { countEntries, type Entries, entryScorer, offsetsOf, unitEntries } from "./entries.js";
import { Frequencies, stack } from "./frequencies.js";
import { type Batch, type Likelihood, type PerColumn, type Scorer, settingOf } from "./likelihood.js";
import { positionalTally, Tally } from "./tally.js";

export interface CodedSettings {
  readonly cols: number;
  readonly names?: readonly string[];
  readonly alpha: number;
  readonly minCategories: PerColumn;
}

function checkCode(source: Pick<Matrix, "names" | "where">, row: number, column: number, code: number): void {
  if (Number.isNaN(code) || (Number.isInteger(code) && code >= 0)) return;
  failCell(source, row, column, code, "is not a category code. Number the categories from 0, or use NaiveBayes.");
}

export function coded(settings: CodedSettings): Likelihood<Matrix, Float64Array, DenseInput, Tally> {
  checkModelSize(settings.cols);
  return {
    statistics: new Array(settings.cols).fill(positionalTally()),
    encode: (matrix) => denseInput(matrix, 64 * matrix.cols),
    // The first block nearly always shows how many codes there are, which saves a pass over the rest.
    accumulate: (input, batch) =>
      count(input, batch, measure(input, batch, "first block")) ??
      (count(input, batch, measure(input, batch, "all rows")) as Tally[][]),
    derive: (tallies, { weights }) => scorer(settings, tallies, weights.length),
  };
}

/** Checks the codes, and returns how many each column needs room for. */
function measure(input: DenseInput, batch: Batch, extent: "first block" | "all rows"): number[] {
  const { matrix } = input;
  const sizes = new Array<number>(matrix.cols).fill(0);
  forEachBatchBlock(input, batch, (block) => {
    forEachCell(block, (code, row, j) => {
      checkCode(matrix, row, j, code);
      if (code >= MAX_CATEGORIES) {
        failCell(matrix, row, j, code, `is too large a code. Number the categories from 0, or use NaiveBayes.`);
      }
      if (code >= sizes[j]) sizes[j] = code + 1;
    });
    return extent === "all rows";
  });
  return sizes;
}

/** Each group's tallies, or nothing if some code does not fit `sizes`. */
function count(input: DenseInput, batch: Batch, sizes: readonly number[]): Tally[][] | undefined {
  const kernels = columnsKernels();
  const { scratch } = engine();
  const { cols } = input.matrix;
  const { classes } = batch;
  const offsets = offsetsOf(sizes);
  return scratch.frame(() => {
    const bounds = scratch.resident(offsets);
    const capacity = Math.min(blockRows(input.width), input.rows);
    const entries = unitEntries(capacity, cols);
    const picks = scratch.ints(capacity);
    picks.array.set(range(capacity));
    const stage = (rows: Int32Array): Entries | undefined => {
      const outcome = kernels.locateCodes(input.stage(rows).values, cols, picks, rows.length, bounds, entries.indices);
      return outcome === ALL_SEEN ? entries : undefined;
    };
    return countEntries({ ...input, stage }, batch, offsets[cols] + 1, (counts) =>
      sizes.map((_, j) => new Tally(classes, counts.slice(offsets[j] * classes, offsets[j + 1] * classes))),
    );
  });
}

function scorer(settings: CodedSettings, tallies: readonly Tally[], classes: number): Scorer<Float64Array, DenseInput> {
  const { cols, names, alpha, minCategories } = settings;
  const sizes = tallies.map((tally, j) => Math.max((tally.seen().at(-1) ?? -1) + 1, settingOf(minCategories, j)));
  checkModelSize(sizes.reduce((sum, size) => sum + size * classes, 0));
  const columns = tallies.map((tally, j) => new Frequencies(tally, alpha, sizes[j]));
  const { table, offsets } = stack(columns, classes);

  return {
    bind({ matrix }) {
      const kernels = columnsKernels();
      const { scratch } = engine();
      const score = entryScorer(scratch.resident(table), classes);
      const bounds = scratch.resident(offsets);
      return (block, picks, count, joint) => {
        block.cells ??= unitEntries(block.rows.length, cols);
        if (kernels.locateCodes(block.values, cols, picks, count, bounds, block.cells.indices) === SOME_INVALID) {
          forEachCell(block, (code, row, j) => checkCode(matrix, row, j, code));
        }
        score(block.cells, picks, count, joint);
      };
    },

    scoreRow(row, contributions) {
      for (const [j, code] of row.entries()) {
        checkCode(loneRow(names), 0, j, code);
        if (code < sizes[j]) columns[j].addTo(contributions.add(names?.[j] ?? j, code), code);
        else contributions.skip(names?.[j] ?? j, code);
      }
    },

    leaveOneOut:
      () =>
      ({ values: { array: codes } }, i, own, weight, joint) => {
        for (let j = 0; j < cols; j++) {
          const code = codes[i * cols + j];
          if (Number.isNaN(code)) continue;
          // Without the only row of the largest code, there are fewer categories.
          if (code === sizes[j] - 1 && tallies[j].isLone(code, own, weight)) return false;
          if (!columns[j].addWithout(joint, code, own, weight)) return false;
        }
        return true;
      },

    describe: () =>
      tallies.map((tally, j) => ({ kind: "categories", feature: names?.[j] ?? j, ...tally.extract(tally.seen()) })),
  };
}
