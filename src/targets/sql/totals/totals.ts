// A model's totals, counted by the engine: a scan for each kind of statistic, however many columns and folds there are.

import type { Label } from "../../../data/labels.js";
import { countTo } from "../../../data/take.js";
import type { Columns } from "../../../models/columns/columns.js";
import type { ModelSpec } from "../../../models/spec.js";
import type { Summary, Terms } from "../../../models/terms.js";
import type { Model } from "../../../models/types.js";
import { once } from "../../../once.js";
import type { StatisticKind } from "../../../terms/statistic.js";
import type { Encoding } from "../../../terms/term.js";
import { sum } from "../../../validation/metrics/metrics.js";
import type { Relation } from "../source/relation.js";
import { wordsCell } from "../source/values.js";
import { countBlend } from "./blend/blend.js";
import { countCategories, countCodes } from "./categories.js";
import { type ColumnChoice, chooseColumns, chosenColumns } from "./columns.js";
import { countsPairs } from "./countable.js";
import type { Counted, Counter, Feature, Saved } from "./counter.js";
import { countMoments } from "./moments.js";
import { fetchSample, type SampledRow } from "./sample.js";
import { Scanner } from "./scanner.js";
import { countSketches } from "./sketch.js";
import type { Grouping } from "./strata.js";
import { countColumns, countSums } from "./sums.js";
import { countWords } from "./words.js";

/**
 * What counts each statistic, in the order of the scans. Those that find the classes as they go come first. Pairs and
 * co-moments are counted together, in blend/.
 */
const COUNTERS: Readonly<Record<Exclude<StatisticKind, "pairs" | "coMoments" | "pooledCoMoments">, Counter>> = {
  moments: countMoments,
  sums: countSums,
  features: countColumns,
  categories: countCategories,
  codes: countCodes,
  sketches: countSketches,
  words: countWords,
};

/** @internal */
export interface Counting extends Grouping {
  /** Columns that are no features, besides the target and the weight. */
  readonly excluded?: readonly string[];
}

/** @internal */
export interface Totals {
  readonly columns: Columns;
  readonly terms: Terms;
  /** Of all the folds, sorted. */
  readonly labels: readonly Label[];
  /** Of each fold's own rows. `terms.merge` adds them up. */
  readonly summaries: readonly Summary[];
  /** Some of the rows that were counted. The first call fetches them. */
  sample(): Promise<SampledRow[]>;
  /** For each fold and then each class, how many rows it has, whatever their weight. */
  readonly rows: Float64Array;
  /** The rows that `skipsUnlabelled` left out. */
  readonly unlabelled: number;
}

/**
 * The model must have passed `checkFittable`.
 * @internal
 */
export async function countTotals({ spec }: Model, relation: Relation, counting: Counting = {}): Promise<Totals> {
  const choice = chooseColumns(spec, relation, counting.excluded ?? []);
  const encodings = encodingsOf(spec.terms(choice.columns));
  // Text that the engine cannot split is refused before the first scan.
  for (const { tokenizing } of encodings) if (tokenizing) wordsCell(relation.dialect, "x", tokenizing);

  const scanner = new Scanner(relation, counting);
  const features = choice.sources.map((column, j) => ({ ...column, encoding: encodings[j] ?? {} }));
  const count = countsPairs(spec) ? countBlend : countByKind;
  const { columns, totals } = await count(scanner, spec, choice, features);
  const { labels, classes, weights, rows, used, unlabelled } = await scanner.strata();
  const summaries = totals.map((own, fold) => ({
    weights: weights.slice(fold * classes, (fold + 1) * classes),
    rows: sum(used.subarray(fold * classes, (fold + 1) * classes)),
    totals: own,
  }));
  const sample = once(() =>
    fetchSample(
      scanner,
      features,
      features.map((_, j) => spec.holds(columns, j) === "number"),
    ),
  );
  return { columns, terms: spec.terms(columns), labels, summaries, sample, rows, unlabelled };
}

async function countByKind(
  scanner: Scanner,
  spec: ModelSpec,
  choice: ColumnChoice,
  features: readonly Feature[],
): Promise<Counted> {
  const planned = spec.terms(choice.columns);
  const saved: Saved[][] = [];
  for (const [kind, counter] of Object.entries(COUNTERS)) {
    const terms = planned.list.filter(({ statistic }) => statistic.kind === kind);
    if (terms.length === 0) continue;
    // Where columns have no types of their own, one term reads them all.
    const positions = choice.columns.types ? terms.flatMap((term) => term.positions) : [...features.keys()];
    const counted = await counter(
      scanner,
      positions.map((j) => features[j]),
    );
    for (const [i, byFold] of counted.entries()) saved[positions[i]] = byFold;
  }
  const { folds, classes } = await scanner.strata();
  const loaded = planned.algebras.map((algebra, i) => saved[i].map((totals) => algebra.load(totals, classes)));

  // As in a local fit, a column with no value has no type, unless it was given one.
  const chosen = chosenColumns(spec);
  const types = choice.columns.types?.map((type, j) =>
    chosen.has(choice.sources[j].name) || !loaded[j].every(planned.algebras[j].isEmpty) ? type : null,
  );
  const columns = types ? { ...choice.columns, types } : choice.columns;
  const totals = countTo(folds).map((fold) => loaded.map((byFold, j) => (types?.[j] === null ? null : byFold[fold])));
  return { columns, totals };
}

/** The encoding behind each of a summary's totals. */
function encodingsOf(terms: Terms): Encoding[] {
  const byTerm = terms.list.map(({ encoding = {}, positions }) => positions.map(() => encoding));
  return terms.inOrder(byTerm, terms.algebras.length, {});
}
