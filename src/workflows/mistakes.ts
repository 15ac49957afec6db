import { cellAt, cellTypeOf } from "../data/column.js";
import type { Label } from "../data/labels.js";
import { entriesOf, type SparseRows } from "../data/sparse.js";
import type { Table } from "../data/table.js";
import { featureName } from "../parameters/explain.js";
import type { Prediction, PredictionSink } from "../validation/predictions.js";
import type { Mistake } from "./results.js";

const MOST_MISTAKES = 10;
const MOST_CELLS = 50;

/** Classes are indices, and `chance` is the probability that the right one had. */
interface Candidate extends Pick<Prediction, "row" | "actual" | "predicted">, Pick<Mistake, "where" | "cells"> {
  readonly confidence: number;
  readonly chance: number;
}

function worstFirst(a: Candidate, b: Candidate): number {
  return b.confidence - a.confidence || a.chance - b.chance || a.row - b.row;
}

/** Keeps the rows predicted wrongly with the most confidence, each once. Ties go to the least chance for the right class. */
export class MistakeFinder implements PredictionSink {
  /** How many classes have probabilities. An actual class may be beyond them. */
  readonly #known: number;
  #worst: Candidate[] = [];

  constructor(classes: number) {
    this.#known = classes;
  }

  add({ row, actual, predicted, weight, probabilities, start }: Prediction): void {
    if (actual === predicted || weight === 0) return;
    const chance = actual < this.#known ? probabilities[start + actual] : 0;
    const found = { row, actual, predicted, chance, confidence: probabilities[start + predicted] };
    const worst = this.#worst;
    if (worst.length === MOST_MISTAKES && worstFirst(found, worst[MOST_MISTAKES - 1]) >= 0) return;
    if (worst.some((other) => other.row === row && worstFirst(other, found) <= 0)) return;
    this.#worst = [...worst.filter((other) => other.row !== row), found].sort(worstFirst).slice(0, MOST_MISTAKES);
  }

  /** Quotes those found so far that fall in a batch whose first row is `offset`. */
  quote(batch: Table, offset: number): void {
    for (const mistake of this.#worst) {
      const row = mistake.row - offset;
      if (row >= 0) Object.assign(mistake, quotation(batch, row));
    }
  }

  /** `labels` are in the order that numbered the classes. */
  result(labels: readonly Label[]): Mistake[] {
    return this.#worst.map(({ chance: _, ...mistake }) => ({
      ...mistake,
      actual: labels[mistake.actual],
      predicted: labels[mistake.predicted],
    }));
  }
}

/** A row's place and cells. Nothing, if the table has no such row. */
export function quotation(table: Table, row: number): Pick<Mistake, "where" | "cells"> {
  if (row >= table.rows) return {};
  return {
    where: table.where(row).replace(/^.* (line|row) (\d+)$/s, "$1 $2"),
    cells: table.sparseRows ? sparseCells(table.sparseRows, row) : namedCells(table, row),
  };
}

function namedCells({ columns }: Table, row: number): Mistake["cells"] {
  return columns.slice(0, MOST_CELLS).flatMap((column) => {
    const value = cellAt(column, row);
    return value === null ? [] : { name: column.name, type: cellTypeOf(column), value };
  });
}

function sparseCells(sparse: SparseRows, row: number): Mistake["cells"] {
  const { data, indices } = entriesOf(sparse, row);
  return Array.from(data.subarray(0, MOST_CELLS)).flatMap((value, e) =>
    Number.isNaN(value) ? [] : { name: featureName(indices[e]), type: "number", value },
  );
}
