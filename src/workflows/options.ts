// What the workflows take. Each option is one of the command's flags, in camelCase.

import type { Label } from "../data/labels.js";
import type { TokenOptions } from "../data/text/tokenizer.js";
import type { ArrowTable } from "../io/arrow.js";
import type { ByteSource } from "../io/bytes.js";
import type { Progress, ReadOptions } from "../io/options.js";
import type { Remedy } from "../messages.js";
import type { ColumnType } from "../models/columns/column-types.js";
import type { ByLabel, DecisionOptions } from "../models/decision.js";
import type { NaiveBayesOptions } from "../models/estimators/naive-bayes.js";
import type { Scoring } from "../validation/tune.js";
import type { EvaluatedBatch } from "./results.js";

/** What `readTable` takes, or a function that opens it anew each time. A stream or a `Response` is read only once. */
export type Source = ByteSource | ArrowTable | (() => ByteSource | ArrowTable | Promise<ByteSource | ArrowTable>);

/** A column's name, or else its number from 1. */
export type ColumnName = string | number;

/** A likelihood, `"number"` for whichever one the model gives to numbers, or `"ignore"`. */
export type GivenType = ColumnType | "number" | "identifier" | "ignore";

export type ModelName =
  "auto" | "blend" | "gaussian" | "categorical" | "multinomial" | "complement" | "bernoulli" | "pattern";

export interface SourceOptions
  extends Pick<
    ReadOptions,
    | "name"
    | "sheet"
    | "firstIndex"
    | "encoding"
    | "separator"
    | "quotes"
    | "escape"
    | "header"
    | "skipLines"
    | "decimal"
    | "thousands"
    | "na"
    | "signal"
  > {
  /** Columns to leave out, which are then not checked either. */
  readonly ignore?: readonly ColumnName[];
  /** `pass` counts the readings of the source, from 1. */
  readonly onProgress?: (progress: Progress & { readonly pass: number }) => void;
  /** How warnings write the options that they suggest. By default, as they are given here. */
  readonly wording?: (remedy: Remedy) => string;
}

export interface LabelOptions {
  /** The column of labels. By default the last one, or the one that the model was trained on. */
  readonly target?: ColumnName;
  /** New names for labels, by their names in the source. A row whose new label is `""` is skipped. */
  readonly label?: Readonly<Record<string, Label>> | ReadonlyMap<string, Label>;
  /** The column that says how many times each row counts. */
  readonly weight?: ColumnName;
}

export interface TypeOptions {
  /** Types for particular columns, in place of those that their cells suggest. */
  readonly types?: Readonly<Record<string, GivenType>> | ReadonlyMap<ColumnName, GivenType>;
}

/** `Value` is what a numeric setting takes. One that the model does not have is an error. */
export interface ModelOptions<Value = number> {
  /** Default `"auto"`, a `NaiveBayes`, which takes any table. */
  readonly model?: ModelName;
  /** Fits the model's confidence to rows that it has not learned. */
  readonly calibrate?: boolean;
  readonly numeric?: NaiveBayesOptions["numeric"];
  readonly varSmoothing?: Value;
  readonly alpha?: Value;
  readonly bins?: Value;
  readonly width?: Value;
}

/** For every text column. With none, or with a model that cannot follow them, they are errors. */
export interface TextColumnOptions {
  /** How many words or characters a term has: exactly `2`, or a range such as `"1-2"`. Default 1. */
  readonly ngrams?: number | `${number}` | `${number}-${number}`;
  readonly analyzer?: TokenOptions["analyzer"];
  /** Leaves out the terms that the training rows have fewer times than this. */
  readonly minCount?: number;
  /** Keeps only this many of each column's commonest terms. `null` keeps them all. */
  readonly maxFeatures?: number | null;
  /** Words to leave out. The model keeps the list. */
  readonly stopWords?: readonly string[];
}

/** Each option takes one value, or a list of values to try. */
export type Candidates<Options> = {
  readonly [Name in keyof Options]?: Options[Name] | readonly Exclude<Options[Name], undefined>[];
};

/** Each takes the place of what a fitted model has. A model that is fitted under them keeps them. */
export interface DecidingOptions extends DecisionOptions {
  /** Equal priors, or every class's by its label. */
  readonly priors?: "uniform" | ByLabel;
}

export interface FoldOptions {
  /** How many, or `"loo"` for leave-one-out. Default 10. */
  readonly folds?: number | "loo";
  /** One split instead, which tests this share or this number of rows. */
  readonly testSize?: number;
  /** Shuffles and folds this many times. */
  readonly repeats?: number;
  /** Default 0. */
  readonly seed?: number;
  /** Default true. */
  readonly shuffle?: boolean;
  /** Default true. */
  readonly stratify?: boolean;
  /** Rows with the same value in this column stay in one fold. */
  readonly group?: ColumnName;
  /** Trains each fold only on the rows before it. */
  readonly timeSeries?: boolean;
}

export interface InspectOptions extends SourceOptions, LabelOptions, TypeOptions {
  /** The column of labels, which each other column is then measured against. There is none by default. */
  readonly target?: ColumnName;
  /** Looks only at the start, so that no bad row can stop it. `rows` is then 0, and `columns` is empty. */
  readonly peek?: boolean;
}

export interface TrainOptions
  extends SourceOptions,
    LabelOptions,
    TypeOptions,
    ModelOptions,
    TextColumnOptions,
    DecidingOptions {}

export interface ValidateOptions extends TrainOptions, FoldOptions {
  /** In bytes. Rows that need more are not kept, and the source is read again for each pass. Default 2 ** 30. */
  readonly maxMemory?: number;
  /** Adds `outOfFold` to the result. */
  readonly predictions?: boolean;
  /** Called with each batch of predictions in turn, with no need to keep them. Work waits for a promise that it returns. */
  readonly onPredictions?: (batch: EvaluatedBatch & { readonly folds: number[] }) => unknown;
  /** Adds each class's probability to the batches of `onPredictions`. */
  readonly proba?: boolean;
  /** Adds all that `createReport` needs to the result: `outOfFold`, `model`, `mistakes` and `profile`. */
  readonly report?: boolean;
}

/** A numeric setting that is given replaces the values that would be tried. */
export interface TuneOptions
  extends SourceOptions,
    LabelOptions,
    TypeOptions,
    ModelOptions<number | readonly number[]>,
    Candidates<TextColumnOptions>,
    DecidingOptions,
    FoldOptions {
  /** What to rank by. Default `"accuracy"`. */
  readonly scoring?: Scoring;
  /** Also gives an unbiased estimate of the score. */
  readonly nested?: boolean;
  /** Also scores the blend on the same folds. Default true. */
  readonly blend?: boolean;
  /** `false` saves measuring the features, which a report of `validation` then does not rank. Default true. */
  readonly report?: boolean;
}

export interface PredictOptions extends SourceOptions, DecidingOptions {
  /** Columns to copy into each batch, such as an id. */
  readonly keep?: readonly ColumnName[];
  /** Adds each class's probability. */
  readonly proba?: boolean;
  /** Adds this many of each row's likeliest classes. */
  readonly top?: number;
  /** Adds a table of this column and the predictions. It goes with none of the three above. */
  readonly submission?: ColumnName;
}

export interface EvaluateOptions extends SourceOptions, LabelOptions, DecidingOptions {
  /** Called with each batch in turn. Reading waits for a promise that it returns. */
  readonly onPredictions?: (batch: EvaluatedBatch) => unknown;
  /** Adds each class's probability to those batches. */
  readonly proba?: boolean;
  /** Adds all that `createReport` needs to the result: `outOfFold`, `model`, `mistakes` and `profile`. */
  readonly report?: boolean;
}
