// What each option accepts, in the groups that workflows share. The reader and the models check their own further.

import { isLabel } from "../data/labels.js";
import type { ColumnType } from "../models/columns/column-types.js";
import { COLUMN_TYPES } from "../models/columns/column-types.js";
import { decisionRules, entriesOf } from "../models/decision.js";
import { probabilities } from "../models/priors.js";
import { anyFunction, anything, flag, isRecord, oneOf, type Rule, wholeNumber } from "../options.js";
import { entriesIn } from "../realms.js";
import { seedRule } from "../validation/splitters/splitters.js";
import type {
  DecidingOptions,
  FoldOptions,
  GivenType,
  LabelOptions,
  ModelName,
  ModelOptions,
  SourceOptions,
  TrainOptions,
  TypeOptions,
} from "./options.js";
import { textRules } from "./text.js";

type Rules<Options> = Record<keyof Options, Rule>;

export const MODELS: readonly ModelName[] = [
  "auto",
  "blend",
  "gaussian",
  "categorical",
  "multinomial",
  "complement",
  "bernoulli",
  "pattern",
];

export const GIVEN_TYPES: readonly GivenType[] = [
  "number",
  ...(Object.keys(COLUMN_TYPES) as ColumnType[]),
  "identifier",
  "ignore",
];

/** The options that set a model's numeric option of the same name. */
export const SETTINGS = ["varSmoothing", "alpha", "bins", "width"] as const;

export const anyNumber: Rule = { expected: "a number", accepts: (value) => typeof value === "number" };

export const column: Rule = {
  expected: "a column's name or number",
  accepts: (value) => typeof value === "string" || Number.isInteger(value),
};

export const columnList: Rule = {
  expected: "an array of columns' names or numbers",
  accepts: (value) => Array.isArray(value) && value.every(column.accepts),
};

export const sourceRules: Rules<SourceOptions> = {
  name: anything,
  sheet: anything,
  firstIndex: anything,
  encoding: anything,
  separator: anything,
  quotes: anything,
  escape: anything,
  header: anything,
  skipLines: anything,
  decimal: anything,
  thousands: anything,
  na: anything,
  signal: anything,
  onProgress: anyFunction,
  wording: anyFunction,
  ignore: columnList,
};

const renames: Rule = {
  expected: "an object whose values are labels",
  accepts: (label) => isRecord(label) && entriesIn(label).every(([, name]) => isLabel(name)),
};

export const labelRules: Rules<LabelOptions> = { target: column, label: renames, weight: column };

const givenType = oneOf(...GIVEN_TYPES);

export const typeRules: Rules<TypeOptions> = {
  types: {
    expected: `an object whose values are each ${givenType.expected}`,
    accepts: (types) => isRecord(types) && entriesIn(types).every(([, type]) => givenType.accepts(type)),
  },
};

export function modelRules(setting: Rule): Rules<ModelOptions> {
  const settings = { varSmoothing: setting, alpha: setting, bins: setting, width: setting };
  return { model: oneOf(...MODELS), calibrate: flag, numeric: anything, ...settings };
}

export const decidingRules: Rules<DecidingOptions> = {
  priors: {
    expected: '"uniform", or probabilities by label that sum to 1, such as { a: 0.3, b: 0.7 }',
    accepts: (priors) =>
      priors === "uniform" || (isRecord(priors) && probabilities.accepts(entriesOf(priors).map(([, prior]) => prior))),
  },
  ...decisionRules,
};

export const trainRules: Rules<TrainOptions> = {
  ...labelRules,
  ...typeRules,
  ...modelRules(anyNumber),
  ...textRules,
  ...decidingRules,
  ...sourceRules,
};

const foldCount = wholeNumber(2);

export const foldRules: Rules<FoldOptions> = {
  folds: {
    expected: `${foldCount.expected}, or "loo"`,
    accepts: (value) => value === "loo" || foldCount.accepts(value),
  },
  testSize: anyNumber,
  repeats: wholeNumber(1),
  seed: seedRule,
  shuffle: flag,
  stratify: flag,
  group: column,
  timeSeries: flag,
};
