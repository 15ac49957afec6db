import type { Label } from "../data/labels.js";
import { entriesOf, type SparseRows } from "../data/sparse.js";
import { cellAt, type Table } from "../data/table.js";
import { featureName } from "../models/explain.js";
import type { OutOfFold } from "../validation/result.js";
import type { Mistake } from "./results.js";

const MOST_MISTAKES = 10;
const MOST_CELLS = 50;

/** Reads the probability that a prediction gave a class. Under a threshold, the predicted one need not be the highest. */
export function probabilityReader(
  { probabilities: { data, cols } }: OutOfFold,
  classes: readonly Label[],
): (index: number, label: Label) => number {
  const columnOf = new Map(classes.map((label, c) => [label, c]));
  return (index, label) => data[index * cols + (columnOf.get(label) as number)];
}

/** The rows predicted wrongly with the most confidence, each once. Ties go to the least chance for the right class. */
export function confidentMistakes(predictions: OutOfFold, classes: readonly Label[]): Mistake[] {
  const { rows, actual, predicted, weights } = predictions;
  const probabilityOf = probabilityReader(predictions, classes);
  let worst: { index: number; confidence: number; chance: number }[] = [];
  const compare = (a: (typeof worst)[number], b: typeof a): number =>
    b.confidence - a.confidence || a.chance - b.chance;
  for (let index = 0; index < rows.length; index++) {
    if (actual[index] === predicted[index] || weights?.[index] === 0) continue;
    const chance = probabilityOf(index, actual[index]);
    const mistake = { index, chance, confidence: probabilityOf(index, predicted[index]) };
    if (worst.length === MOST_MISTAKES && compare(mistake, worst[MOST_MISTAKES - 1]) >= 0) continue;
    if (worst.some((other) => rows[other.index] === rows[index])) continue;
    worst = [...worst, mistake].sort(compare).slice(0, MOST_MISTAKES);
  }
  return worst.map(({ index, confidence }) => ({
    row: rows[index],
    actual: actual[index],
    predicted: predicted[index],
    confidence,
  }));
}

/** Quotes the mistakes that fall in a batch whose first row is `offset`. */
export function quoteMistakes(mistakes: readonly Mistake[], batch: Table, offset: number): void {
  for (const mistake of mistakes) {
    const row = mistake.row - offset;
    if (row < 0 || row >= batch.rows) continue;
    mistake.cells = batch.sparseRows ? sparseCells(batch.sparseRows, row) : namedCells(batch, row);
    mistake.where = batch.where(row).replace(/^.* (line|row) (\d+)$/s, "$1 $2");
  }
}

function namedCells({ columns }: Table, row: number): Mistake["cells"] {
  return columns.slice(0, MOST_CELLS).flatMap((column) => {
    const value = cellAt(column, row);
    return value === null ? [] : { name: column.name, type: column.type, value };
  });
}

function sparseCells(sparse: SparseRows, row: number): Mistake["cells"] {
  const { data, indices } = entriesOf(sparse, row);
  return Array.from(data.subarray(0, MOST_CELLS)).flatMap((value, e) =>
    Number.isNaN(value) ? [] : { name: featureName(indices[e]), type: "number", value },
  );
}
