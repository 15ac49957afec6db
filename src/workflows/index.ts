export { compare } from "./compare.js";
export { evaluate } from "./evaluate.js";
export { inspect } from "./inspect.js";
export type { Source } from "./options/columns.js";
export type {
  CompareOptions,
  EvaluateOptions,
  InspectOptions,
  PredictOptions,
  TrainOptions,
  TuneOptions,
  ValidateOptions,
} from "./options/workflows.js";
export { predict } from "./predict.js";
export type {
  CompareResult,
  EvaluatedBatch,
  Inspection,
  PredictedBatch,
  Predictions,
  TrainResult,
  TuneResult,
  ValidationResult,
} from "./results.js";
export { train } from "./train.js";
export { tune } from "./tune.js";
export { validate } from "./validate.js";
