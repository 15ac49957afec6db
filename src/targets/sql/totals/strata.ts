// The classes and folds that the first scan found. A stratum is one class within one fold.

import { checkClassCount, compareLabels, type Label } from "../../../data/labels.js";
import { counted, fail, show } from "../../../errors.js";
import { MAX_WEIGHT } from "../../../limits.js";
import { numberIn, type Row } from "../source/query.js";
import type { Relation } from "../source/relation.js";

export interface Grouping {
  /** An integer from 0 up to `count`, in terms of `SOURCE`, that depends only on the row. Default: one fold. */
  readonly folds?: { readonly expression: string; readonly count: number };
  /** Rows with no label are left out, and not refused. */
  readonly skipsUnlabelled?: boolean;
  /** A class whose rows all have weight 0 is kept, as validation keeps it. */
  readonly keepsWeightless?: boolean;
}

export class Strata {
  readonly labels: readonly Label[];
  readonly folds: number;
  /** These are by stratum: fold x classes + class. */
  readonly weights: Float64Array;
  readonly rows: Float64Array;
  /** The rows whose weight is above 0, which alone are counted. */
  readonly used: Float64Array;
  readonly unlabelled: number;
  readonly #relation: Relation;
  readonly #classOf: ReadonlyMap<Label | null, number>;

  /** `found` has `label`, `fold` and the aggregates of `Strata.aggregates`, for each stratum. */
  constructor(relation: Relation, grouping: Grouping, found: readonly Row[]) {
    const labelOf = (row: Row): Label | null => relation.labelIn(row, "label");
    const labelled = found.filter((row) => labelOf(row) !== null);
    checkClassCount(new Set(labelled.map(labelOf)).size);
    this.unlabelled = found.reduce((sum, row) => sum + (labelOf(row) === null ? numberIn(row, "all_rows") : 0), 0);
    if (this.unlabelled > 0 && labelled.length === 0) {
      fail("INVALID_DATA", `Column ${show(relation.target.name)} has no label in any row. Name another as the target.`);
    }
    if (this.unlabelled > 0 && !grouping.skipsUnlabelled) {
      const problem = `Column ${show(relation.target.name)} has no label in ${counted(this.unlabelled, "row")}.`;
      fail("INVALID_DATA", `${problem} Leave those rows out with a WHERE clause.`);
    }
    if (labelled.length === 0) fail("INVALID_DATA", "There are no rows to learn from.");
    if (relation.weight) checkWeights(relation.weight.name, labelled);
    const usedIn = (row: Row): number => numberIn(row, relation.weight ? "used_rows" : "all_rows");
    const weighted = labelled.filter((row) => usedIn(row) > 0);
    if (weighted.length === 0) fail("INVALID_DATA", "There are no rows with any weight.");

    this.#relation = relation;
    this.labels = [...new Set((grouping.keepsWeightless ? labelled : weighted).map(labelOf) as Label[])].sort(
      compareLabels,
    );
    this.#classOf = new Map(this.labels.map((label, c) => [label, c]));
    this.folds = grouping.folds?.count ?? 1;
    [this.weights, this.rows, this.used] = [0, 0, 0].map(() => new Float64Array(this.size));
    for (const row of labelled) {
      const stratum = this.find(row);
      if (stratum < 0) continue;
      this.rows[stratum] = numberIn(row, "all_rows");
      this.used[stratum] = usedIn(row);
      this.weights[stratum] = relation.weight ? numberIn(row, "weight") : usedIn(row);
    }
  }

  /** Of rows whose weight is `given`, and also `w` if it is valid and above 0. */
  static aggregates({ weight, dialect }: Relation): string[] {
    const rows = "count(*) AS all_rows";
    if (!weight) return [rows];
    const invalid = `given IS NULL OR given < 0 OR given > ${dialect.double(MAX_WEIGHT)}`;
    const culprit = `min(CASE WHEN ${invalid} THEN given END) AS bad_weight`;
    return [
      rows,
      "count(w) AS used_rows",
      "sum(w) AS weight",
      `count(CASE WHEN ${invalid} THEN 1 END) AS bad_rows`,
      culprit,
    ];
  }

  get classes(): number {
    return this.labels.length;
  }

  get size(): number {
    return this.folds * this.classes;
  }

  /** The stratum of a result's row, or -1 if its class is left out. */
  find(row: Row): number {
    const c = this.#classOf.get(this.#relation.labelIn(row, "label"));
    return c === undefined ? -1 : numberIn(row, "fold") * this.classes + c;
  }

  /** Refuses totals of other rows than the first scan's. `seen` is how many rows each stratum had, for each column. */
  checkRows(seen: readonly Float64Array[]): void {
    if (seen.some((rows) => rows.some((count, stratum) => count !== this.used[stratum]))) failChanged();
  }
}

export function failChanged(): never {
  const remedy = "Read a table that holds still, or a query that always gives the same rows.";
  return fail("INVALID_DATA", `The rows changed between two scans. ${remedy}`);
}

function checkWeights(column: string, found: readonly Row[]): void {
  const bad = found.find((row) => numberIn(row, "bad_rows") > 0);
  if (!bad) return;
  const weight = bad.bad_weight === null ? "a missing weight" : `the weight ${numberIn(bad, "bad_weight")}`;
  fail("INVALID_DATA", `Column ${show(column)} has ${weight}. Give each row a number from 0 to 1e100.`);
}
