import type { Origin } from "../../../data/matrix.js";
import type { Columns } from "../../../models/columns/columns.js";
import type { Encoding } from "../../../terms/term.js";
import type { SqlColumn } from "../source/schema.js";
import type { Scanner } from "./scanner.js";
import type { Strata } from "./strata.js";

/** A column that a model learns from. */
export interface Feature extends SqlColumn {
  readonly encoding: Encoding;
}

/** Totals as a model file holds them, which is the form that every statistic can load. */
export type Saved = Readonly<Record<string, unknown>>;

/** Counts one statistic of some columns. It gives each of the statistic's totals, for each fold. */
export type Counter<Totals extends Saved = Saved> = (
  scanner: Scanner,
  features: readonly Feature[],
) => Promise<Totals[][]>;

/** A result for each fold. `of` cuts numbers by stratum down to that fold's classes. */
export function byFold<T>({ folds, classes }: Strata, make: (of: (all: Float64Array) => number[]) => T): T[] {
  return Array.from({ length: folds }, (_, fold) =>
    make((all) => Array.from(all.subarray(fold * classes, (fold + 1) * classes))),
  );
}

/** For the refusal of a cell, as row 0 and column 0. A table has no order, so there is no row to name. */
export function originOf({ name }: SqlColumn): Origin {
  return { names: [name], where: () => "A row" };
}

/** A model's columns, and each fold's totals in the order of a summary. */
export interface Counted {
  readonly columns: Columns;
  readonly totals: readonly unknown[][];
}
