import { firstDifference } from "../options.js";
import type { CellRule } from "../parameters/shapes.js";
import type { ColumnSet } from "./columns/column-set.js";
import type { Columns, Reading } from "./columns/columns.js";
import type { Decision } from "./decision.js";
import type { Terms } from "./terms.js";

/** @internal */
export type Settings = Readonly<Record<string, unknown>>;

/** Lists of values to try, by option name. Every combination is a candidate. */
export type Grid<Options> = { readonly [Name in keyof Options]?: readonly Options[Name][] };

/**
 * All that sets one kind of model, with its settings, apart from the others.
 * @internal
 */
export interface ModelSpec {
  readonly name: string;
  readonly settings: Settings;
  /** The settings that leave the statistics as they are. */
  readonly deriveOnly: readonly string[];
  /** The settings, less any parts of them that leave the statistics as they are too. */
  readonly counting?: Settings;
  /** Fixed class priors, `"uniform"`, or nothing to take them from the data. */
  readonly priors?: readonly number[] | "uniform";
  /** Fitting ends by fitting a calibration. */
  readonly calibrates?: boolean;
  readonly decision?: Decision;
  read(X: unknown, known: Columns | undefined, purpose: "fit" | "partialFit" | "predict"): Reading;
  /** Adds to one row the cells that `read` derives for many. */
  expandRow?(row: unknown, columns: Columns): unknown;
  /** Gives what reads a record's cells by the rules of the `source` that a `Fit` was trained on. */
  recordReader?(fit: object, source: object): (row: unknown) => unknown;
  terms(columns: Columns): Terms;
  /** What the cells of a column must be, if that is known. */
  holds(columns: Columns, column: number): CellRule["holds"];
  /** For a model whose columns may differ between batches and shards. */
  columnSet?(columns: Columns): ColumnSet;
  /** What `tune` tries when it is given no grid. */
  grid(columns: Columns): readonly Grid<Settings>[];
  /** The settings as JSON, if they are not that already. */
  readonly saved?: Settings;
}

/**
 * A setting for which two models of one class would count the same rows differently, if there is one.
 * @internal
 */
export function countingDifference(a: ModelSpec, b: ModelSpec): string | undefined {
  return firstDifference(a.counting ?? a.settings, b.counting ?? b.settings, a.deriveOnly);
}

/**
 * The values of `alpha` that `tune` tries by default.
 * @internal
 */
export const ALPHAS = [1, 0.003, 0.01, 0.03, 0.1, 0.3, 3, 10];
