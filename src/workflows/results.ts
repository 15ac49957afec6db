// What the workflows give. Rows count from 0 among all of a source's rows, including any that have no label.

import type { CellType } from "../data/column.js";
import type { Label } from "../data/labels.js";
import type { Scores } from "../data/scores.js";
import type { Table, TableSource } from "../data/table.js";
import type { Model } from "../models/types.js";
import type { RankedClass } from "../parameters/decide.js";
import type { Explanation } from "../parameters/explain.js";
import type { Comparison } from "../validation/compare.js";
import type { OutOfFold, Validation } from "../validation/result.js";
import type { Tuning } from "../validation/tune.js";
import type { ModelOptions, TextColumnOptions } from "./options/models.js";
import type { Tally } from "./tally.js";

/** What was read from a source, and what became of each column. */
export interface DatasetSummary {
  readonly name: string;
  /** How many have a label. */
  readonly rows: number;
  readonly read: Omit<TableSource, "notes">;
  readonly target: string;
  readonly group?: string;
  readonly weight?: string;
  /** A column is `"empty"` if it showed no value, and `"unread"` if the model has no use for it. */
  readonly features: readonly { readonly name: string; readonly type: CellType | "empty" | "unread" }[];
  /** How many features a LIBSVM file has. They have no names, so `features` leaves them out. */
  readonly sparseColumns?: number;
  readonly ignored: readonly string[];
  /** Left out, because they only identify the rows. */
  readonly identifiers: readonly string[];
}

/** A row that was predicted wrongly. */
export interface Mistake {
  readonly row: number;
  readonly actual: Label;
  readonly predicted: Label;
  /** The probability of `predicted`. */
  readonly confidence: number;
  /** Such as "line 12". */
  where?: string;
  /** The cells that have a value, among its first 50 features. */
  cells?: { readonly name: string; readonly type: CellType; readonly value: Label }[];
  /** The columns that most favour `predicted` over `actual`, in log odds, by the result's `model`. A text has its `words`. */
  reasons?: { readonly name: string; readonly value: Label | null; readonly odds: number; readonly words?: string[] }[];
}

export interface ValidationResult extends Validation {
  dataset: DatasetSummary;
  /** Each prediction. For a report on very many rows, a sample of them. */
  outOfFold?: OutOfFold;
  /** The model fitted on all the rows, or the one that was evaluated. */
  model?: Model;
  /** The ten most confident among all the predictions, or as many as there are. */
  mistakes?: Mistake[];
  /**
   * Of all the predictions. It may be missing if `outOfFold` has them all.
   * @internal
   */
  tally?: Tally;
  /** What `createReport` shows of the features. Its fields are not public. */
  profile?: object;
}

export interface TuneResult extends Tuning<Model, Record<string, unknown>> {
  /** What makes the winner in `train` or `validate`, in place of the options of the model and of text that `tune` had. */
  bestOptions: ModelOptions & TextColumnOptions;
  /** The winner's results on the folds that chose it, with all that `createReport` needs. */
  validation: ValidationResult;
  /** The blend's score on those folds, or why it has none. Missing if the options name a model or leave the blend out. */
  blend?: { score: number } | { score: null; reason: string };
  warnings: string[];
}

export interface CompareResult extends Comparison {
  /** The best model's result. With `report`, it has all that `createReport` needs. */
  validation: ValidationResult;
  warnings: string[];
}

export interface TrainResult {
  model: Model;
  /** Why `auto` is naive Bayes, if it is. */
  fallback?: string;
  dataset: DatasetSummary;
  warnings: string[];
}

/** The predictions for some consecutive rows. */
export interface PredictedBatch {
  /** `null` for a row that falls short of the least confidence. */
  readonly predicted: (Label | null)[];
  /** With `proba`. */
  readonly probabilities?: Scores;
  /** With `top`: each row's likeliest classes, likeliest first. */
  readonly top?: RankedClass[][];
  /** With `submission`: that column, and then the predictions under the target's name. */
  readonly submission?: Table;
  /** The columns that `keep` names. */
  readonly kept: Table;
  /** Why this batch's row at `index` gets its prediction. */
  explain(index: number): Explanation;
}

/** Reads the source as it is iterated, once. */
export interface Predictions extends AsyncIterable<PredictedBatch> {
  /** Empty until the iteration has ended. */
  readonly warnings: readonly string[];
}

/** The predictions for some labelled rows. */
export interface EvaluatedBatch {
  readonly rows: number[];
  readonly actual: Label[];
  /** `null` for a row that falls short of the least confidence. */
  readonly predicted: (Label | null)[];
  /** With `proba`, as are the `classes` that their columns follow. */
  readonly probabilities?: Scores;
  readonly classes?: readonly Label[];
}

export interface ColumnSummary {
  readonly name: string;
  /** `null` if it has no value. */
  readonly type: CellType | null;
  readonly missing: number;
  /** Of numbers. */
  readonly min?: number;
  readonly max?: number;
  /** Of dates: the earliest and the latest, in ISO 8601. */
  readonly first?: string;
  readonly last?: string;
  /** Of anything else: how many different values, up to 1,000, and the first few. */
  readonly distinct?: number;
  readonly examples?: Label[];
  /** With a `target`, for each column but that and the weights: its mutual information with the label, less chance. */
  readonly bits?: number;
}

/** A LIBSVM file's features, all together. */
export interface SparseSummary {
  readonly columns: number;
  /** How many are written, and the least and the greatest of those. */
  readonly values: number;
  readonly min?: number;
  readonly max?: number;
}

export interface Inspection {
  name: string;
  rows: number;
  read: Omit<TableSource, "notes">;
  /** All the columns that the source starts with, ignored or not, in the order that numbers them. */
  names: string[];
  /** Those that were read. */
  columns: ColumnSummary[];
  /** Without a `target`: the first five, as they were read. */
  firstRows?: Record<string, Label | null>[];
  sparse?: SparseSummary;
  /** The name of the column that was given as the target. */
  target?: string;
  /** The columns most like labels, best first. */
  likelyTargets: string[];
  warnings: string[];
}
