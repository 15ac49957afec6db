// The table of options, by workflow. A workflow checks its options against its table, and its command takes its flags
// from the same one. So an entry added here, or to one of the shared groups, is at once an option and a flag.

import { choice, entry, type OptionsOf, type OptionTable, pick, section, toggle, whole } from "../../option-table.js";
import { anyFunction, nonNegative, type Rule, wholeNumber } from "../../options.js";
import { SCORINGS } from "../../validation/scoring.js";
import type { EvaluatedBatch } from "../results.js";
import { type ColumnName, column, columnList, LABEL_OPTIONS, SOURCE_OPTIONS, TYPE_OPTIONS } from "./columns.js";
import { FOLD_OPTIONS } from "./folds.js";
import {
  CANDIDATE_OPTIONS,
  CONTENDERS,
  type Contender,
  DECIDING_OPTIONS,
  MODEL_OPTIONS,
  OVERRIDING_OPTIONS,
  TEXT_OPTIONS,
} from "./models.js";

const DATASET_OPTIONS = { ...LABEL_OPTIONS, ...SOURCE_OPTIONS, ...TYPE_OPTIONS };
const LEARNING_OPTIONS = { ...DATASET_OPTIONS, ...MODEL_OPTIONS, ...TEXT_OPTIONS, ...DECIDING_OPTIONS };

const SCORED_OPTIONS = section("output", {
  /** Adds each class's probability to the batches of `onPredictions`. */
  proba: toggle({ help: "add each class's probability to the file of predictions" }),
  /** Adds all that `createReport` needs to the result: `outOfFold`, `model`, `mistakes` and `profile`. */
  report: toggle(),
});

export const INSPECT_OPTIONS = {
  ...DATASET_OPTIONS,
  /** The column of labels, which each other column is then measured against. There is none by default. */
  target: { ...LABEL_OPTIONS.target, help: "the labels, to measure what each other column says of them" },
  /** Looks only at the start, so that no bad row can stop it. `rows` is then 0, and `columns` is empty. */
  peek: toggle(),
};

export const TRAIN_OPTIONS = {
  ...LEARNING_OPTIONS,
  /** Rows with the same value in this column are left out together when the blend's weights or a calibration are fitted. */
  group: entry<ColumnName>(column, {
    section: "columns",
    argument: "column",
    help: "rows with the same value are related, such as one patient's",
  }),
  /** Drops the terms that `minCount` and `maxFeatures` leave out. The model predicts the same, but must not be merged. */
  prune: toggle({
    section: "output",
    help: "save only the terms that --min-count and --max-features keep: a smaller file, which does not merge",
  }),
};

export const VALIDATE_OPTIONS = {
  ...LEARNING_OPTIONS,
  ...FOLD_OPTIONS,
  ...SCORED_OPTIONS,
  ...section("output", {
    /** Adds `importance`: the rise in log loss when each column is shuffled in the test rows. */
    importance: toggle({ help: "measure how much each column matters", label: "Importance of each column" }),
    /** Adds `learningCurve`: the scores with fewer training rows. */
    learningCurve: toggle({ help: "measure whether more rows would help", label: "Learning curve" }),
  }),
  /** In bytes. Rows that need more are not kept, and the source is read again for each pass. Default 2 ** 30. */
  maxMemory: entry<number>(nonNegative, {
    section: "speed",
    argument: "size",
    syntax: "size",
    help: "past this, read the file again (default: 1GB)",
  }),
  /** Adds `outOfFold` to the result. */
  predictions: toggle(),
  /** Called with each batch of predictions in turn. Work waits for a promise that it returns. */
  onPredictions: entry<(batch: EvaluatedBatch & { readonly folds: number[] }) => unknown>(anyFunction),
};

const RANKING_OPTIONS = section("ranking", {
  /** What to rank by. Default `"accuracy"`. */
  scoring: choice(SCORINGS, { argument: "metric", help: "what to rank by" }),
});

const contenders: Rule = {
  expected: `a list of some of ${CONTENDERS.join(", ")}`,
  accepts: (value) => Array.isArray(value) && value.every((name) => CONTENDERS.includes(name)),
};

export const COMPARE_OPTIONS = {
  ...DATASET_OPTIONS,
  /** Names that `model` takes, or `"binned"` for naive Bayes with binned numbers. Default `["blend", "naive"]`. */
  models: entry<readonly Contender[]>(contenders, {
    section: "model",
    argument: "a,b",
    syntax: "list",
    help: `two or more of ${CONTENDERS.join(", ")} (default: blend,naive)`,
    label: "Compare with",
  }),
  ...DECIDING_OPTIONS,
  ...FOLD_OPTIONS,
  ...RANKING_OPTIONS,
  ...pick(VALIDATE_OPTIONS, ["maxMemory", "report"]),
};

export const TUNE_OPTIONS = {
  ...DATASET_OPTIONS,
  ...CANDIDATE_OPTIONS,
  ...DECIDING_OPTIONS,
  ...FOLD_OPTIONS,
  ...RANKING_OPTIONS,
  ...section("ranking", {
    /** Also gives an unbiased estimate of the score. */
    nested: toggle({ help: "also give an unbiased estimate of the score" }),
    /** Under `auto`, ranks the blend with the rest. Default true. */
    blend: toggle({ helpOff: "leave the blend out of the ranking" }),
  }),
  /** `false` saves measuring the features, which a report of `validation` then does not rank. Default true. */
  report: toggle(),
};

export const PREDICT_OPTIONS = {
  ...SOURCE_OPTIONS,
  ...OVERRIDING_OPTIONS,
  ...section("output", {
    /** Adds each class's probability. */
    proba: toggle({ help: "add each class's probability", label: "Add each class's probability" }),
    /** Adds this many of each row's likeliest classes. */
    top: whole(wholeNumber(1), "add the k likeliest classes, with their probabilities", { argument: "k" }),
    /** Columns to copy into each batch, such as an id. */
    keep: entry<readonly ColumnName[]>(columnList, {
      argument: "a,b",
      syntax: "repeated",
      help: "copy these columns, such as an id",
      label: "Columns to copy",
    }),
    /** Adds a table of this column and the predictions. It goes with none of `proba`, `top` and `keep`. */
    submission: entry<ColumnName>(column, {
      argument: "id",
      help: "write only this column, and the prediction under the target's name",
    }),
  }),
};

export const EVALUATE_OPTIONS = {
  ...LABEL_OPTIONS,
  ...SOURCE_OPTIONS,
  ...OVERRIDING_OPTIONS,
  ...SCORED_OPTIONS,
  /** Called with each batch in turn. Reading waits for a promise that it returns. */
  onPredictions: entry<(batch: EvaluatedBatch) => unknown>(anyFunction, { flagName: "predictions" }),
};

/** Every option by name, for writing one as a flag or as a control. */
export function allOptions(): OptionTable {
  const tables = [
    INSPECT_OPTIONS,
    TRAIN_OPTIONS,
    COMPARE_OPTIONS,
    TUNE_OPTIONS,
    VALIDATE_OPTIONS,
    PREDICT_OPTIONS,
    EVALUATE_OPTIONS,
  ];
  return Object.assign({}, ...tables);
}

export interface InspectOptions extends OptionsOf<typeof INSPECT_OPTIONS> {}
export interface TrainOptions extends OptionsOf<typeof TRAIN_OPTIONS> {}
export interface ValidateOptions extends OptionsOf<typeof VALIDATE_OPTIONS> {}
export interface CompareOptions extends OptionsOf<typeof COMPARE_OPTIONS> {}
/** A numeric setting that is given replaces the values that would be tried. */
export interface TuneOptions extends OptionsOf<typeof TUNE_OPTIONS> {}
export interface PredictOptions extends OptionsOf<typeof PREDICT_OPTIONS> {}
export interface EvaluateOptions extends OptionsOf<typeof EVALUATE_OPTIONS> {}
