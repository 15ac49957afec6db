import { Table } from "../data/table.js";
import { fail } from "../errors.js";
import { advice, option } from "../messages.js";
import type { Model } from "../models/types.js";
import { anything, isRecord, type Rule, readOptions } from "../options.js";
import { asModel } from "../validation/cross-validate.js";
import type { ClassMetrics } from "../validation/metrics/metrics.js";
import type { CrossValidation, Validation } from "../validation/result.js";
import { confidentMistakes, quoteMistakes } from "../workflows/mistakes.js";
import type { ValidationResult } from "../workflows/results.js";
import { type Confusions, confusionsOf } from "./confusions.js";
import { type ReliabilityPoint, type RocPoint, reliability, rocArea, rocCurve } from "./curves.js";
import { validationFacts } from "./facts.js";
import { type TellingFeature, tellingFeatures } from "./features.js";
import { type Fact, METRIC_NAMES, type TuningSummary } from "./format.js";
import { type QuotedMistake, quoted } from "./mistakes.js";

export interface ReportOptions {
  readonly title?: string;
  /** The model fitted on all the rows, whose most telling features are then shown. */
  readonly model?: Pick<Model, "classes" | "toJSON">;
  /** The rows that were validated, which the most confident mistakes are then quoted from. */
  readonly table?: Table;
}

/** Plain data that `renderReport` draws. It can be posted from a worker, and its size does not grow with the rows. */
export interface Report {
  readonly title: string;
}

/** @internal */
export interface ReportData extends Report {
  readonly facts: readonly Fact[];
  readonly command?: string;
  readonly warnings: readonly string[];
  readonly accuracy: CrossValidation["accuracy"];
  readonly baseline: { readonly label: string; readonly accuracy: number | null };
  readonly metrics: readonly (readonly [string, number | null])[];
  readonly foldCount: number;
  /** Empty where there are too many to draw. */
  readonly folds: readonly (number | null)[];
  readonly allClasses: readonly ClassMetrics<string>[];
  /** The largest classes, in their usual order. `confusion`, `roc` and `rocAreas` follow it. */
  readonly classes: readonly ClassMetrics<string>[];
  readonly confusion: readonly number[][];
  /** Over all the classes. */
  readonly confusions: Confusions;
  readonly roc: readonly RocPoint[][];
  readonly rocAreas: readonly (number | null)[];
  readonly reliability: readonly ReliabilityPoint[];
  readonly features?: { readonly classes: readonly string[]; readonly list: readonly TellingFeature[] };
  readonly mistakes: readonly QuotedMistake[];
  readonly tuning?: TuningSummary;
}

const MOST_CLASSES = 40;
const MOST_FOLDS = 100;
const MOST_FEATURES = 6;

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
  const allClasses = perClass.map((metrics) => ({ ...metrics, label: String(metrics.label) }));
  const shown = largest(perClass.map(({ support }) => support));
  const mistakes = (!table && result.mistakes) || confidentMistakes(outOfFold, classes);
  if (table) quoteMistakes(mistakes, table, 0);
  const roc = shown.map((c) => (classes.length === 2 && c === 0 ? [] : rocCurve(outOfFold, classes[c], c)));
  return {
    title,
    facts: validationFacts(result),
    warnings: result.warnings,
    accuracy: result.accuracy,
    baseline: { ...result.baseline, label: String(result.baseline.label) },
    metrics: metricsOf(result),
    foldCount: folds.length,
    folds: folds.length > MOST_FOLDS ? [] : folds.map(({ accuracy }) => accuracy),
    allClasses,
    classes: shown.map((c) => allClasses[c]),
    confusion: shown.map((actual) => shown.map((predicted) => result.confusion[actual][predicted])),
    confusions: confusionsOf(result.confusion, classes),
    roc,
    rocAreas: shown.map((c, i) => (roc[i].length > 0 ? rocArea(outOfFold, classes[c], c) : null)),
    reliability: reliability(outOfFold, classes),
    features: model && featuresOf(model),
    mistakes: mistakes.map(quoted),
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

function featuresOf(model: unknown): ReportData["features"] {
  const { fitted } = asModel(model);
  const shown = largest(fitted.classWeights);
  const pick = (values: readonly number[]): number[] => shown.map((c) => values[c]);
  const list = tellingFeatures(fitted)
    .slice(0, MOST_FEATURES)
    .map((feature) =>
      feature.kind === "normal"
        ? { ...feature, means: pick(feature.means), deviations: pick(feature.deviations) }
        : { ...feature, shares: feature.shares.map(pick) },
    );
  return { classes: shown.map((c) => String(fitted.labels[c])), list };
}
