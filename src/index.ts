export type { Label, Labels } from "./data/labels.js";
export type { DenseMatrix, NumericData, SparseMatrix } from "./data/matrix.js";
export type { TableData } from "./data/records.js";
export type { Scores } from "./data/scores.js";
export type { Table } from "./data/table.js";
export { type Backend, getBackend, setBackend } from "./engine/backend.js";
export { BayesfoldError, type ErrorCode } from "./errors.js";
export { CategoricalNB, type CategoricalOptions } from "./models/categorical-nb.js";
export {
  BernoulliNB,
  type BernoulliOptions,
  ComplementNB,
  type ComplementOptions,
  MultinomialNB,
  type MultinomialOptions,
} from "./models/count-nb.js";
export type { Explanation } from "./models/explain.js";
export { fromSklearn } from "./models/from-sklearn.js";
export { GaussianNB, type GaussianOptions } from "./models/gaussian-nb.js";
export { loadModel } from "./models/load.js";
export { NaiveBayes, type NaiveBayesOptions } from "./models/naive-bayes.js";
export { PatternNB, type PatternOptions } from "./models/pattern-nb.js";
export { TextNB, type TextOptions } from "./models/text-nb.js";
export type { Model } from "./models/types.js";
export { crossValidate, crossValScore } from "./validation/cross-validate.js";
export { holdout, trainTestSplit } from "./validation/holdout.js";
export type { ValidationOptions } from "./validation/plan.js";
export type { CrossValidation } from "./validation/result.js";
export type { Split } from "./validation/rounds.js";
export {
  groupKFold,
  kFold,
  leaveOneOut,
  repeatedKFold,
  repeatedStratifiedKFold,
  type Splitter,
  stratifiedKFold,
  timeSeriesSplit,
} from "./validation/splitters.js";
export { type Tuning, tune } from "./validation/tune.js";
