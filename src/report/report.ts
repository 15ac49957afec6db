import { Table } from "../data/table.js";
import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import { inputsOf } from "../models/columns/dates.js";
import type { AnyModel } from "../models/estimator.js";
import type { BlendNB } from "../models/estimators/blend-nb.js";
import type { Model } from "../models/types.js";
import { anything, isRecord, type Rule, readOptions } from "../options.js";
import type { Label } from "../parameters/shapes.js";
import type { Comparison } from "../validation/compare.js";
import { asModel } from "../validation/cross-validate.js";
import { type ClassMetrics, sum } from "../validation/metrics/metrics.js";
import type { CrossValidation, CurvePoint, Importance, OutOfFold, Validation } from "../validation/result.js";
import { VERSION } from "../version.js";
import { withQuotation } from "../workflows/mistakes.js";
import type { Profile } from "../workflows/profile/profile.js";
import type { Mistake, ValidationResult } from "../workflows/results.js";
import type { ClassTally } from "../workflows/tally.js";
import { type ComparisonSummary, comparisonSummary } from "./comparison.js";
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
import { type Fact, METRIC_MEANINGS, METRIC_NAMES, type TuningSummary } from "./format.js";
import { type QuotedMistake, quoted } from "./mistakes.js";
import { mistakesOf, tallyOf, thresholdOf } from "./predictions.js";

export interface ReportOptions {
  readonly title?: string;
  /** The model fitted on all the rows, whose features are then shown. */
  readonly model?: Pick<Model, "classes" | "toJSON">;
  /** The rows that were validated, which the features are then ranked on, and the mistakes quoted from. */
  readonly table?: Table;
  /** What `compare` gave, to show above the rest. */
  readonly comparison?: Comparison;
}

/** Plain data that `renderReport` draws. It can be posted from a worker, and its size does not grow with the rows. */
export interface Report {
  readonly title: string;
}

/** @internal */
export type ReportedClass = ClassMetrics<string> & Pick<ClassTally, "rows" | "predictions">;

/** @internal */
export interface ReportData extends Report {
  /** The release that made it. */
  readonly version: string;
  readonly facts: readonly Fact[];
  /** The class of the model, and whether it was fitted before it met these rows. */
  readonly model: string;
  readonly isEvaluation: boolean;
  readonly scoredRows: number;
  readonly command?: string;
  readonly warnings: readonly string[];
  readonly accuracy: CrossValidation["accuracy"];
  readonly baseline: { readonly label: string; readonly accuracy: number | null };
  readonly metrics: readonly (readonly [name: string, value: number | null, meaning: string])[];
  readonly foldCount: number;
  /** Whether the folds' accuracies are worth comparing. */
  readonly foldsCompare: boolean;
  /** Empty where they are not, or there are too many to draw. */
  readonly folds: readonly (number | null)[];
  readonly counting: Counting;
  readonly allClasses: readonly ReportedClass[];
  /** The largest classes, in their usual order. `confusion` follows it. */
  readonly classes: readonly ReportedClass[];
  readonly confusion: readonly number[][];
  /** Over all the classes. */
  readonly confusions: Confusions;
  /** Of the classes with the lowest areas, in their usual order. */
  readonly roc: readonly RocCurve[];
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
  /** `flags` make the winner. */
  readonly tuning?: TuningSummary & { readonly flags: string };
  readonly comparison?: ComparisonSummary;
  readonly importance?: { readonly columns: readonly Importance[]; readonly leftOut: number };
  readonly learningCurve?: readonly CurvePoint[];
}

/** @internal */
export interface RocCurve {
  readonly label: string;
  readonly points: RocPoint[];
  readonly area: number;
}

const MOST_CLASSES = 40;
const MOST_FOLDS = 100;
const MOST_COLUMNS = 30;

/** Sums up a result of `crossValidate`, or of a workflow that was given `report: true`, for `renderReport`. */
export function createReport(result: CrossValidation | ValidationResult, options: ReportOptions = {}): Report {
  const title: Rule = { expected: "a string", accepts: (value) => typeof value === "string" };
  const table: Rule = { expected: "a Table", accepts: (value) => value instanceof Table };
  const comparison: Rule = {
    expected: "what compare gives",
    accepts: (value) => isRecord(value) && "verdict" in value,
  };
  return reportData(result, readOptions("createReport", options, { title, table, comparison, model: anything }, {}));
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
  const { title = "Cross-validation", model = result.model, table, comparison } = options;
  const { outOfFold, classes, perClass, folds, importance, learningCurve, settings } = result;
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
  const counting = { ...countingOf(result.settings), weighted: tally.weighted };
  const compare = foldsCompare(folds);
  return {
    title,
    version: VERSION,
    facts: validationFacts(result),
    model: String(settings.model),
    isEvaluation: settings.cv === undefined,
    scoredRows: sum(tallies.map(({ rows }) => rows)),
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
    roc: lowestCurves(classes, tallies, outOfFold),
    reliability: reliability(tally),
    classReliability: classReliability(tally, counting.repeats),
    threshold: thresholdCurves(tally, counting.repeats, thresholdOf(predicted)),
    ...(model && modelParts(asModel(model), result, table)),
    mistakes: mistakesOf(predicted).map((mistake) =>
      quoted(table ? quotedFrom(table, mistake, model && asModel(model)) : mistake),
    ),
    wrongRows: tally.wrongRows,
    comparison: comparison && comparisonSummary(comparison, result),
    importance: importance && { columns: importance.slice(0, MOST_COLUMNS), leftOut: importance.length - MOST_COLUMNS },
    learningCurve,
  };
}

/** Two classes have one curve between them. */
function lowestCurves(classes: readonly Label[], tallies: readonly ClassTally[], outOfFold: OutOfFold): RocCurve[] {
  const sampled = outOfFold.rows.length < sum(tallies.map(({ predictions }) => predictions));
  const areas = classes.map((label, c) => {
    if (classes.length === 2 && c === 0) return null;
    return sampled ? talliedRocArea(tallies[c]) : rocArea(outOfFold, label, c);
  });
  return largest(areas.map((area) => -(area ?? 2)))
    .map((c) => ({ label: String(classes[c]), points: rocCurve(tallies[c]), area: areas[c] as number }))
    .filter(({ points, area }) => points.length > 0 && area !== null);
}

/** The table may have other columns than the model's, and then gives no reasons. */
function quotedFrom(table: Table, mistake: Mistake, model: AnyModel | undefined): Mistake {
  if (mistake.row >= table.rows) return mistake;
  const inputs = model && inputsOf(model.fitted.columns);
  const suits = inputs
    ? inputs.every((name) => table.find(name))
    : model?.fitted.columns.count === (table.sparse?.cols ?? table.columns.length);
  return withQuotation(mistake, table, mistake.row, suits ? model : undefined);
}

/** All but accuracy, which is the headline. */
function metricsOf(result: Validation): ReportData["metrics"] {
  const metrics = (Object.keys(METRIC_MEANINGS) as (keyof typeof METRIC_MEANINGS)[]).map(
    (key) => [METRIC_NAMES[key], result[key], METRIC_MEANINGS[key]] as const,
  );
  const { answered } = result;
  if (!answered) return metrics;
  return [
    ...metrics,
    ["Share answered", answered.share, "The rows that reach the least confidence."],
    ["Accuracy of answers", answered.accuracy, "Among those rows. Higher is better."],
  ];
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
