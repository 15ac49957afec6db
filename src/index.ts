export type { Label, Labels } from "./data/labels.js";
export type { DenseMatrix, SparseMatrix } from "./data/matrix.js";
export type { TableData } from "./data/records.js";
export type { Scores } from "./data/scores.js";
export type { NumericData, Table } from "./data/table.js";
export { type Backend, getBackend, setBackend } from "./engine/backend.js";
export { BayesfoldError, type ErrorCode } from "./errors.js";
export type { Remedy } from "./messages.js";
export type { Decision, DecisionOptions } from "./models/decision.js";
export { BlendNB, type BlendOptions } from "./models/estimators/blend-nb.js";
export { CategoricalNB, type CategoricalOptions } from "./models/estimators/categorical-nb.js";
export {
  BernoulliNB,
  type BernoulliOptions,
  ComplementNB,
  type ComplementOptions,
  MultinomialNB,
  type MultinomialOptions,
} from "./models/estimators/count-nb.js";
export { GaussianNB, type GaussianOptions } from "./models/estimators/gaussian-nb.js";
export { NaiveBayes, type NaiveBayesOptions } from "./models/estimators/naive-bayes.js";
export { PatternNB, type PatternOptions } from "./models/estimators/pattern-nb.js";
export { TextNB, type TextOptions } from "./models/estimators/text-nb.js";
export { loadModel } from "./models/file/load.js";
export { fromBayes } from "./models/imports/bayes.js";
export { fromSklearn } from "./models/imports/sklearn.js";
export type { Model } from "./models/types.js";
export type { RankedClass } from "./parameters/decide.js";
export type { Explanation } from "./parameters/explain.js";
export { type CalibrateOptions, calibrate } from "./validation/calibrate.js";
export { type Comparison, compare } from "./validation/compare.js";
export { crossValidate, crossValScore } from "./validation/cross-validate.js";
export type { ValidationOptions } from "./validation/plan.js";
export type { CrossValidation } from "./validation/result.js";
export { holdout, trainTestSplit } from "./validation/splitters/holdout.js";
export type { Split } from "./validation/splitters/rounds.js";
export {
  groupKFold,
  kFold,
  leaveOneOut,
  repeatedKFold,
  repeatedStratifiedKFold,
  type Splitter,
  stratifiedKFold,
  timeSeriesSplit,
} from "./validation/splitters/splitters.js";
export { type Tuning, tune } from "./validation/tune.js";
