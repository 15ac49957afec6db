// A model's totals, counted by the engine: a scan for each kind of statistic, however many columns and folds there are.

import type { Label } from "../../../data/labels.js";
import type { Calibration } from "../../../models/calibration/calibration.js";
import type { Columns } from "../../../models/spec.js";
import type { Summary, Terms } from "../../../models/terms.js";
import type { Model } from "../../../models/types.js";
import type { Encoding } from "../../../terms/term.js";
import { wordsCell } from "../export/cells.js";
import type { Relation } from "../relation.js";
import { fitBlend } from "./blend/blend.js";
import type { Saved } from "./counter.js";
import { checkFittable, checkFoldable, chosenColumns, planOf } from "./plan.js";
import { Scanner } from "./scanner.js";
import type { Grouping } from "./strata.js";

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
  /** Of a blend. */
  readonly calibration?: Calibration;
  /** For each fold and then each class, how many rows it has, whatever their weight. */
  readonly rows: Float64Array;
  /** The rows that `skipsUnlabelled` left out. */
  readonly unlabelled: number;
}

/**
 * Leaves the model as it is.
 * @internal
 */
export async function countTotals(model: Model, relation: Relation, counting: Counting = {}): Promise<Totals> {
  if (counting.folds) checkFoldable(model);
  else checkFittable(model);
  const { spec } = model;
  const plan = planOf(spec, relation, counting.excluded ?? []);
  const planned = spec.terms(plan.columns);
  const encodings = encodingsOf(planned);
  // Text that the engine cannot split is refused before the first scan.
  for (const { tokenizing } of encodings) if (tokenizing) wordsCell(relation.dialect, "x", tokenizing);

  const scanner = new Scanner(relation, counting);
  const features = plan.sources.map((column, j) => ({ ...column, encoding: encodings[j] ?? {} }));
  if (spec.name === "BlendNB") {
    const { columns, terms, labels, summary, calibration } = await fitBlend(scanner, spec, plan, features);
    const { rows, unlabelled } = await scanner.strata();
    return { columns, terms, labels, summaries: [summary], calibration, rows, unlabelled };
  }

  const saved: Saved[][] = [];
  for (const { counter, positions } of plan.steps) {
    const counted = await counter(
      scanner,
      positions.map((j) => features[j]),
    );
    for (const [i, byFold] of counted.entries()) saved[positions[i]] = byFold;
  }
  const { labels, folds, classes, weights, rows, unlabelled } = await scanner.strata();
  const loaded = planned.algebras.map((algebra, i) => saved[i].map((totals) => algebra.load(totals, classes)));

  // As in a local fit, a column with no value has no type, unless it was given one.
  const chosen = chosenColumns(spec);
  const types = plan.columns.types?.map((type, j) =>
    chosen.has(plan.sources[j].name) || !loaded[j].every(planned.algebras[j].isEmpty) ? type : null,
  );
  const columns = types ? { ...plan.columns, types } : plan.columns;
  const summaries = Array.from({ length: folds }, (_, fold) => ({
    weights: weights.slice(fold * classes, (fold + 1) * classes),
    totals: loaded.map((byFold, j) => (types?.[j] === null ? null : byFold[fold])),
  }));
  return { columns, terms: spec.terms(columns), labels, summaries, rows, unlabelled };
}

/** For each of a summary's totals. */
function encodingsOf(terms: Terms): Encoding[] {
  const byTerm = terms.list.map(({ encoding = {}, positions }) => positions.map(() => encoding));
  return terms.inOrder(byTerm, terms.algebras.length, {});
}
