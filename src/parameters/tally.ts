import type { Axis, Label, ModelParameters, Shape, Tokenizing } from "./shapes.js";

/** One value for each column. A gap is NaN, in a column of any kind. */
export type Row = ArrayLike<Label>;

/** One row on its way through a model's terms. */
export interface Tally {
  readonly row: Row;
  /** The scores so far, by class. */
  sums: Float64Array;
  /** In an explanation, gives the sums of one column, or of one of its words, to add to in place of `sums`. */
  readonly shareOf?: (column: number, word?: string) => Float64Array;
  /** The row's documents as counts of words, which terms that tokenise alike share. */
  counted?: Map<Tokenizing, Map<string, number>>;
  /** By column, the row of an axis that a value last picked. */
  picks?: { axis: Axis; value: Label; picked: number }[];
  /** Throws for a cell that is too large to score. */
  overflow(column: number): never;
}

/** Adds one row's scores under a term to the tally. */
export type RowScorer<Term extends Shape = Shape> = (term: Term, tally: Tally) => void;

/** Adds `factor` times one row of a table to `sums`. */
export function addRow(sums: Float64Array, table: Float64Array, row: number, factor = 1): void {
  for (let c = 0, at = row * sums.length; c < sums.length; c++) sums[c] += factor * table[at++];
}

/** The model's `gaps`, if the row has one of them. */
export function gapsOf({ gaps }: ModelParameters, row: Row): ModelParameters["gaps"] {
  return gaps?.columns.some((j) => Number.isNaN(row[j])) ? gaps : undefined;
}
