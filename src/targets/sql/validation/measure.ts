import type { Label } from "../../../data/labels.js";
import { checkLimit, MAX_SCORED_CLASSES } from "../../../limits.js";
import type { Model } from "../../../models/types.js";
import { scoreQuery } from "../export/scores.js";
import { SOURCE } from "../source/from.js";
import { numberIn, type Row } from "../source/query.js";
import type { Relation } from "../source/relation.js";
import { failChanged } from "../totals/strata.js";
import { type Measured, measured } from "./metrics.js";
import { type Group, metricsQuery, usableWeight } from "./metrics-query.js";

export interface Test {
  /** One for each fold, all of the same classes. */
  readonly models: readonly Model[];
  /** The position of a row's model. */
  readonly fold: string;
  /** How many labelled rows each model is tested on. */
  readonly sizes: readonly number[];
  /** The models' classes, and then any other labels. */
  readonly labels: readonly Label[];
  /** Each label as the relation has it, with its position among `labels`. */
  readonly positions: ReadonlyMap<Label, number>;
}

/** One scan, which scores each labelled row under its fold's model. */
export async function measure(relation: Relation, { models, fold, sizes, labels, positions }: Test): Promise<Measured> {
  const { dialect, label, source, weight } = relation;
  const { classes, spec } = models[0];
  checkLimit(labels.length, MAX_SCORED_CLASSES, "classes to score", "Check that the labels are not measurements.");
  const cases = Array.from(positions, ([value, c]) => `WHEN ${relation.literal(value)} THEN ${c}`);
  const keep = {
    fold,
    actual: `CASE ${label} ${cases.join(" ")} END`,
    weight: weight ? usableWeight(dialect, relation.number(weight)) : dialect.double(1),
  };
  const from = `SELECT * FROM ${source} AS ${SOURCE} WHERE ${label} IS NOT NULL`;
  const scores = scoreQuery({ dialect, from, models, classes, fold, keep });
  const minConfidence = spec.decision?.minConfidence;
  const groups = (await relation.query(metricsQuery(dialect, scores, classes.length, minConfidence))).map(groupOf);

  const tested = new Float64Array(sizes.length);
  for (const group of groups) {
    if (group.fold !== null) tested[group.fold] = group.entries;
    // Only a label that the earlier scan did not find leaves a group with no key.
    else if (group.bin === null && group.actual === null) failChanged();
  }
  if (sizes.some((size, f) => size !== tested[f])) failChanged();
  return measured(groups, labels, classes.length, minConfidence !== undefined);
}

function groupOf(row: Row): Group {
  const cells = Object.keys(row).map((name) => [name, row[name] === null ? null : numberIn(row, name)]);
  return Object.fromEntries(cells);
}
