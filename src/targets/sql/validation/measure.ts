import type { Label } from "../../../data/labels.js";
import { checkScoredClasses } from "../../../validation/metrics/metrics.js";
import type { Figures } from "../../../validation/result.js";
import type { Exported } from "../../parameters.js";
import { scoreQuery } from "../export/scores.js";
import { SOURCE } from "../source/from.js";
import { numberIn, type Row } from "../source/query.js";
import type { Relation } from "../source/relation.js";
import { failChanged } from "../totals/strata.js";
import { figuresFrom } from "./metrics.js";
import { type Group, metricsQuery, usableWeight } from "./metrics-query.js";

export interface Test {
  /** Each fold's model and numbers of rows. All the models have the same classes. */
  readonly folds: readonly { readonly model: Exported; readonly trainSize: number; readonly testSize: number }[];
  /** An expression for the position of a row's fold. */
  readonly fold: string;
  /** The models' classes, and then any other labels. */
  readonly labels: readonly Label[];
  /** Each label as the relation has it, with its position among `labels`. */
  readonly positions: ReadonlyMap<Label, number>;
  /** Whether the folds keep groups of rows together. */
  readonly grouped?: boolean;
}

/** One scan, which scores each labelled row under its fold's model. */
export async function measure(relation: Relation, { folds, fold, labels, positions, grouped }: Test): Promise<Figures> {
  const { dialect, label, source, weight } = relation;
  const models = folds.map(({ model }) => model);
  const { classes, minConfidence } = models[0];
  checkScoredClasses(labels.length);
  const cases = Array.from(positions, ([value, c]) => `WHEN ${relation.literal(value)} THEN ${c}`);
  const keep = {
    fold,
    actual: `CASE ${label} ${cases.join(" ")} END`,
    weight: weight ? usableWeight(dialect, relation.number(weight)) : dialect.double(1),
  };
  const from = `SELECT * FROM ${source} AS ${SOURCE} WHERE ${label} IS NOT NULL`;
  const scores = scoreQuery({ dialect, from, columns: relation.columns, models, classes, fold, keep });
  const groups = (await relation.query(metricsQuery(dialect, scores, classes.length, minConfidence))).map(groupOf);

  const tested = new Float64Array(folds.length);
  for (const group of groups) {
    if (group.fold !== null) tested[group.fold] = group.entries;
    // Only a label that the earlier scan did not find leaves a group with no key.
    else if (group.bin === null && group.actual === null) failChanged();
  }
  if (folds.some(({ testSize }, f) => testSize !== tested[f])) failChanged();
  return figuresFrom(groups, folds, labels, classes.length, {
    answers: minConfidence !== undefined,
    independent: !(weight || grouped),
  });
}

function groupOf(row: Row): Group {
  const cells = Object.keys(row).map((name) => [name, row[name] === null ? null : numberIn(row, name)]);
  return Object.fromEntries(cells);
}
