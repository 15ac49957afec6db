import { Table } from "../data/table.js";
import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import type { BlendNB } from "../models/estimators/blend-nb.js";
import type { Model } from "../models/types.js";
import { anything, isRecord, type Rule, readOptions } from "../options.js";
import { asModel } from "../validation/cross-validate.js";
import { type ClassMetrics, sum } from "../validation/metrics/metrics.js";
import type { CrossValidation, OutOfFold, Validation } from "../validation/result.js";
import { quotation } from "../workflows/mistakes.js";
import type { Profile } from "../workflows/profile/profile.js";
import type { ValidationResult } from "../workflows/results.js";
import type { ClassTally } from "../workflows/tally.js";
import { type Confusions, confusionsOf } from "./confusions.js";
import { type Counting, countingOf, foldsCompare } from "./counting.js";
import {
  classReliability,
  type ReliabilityPoint,
  type RocPoint,
  reliability,
  rocArea,
  rocCurve,
  type ThresholdCurves,
  talliedRocArea,
  thresholdCurves,
} from "./curves.js";
import { validationFacts } from "./facts.js";
import { measureFeatures } from "./features.js";
import { type Fact, METRIC_NAMES, type TuningSummary } from "./format.js";
import { type QuotedMistake, quoted } from "./mistakes.js";
import { mistakesOf, tallyOf, thresholdOf } from "./predictions.js";

export interface ReportOptions {
  readonly title?: string;
  /** The model fitted on all the rows, whose features are then shown. */
  readonly model?: Pick<Model, "classes" | "toJSON">;
  /** The rows that were validated, which the features are then ranked on, and the mistakes quoted from. */
  readonly table?: Table;
}

/** Plain data that `renderReport` draws. It can be posted from a worker, and its size does not grow with the rows. */
export interface Report {
  readonly title: string;
}

/** @internal */
export type ReportedClass = ClassMetrics<string> & Pick<ClassTally, "rows" | "predictions">;

/** @internal */
export interface ReportData extends Report {
  readonly facts: readonly Fact[];
  readonly command?: string;
  readonly warnings: readonly string[];
  readonly accuracy: CrossValidation["accuracy"];
  readonly baseline: { readonly label: string; readonly accuracy: number | null };
  readonly metrics: readonly (readonly [string, number | null])[];
  readonly foldCount: number;
  /** Whether the folds' accuracies are worth comparing. */
  readonly foldsCompare: boolean;
  /** Empty where they are not, or there are too many to draw. */
  readonly folds: readonly (number | null)[];
  readonly counting: Counting;
  readonly allClasses: readonly ReportedClass[];
  /** The largest classes, in their usual order. `confusion`, `roc` and `rocAreas` follow it. */
  readonly classes: readonly ReportedClass[];
  readonly confusion: readonly number[][];
  /** Over all the classes. */
  readonly confusions: Confusions;
  readonly roc: readonly RocPoint[][];
  readonly rocAreas: readonly (number | null)[];
  readonly reliability: readonly ReliabilityPoint[];
  readonly classReliability: ReturnType<typeof classReliability>;
  readonly threshold: ThresholdCurves;
  readonly features?: Profile;
  /** As it stands in a sentence. */
  readonly modelName?: string;
  readonly blendWeights?: BlendNB["weights"];
  readonly mistakes: readonly QuotedMistake[];
  /** How many rows were predicted wrongly, among which are the `mistakes`. */
  readonly wrongRows: number;
  readonly tuning?: TuningSummary;
}

const MOST_CLASSES = 40;
const MOST_FOLDS = 100;

/** Sums up a result of `crossValidate`, or of a workflow that was given `report: true`, for `renderReport`. */
export function createReport(result: CrossValidation | ValidationResult, options: ReportOptions = {}): Report {
  const title: Rule = { expected: "a string", accepts: (value) => typeof value === "string" };
  const table: Rule = { expected: "a Table", accepts: (value) => value instanceof Table };
  return reportData(result, readOptions("createReport", options, { title, table, model: anything }, {}));
}

/** The indices of the largest sizes, ascending. */
function largest(sizes: ArrayLike<number>): number[] {
  const bySize = Array.from(sizes, (_, c) => c).sort((a, b) => sizes[b] - sizes[a]);
  return bySize.slice(0, MOST_CLASSES).sort((a, b) => a - b);
}

/** @internal */
export function reportData(result: Validation & Partial<ValidationResult>, options: ReportOptions): ReportData {
  if (!(isRecord(result) && result.outOfFold)) {
    fail(
      "INVALID_DATA",
      advice`A report needs crossValidate's result, or a workflow's with ${option("report", true)}.`,
    );
  }
  const { title = "Cross-validation", model = result.model, table } = options;
  const { outOfFold, classes, perClass, folds } = result;
  const predicted = { ...result, outOfFold };
  const tally = tallyOf(predicted);
  const tallies = classes.map((label) => tally.classes.get(label) as ClassTally);
  const allClasses = tallies.map(({ rows, predictions }, c) => ({
    ...perClass[c],
    label: String(classes[c]),
    rows,
    predictions,
  }));
  const shown = largest(perClass.map(({ support }) => support));
  const roc = shown.map((c) => (classes.length === 2 && c === 0 ? [] : rocCurve(tallies[c])));
  const sampled = outOfFold.rows.length < sum(tallies.map(({ predictions }) => predictions));
  const areaOf = (c: number): number | null =>
    sampled ? talliedRocArea(tallies[c]) : rocArea(outOfFold, classes[c], c);
  const counting = { ...countingOf(result.settings), weighted: tally.weighted };
  const compare = foldsCompare(folds);
  return {
    title,
    facts: validationFacts(result),
    warnings: result.warnings,
    accuracy: result.accuracy,
    baseline: { ...result.baseline, label: String(result.baseline.label) },
    metrics: metricsOf(result),
    foldCount: folds.length,
    foldsCompare: compare,
    folds: compare && folds.length <= MOST_FOLDS ? folds.map(({ accuracy }) => accuracy) : [],
    counting,
    allClasses,
    classes: shown.map((c) => allClasses[c]),
    confusion: shown.map((actual) => shown.map((predicted) => result.confusion[actual][predicted])),
    confusions: confusionsOf(result.confusion, classes),
    roc,
    rocAreas: shown.map((c, i) => (roc[i].length > 0 ? areaOf(c) : null)),
    reliability: reliability(tally),
    classReliability: classReliability(tally, counting.repeats),
    threshold: thresholdCurves(tally, thresholdOf(predicted)),
    ...(model && modelParts(asModel(model), result, table)),
    mistakes: mistakesOf(predicted).map((mistake) =>
      quoted({ ...mistake, ...(table && quotation(table, mistake.row)) }),
    ),
    wrongRows: tally.wrongRows,
  };
}

/** All but accuracy, which is the headline. */
function metricsOf(result: Validation): ReportData["metrics"] {
  const { accuracy: _, ...names } = METRIC_NAMES;
  const metrics = Object.entries(names).map(([key, name]) => [name, result[key as keyof typeof names]] as const);
  const { answered } = result;
  return answered
    ? [...metrics, ["Share answered", answered.share], ["Accuracy of answers", answered.accuracy]]
    : metrics;
}

/** A workflow has measured the features already. */
function modelParts(model: AnyModel, result: Partial<ValidationResult>, table: Table | undefined): Partial<ReportData> {
  const { fitted, spec } = model;
  return {
    modelName: `the ${spec.name}`,
    blendWeights: (model as Partial<Pick<BlendNB, "weights">>).weights,
    features: (result.profile as Profile | undefined) ?? measureFeatures(fitted, table, result.outOfFold as OutOfFold),
  };
}
