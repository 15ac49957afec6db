// Which columns a model learns from, and what counts each of its statistics.

import { counted, fail, show, showSome } from "../../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../../limits.js";
import { advice, option } from "../../../messages.js";
import { COLUMN_TYPES, type ColumnOptions, type ColumnType } from "../../../models/columns/column-types.js";
import { Estimator } from "../../../models/estimator.js";
import type { Columns, ModelSpec } from "../../../models/spec.js";
import type { Model } from "../../../models/types.js";
import { isNumeric, type Relation, typed } from "../relation.js";
import type { SqlColumn } from "../schema.js";
import { countCategories, countCodes } from "./categories.js";
import type { Counter } from "./counter.js";
import { countMoments } from "./moments.js";
import { countSketches } from "./sketch.js";
import { countColumns, countSums } from "./sums.js";
import { wordCounter } from "./words.js";

export interface Plan {
  readonly columns: Columns;
  /** In the order of `columns`. */
  readonly sources: readonly SqlColumn[];
  /** Each counter with the positions of its columns, in the order in which to run them. */
  readonly steps: readonly { readonly counter: Counter; readonly positions: readonly number[] }[];
}

const OF_MATRIX: Readonly<Record<string, Counter>> = {
  GaussianNB: countMoments,
  MultinomialNB: countColumns,
  ComplementNB: countColumns,
  BernoulliNB: countColumns,
  CategoricalNB: countCodes,
};

/** Refuses by name what no database can fit, before any query. */
export function checkFittable(model: Model): void {
  if (!(model instanceof Estimator))
    fail("INVALID_OPTION", `The model must be one of bayesfold's, but is ${show(model)}.`);
  const { name, calibrates, settings } = model.spec;
  const refuse = (what: string, why: string, remedy: string): never =>
    fail("INVALID_OPTION", `${what} cannot be fitted in a database: ${why}. ${remedy}`);
  if (calibrates && name !== "BlendNB")
    refuse(
      "A calibrated model",
      "it is calibrated on rows in their order",
      "Fit it without calibration, or use BlendNB.",
    );
  if (name === "PatternNB")
    refuse(name, "its totals are the rows themselves", "Use NaiveBayes, or fit it on an extract.");
  if (settings.model === "bayes")
    refuse('The model "bayes"', "it splits words in JavaScript", "Use another model of text.");
}

/** Refuses by name what no database can fit for each fold. */
export function checkFoldable(model: Model): void {
  checkFittable(model);
  if (model.spec.name !== "BlendNB") return;
  const problem = "BlendNB cannot be cross-validated in a database: each fold would need scans of its own.";
  fail("INVALID_OPTION", `${problem} Train it on some rows, and evaluate it on the others.`);
}

/** Every column but the target, the weight and those that are `excluded`. */
export function planOf(spec: ModelSpec, relation: Relation, excluded: readonly string[]): Plan {
  const offered = relation.columns.filter(
    (column) => column !== relation.target && column !== relation.weight && !excluded.includes(column.name),
  );
  const plan = "columns" in spec.settings ? tablePlan(spec, offered) : uniformPlan(spec, offered);
  if (plan.sources.length === 0) fail("INVALID_DATA", "There are no columns to learn from.");
  checkLimit(plan.sources.length, MAX_COLUMNS, "columns", "Select fewer.");
  return plan;
}

/** The `columns` option of a model of tables. */
export function chosenColumns({ settings }: ModelSpec): ReadonlyMap<string, ColumnOptions> {
  return new Map(Object.entries(settings.columns ?? {}));
}

function uniformPlan({ name, settings }: ModelSpec, sources: readonly SqlColumn[]): Plan {
  const isText = name === "TextNB";
  if (isText && sources.length > 1) {
    fail(
      "INVALID_DATA",
      `TextNB takes one column, but there are ${counted(sources.length, "column")}. Select one, or use NaiveBayes.`,
    );
  }
  const misfit = sources.find((column) => (isText ? column.kind === "nested" : !isNumeric(column)));
  if (misfit)
    fail("INVALID_DATA", `${typed(misfit)}, which ${name} does not take. Cast it, or select the other columns.`);
  const counter = isText ? wordCounter(settings.model === "bernoulli") : OF_MATRIX[name];
  const columns = { count: sources.length, names: sources.map((column) => column.name) };
  return { columns, sources, steps: [{ counter, positions: [...sources.keys()] }] };
}

function tablePlan(spec: ModelSpec, offered: readonly SqlColumn[]): Plan {
  const chosen = chosenColumns(spec);
  const all = new Set(offered.map(({ name }) => name));
  for (const [name, { type }] of chosen) {
    if (type === "ignore" || all.has(name)) continue;
    fail("INVALID_OPTION", `There is no column ${show(name)} to make ${type}. There are ${showSome([...all])}.`);
  }
  const sources = offered.filter(({ name }) => chosen.get(name)?.type !== "ignore");
  const types = sources.map((column) =>
    typeOf(
      column,
      chosen.get(column.name)?.type as ColumnType | undefined,
      (spec.settings.numeric ?? "gaussian") as ColumnType,
    ),
  );
  // Those that find the classes as they go come first.
  const counters: Record<ColumnType, Counter> = {
    gaussian: countMoments,
    poisson: countSums,
    categorical: countCategories,
    binned: countSketches,
    text: wordCounter(spec.settings.text === "bernoulli"),
  };
  const steps = Object.entries(counters)
    .map(([type, counter]) => ({ counter, positions: [...types.keys()].filter((j) => types[j] === type) }))
    .filter(({ positions }) => positions.length > 0);
  return { columns: { count: sources.length, names: sources.map(({ name }) => name), types }, sources, steps };
}

function typeOf(column: SqlColumn, chosen: ColumnType | undefined, numeric: ColumnType): ColumnType {
  const type = chosen ?? (isNumeric(column) ? numeric : "categorical");
  if (COLUMN_TYPES[type].holds === "number" ? isNumeric(column) : column.kind !== "nested") return type;
  const ignore = option("columns", { [column.name]: "ignore" });
  return fail("INVALID_DATA", advice`${typed(column)}, which cannot be ${type}. Cast it, or pass ${ignore}.`);
}
