// Numbers and settings as both kinds of report write them.

import type { TableSource } from "../data/table.js";
import { counted, show } from "../errors.js";
import type { Decision } from "../models/decision.js";
import { isRecord } from "../options.js";
import type { ClassMetrics } from "../validation/metrics/metrics.js";
import type { CurvePoint } from "../validation/result.js";
import type { TuneResult } from "../workflows/results.js";

/** A name, and what a report says under it. */
export type Fact = readonly [name: string, text: string];

/** A metric, or a dash where it is undefined. */
export function fixed(value: number | null): string {
  return value === null ? "-" : value.toFixed(3).replace(/^-(?=0\.000)/, "");
}

/** A measurement or a weight: to four digits, but with all of those before the point. */
export function brief(value: number): string {
  if ((Number.isInteger(value) || Math.abs(value) >= 1e3) && Math.abs(value) < 1e12) return String(Math.round(value));
  const rounded = Number(value.toPrecision(4));
  return Math.abs(rounded) >= 1e9 || Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

export const METRIC_NAMES = {
  accuracy: "Accuracy",
  balancedAccuracy: "Balanced accuracy",
  macroF1: "Macro F1",
  mcc: "Matthews correlation",
  rocAuc: "ROC AUC",
  logLoss: "Log loss",
  brier: "Brier score",
} as const;

/** What each metric means, and which way is better. */
export const METRIC_MEANINGS: Record<Exclude<keyof typeof METRIC_NAMES, "accuracy">, string> = {
  balancedAccuracy: "Accuracy, with each class counting alike. Higher is better.",
  macroF1: "Precision and recall, averaged over the classes. Higher is better.",
  mcc: "Agreement, where 0 is chance. Higher is better.",
  rocAuc: "How well it ranks rows, where 0.5 is chance. Higher is better.",
  logLoss: "The cost of being sure and wrong. Lower is better.",
  brier: "The squared error of the probabilities. Lower is better.",
};

export const IMPORTANCE_NOTE = "the rise in log loss when a column is shuffled in the test rows.";

export function describeInterval([low, high]: readonly number[]): string {
  return `${fixed(low)} to ${fixed(high)}`;
}

/** What the last doubling of the rows gained. */
export function describeCurve(points: readonly CurvePoint[]): string {
  if (points.length < 2) return "There are too few rows to train on a share of them.";
  const [half, all] = points.slice(-2);
  const gain = all.accuracy - half.accuracy;
  const change = `The last doubling of the rows took the accuracy from ${fixed(half.accuracy)} to ${fixed(all.accuracy)}`;
  return `${change}, so more rows ${gain >= 0.005 ? "may well help" : "are unlikely to add much"}.`;
}

/** A header, and a row for each class. `counts` are the last columns, by their headings. */
export function classRows<Each extends ClassMetrics>(
  perClass: readonly Each[],
  counts: Record<string, (each: Each) => string>,
): string[][] {
  const rows = perClass.map((each) => [
    String(each.label),
    ...[each.precision, each.recall, each.f1, each.averagePrecision, each.calibrationError].map(fixed),
    ...Object.values(counts).map((count) => count(each)),
  ]);
  return [
    ["Class", "Precision", "Recall", "F1", "Avg precision", "Calibration error", ...Object.keys(counts)],
    ...rows,
  ];
}

export function describeOptions(options: object): string {
  const value = (setting: unknown): string => (typeof setting === "object" ? JSON.stringify(setting) : String(setting));
  return Object.entries(options)
    .filter(([name, setting]) => name !== "columns" && setting !== undefined && setting !== null)
    .map(([name, setting]) =>
      name === "stopWords" ? counted(setting.length, "stop word") : `${name} ${value(setting)}`,
    )
    .join(", ");
}

function describeFolds({
  splitter,
  folds,
  seed,
  repeats,
  testSize,
  stratify,
  foldBy,
}: Record<string, unknown>): string {
  const order = seed === undefined ? "in the rows' order" : `shuffled with seed ${seed}`;
  const stratified = stratify || /stratified/i.test(String(splitter)) ? "stratified" : "not stratified";
  const special: Record<string, string> = {
    leaveOneOut: "leave-one-out",
    groupKFold: `${folds}, never dividing a group`,
    timeSeriesSplit: `${folds}, each trained on the rows before it`,
    holdout: `one split with a test size of ${testSize}, ${stratified}, ${order}`,
    hash: `${folds}, by a hash of each row${foldBy === undefined ? "" : `'s ${show(foldBy)}`}`,
    list: `${folds} listed`,
  };
  return special[String(splitter)] ?? `${folds}${repeats ? ` x ${repeats} repeats` : ""}, ${stratified}, ${order}`;
}

export function describeDecision({ threshold, minConfidence }: Decision): string {
  const parts = [
    threshold && `${show(threshold.label)} once its probability reaches ${threshold.probability}`,
    minConfidence && `no answer below a probability of ${minConfidence}`,
  ];
  return parts.filter(Boolean).join(", and ");
}

/** The model, how it decides and the folds, from a result's settings. */
export function settingsFacts({ model, options, calibrated, fallback, cv, ...rest }: Record<string, unknown>): Fact[] {
  const described = describeOptions(options as object);
  const facts: Fact[] = [["Model", `${model}${described ? ` (${described})` : ""}${calibrated ? ", calibrated" : ""}`]];
  if (fallback) facts.push(["Not the blend", String(fallback)]);
  const decision = describeDecision(rest);
  if (decision) facts.push(["Predicts", decision]);
  return isRecord(cv) ? [...facts, ["Folds", describeFolds(cv)]] : facts;
}

/** What a search found, without its model. */
export type TuningSummary = Omit<TuneResult, "bestModel" | "bestOptions" | "validation" | "warnings">;

export function describeBlend(blend: NonNullable<TuneResult["blend"]>, write: (score: number) => string): string {
  if (blend.score === null) return `The blend was left out. ${blend.reason}`;
  return `The blend (--model blend) scores ${write(blend.score)} on the same folds, with no tuning.`;
}

const SEPARATORS: Record<string, string> = {
  ",": "commas",
  ";": "semicolons",
  "\t": "tabs",
  "|": "bars",
  " ": "blanks",
};

/** What the reader decided about a file. */
export function describeSource(source: Omit<TableSource, "notes">): string {
  const { format, separator = "", quotes, header, skipLines, decimal, thousands, na = [] } = source;
  if (format === "libsvm") return `LIBSVM, with indices from ${source.firstIndex}`;
  if (format === "fasttext") return "fastText lines";
  if (format === "folder") return "a subfolder for each class";
  const names = { json: "JSON", parquet: "Parquet", arrow: "Arrow", arff: "ARFF" };
  const cells =
    format === "xlsx" ? `the sheet ${show(source.sheet)}` : `separated by ${SEPARATORS[separator] ?? show(separator)}`;
  const layout =
    format === "delimited" || format === "xlsx" ? [cells, header ? "a header" : "no header"] : [names[format]];
  return [
    ...layout,
    skipLines && `${counted(skipLines, "line")} above the table`,
    quotes === false && "quotes as text",
    decimal === "," && "decimal commas",
    thousands && `thousands marked by ${show(thousands)}`,
    `gaps as ${["empty", ...na.filter(Boolean)].join(" ")}`,
  ]
    .filter(Boolean)
    .join(", ");
}
