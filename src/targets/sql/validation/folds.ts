// A table's rows have no order, so a row's fold has to follow from its cells. It is then the same in every scan.

import { counted, fail, show } from "../../../errors.js";
import type { Model } from "../../../models/types.js";
import { type Rule, wholeNumber } from "../../../options.js";
import { sum } from "../../../validation/metrics/metrics.js";
import { SOURCE } from "../source/from.js";
import { numberIn } from "../source/query.js";
import type { Relation } from "../source/relation.js";
import { type Counting, countTotals, type Totals } from "../totals/totals.js";

interface Folding {
  readonly relation: Relation;
  /** From 0, in terms of `SOURCE`. It is the number of folds itself for a row that has none. */
  readonly fold: string;
  /** The column that the fold comes from, which is no feature. */
  readonly key?: string;
}

export interface CountedFolds extends Folding {
  readonly totals: Totals;
  readonly settings: { readonly splitter: "hash"; readonly folds: number; readonly foldBy?: string };
}

/** The limit is low because every fold's model is written into one query. */
export const foldsRule: Rule = /* @__PURE__ */ wholeNumber(2, 100);

/** Gives each row a fold, and counts each fold's rows apart. The model must have passed `checkFittable`. */
export async function countFolds(
  model: Model,
  relation: Relation,
  { folds = 10, foldBy }: { readonly folds?: number; readonly foldBy?: string },
  { excluded = [], skipsUnlabelled, keepsWeightless = true }: Counting = {},
): Promise<CountedFolds> {
  const folding = foldBy === undefined ? await foldsByRow(relation, folds) : foldsByColumn(relation, folds, foldBy);
  const totals = await countTotals(model, folding.relation, {
    folds: { expression: folding.fold, count: folds + 1 },
    excluded: folding.key === undefined ? excluded : [...excluded, folding.key],
    skipsUnlabelled,
    keepsWeightless,
  });
  const unplaced = sum(rowsIn(totals, folds));
  if (unplaced > 0) {
    const problem = `Column ${show(foldBy)} gives the folds, but is missing in ${counted(unplaced, "row")}.`;
    fail("INVALID_DATA", `${problem} Fill it in.`);
  }
  return { ...folding, totals, settings: { splitter: "hash", folds, foldBy } };
}

/** How many rows each class has in a fold. */
export function rowsIn({ rows, labels }: Totals, fold: number): Float64Array {
  return rows.subarray(fold * labels.length, (fold + 1) * labels.length);
}

/** Up to this share of the rows may repeat another and share its fold. */
const FEW_REPEATS = 0.01;

/** By a digest of one column's text, which every engine and any other program can work out alike. */
function foldsByColumn(relation: Relation, folds: number, key: string): Folding {
  const column = relation.column(key);
  if (column === relation.target || column === relation.weight) {
    fail("INVALID_OPTION", "foldBy must be another column than the target and the weight.");
  }
  return {
    relation,
    key,
    fold: `COALESCE(${relation.dialect.digest(relation.category(column))} % ${folds}, ${folds})`,
  };
}

/**
 * By a hash of the whole row, after one scan that counts the different rows. If equal rows always shared a fold, a table
 * of a few categories would be tested only on combinations that training never saw. So where they are common, the copies
 * of a row are dealt round the folds, which takes a sort in each scan. Which copy goes where makes no difference.
 */
export async function foldsByRow(relation: Relation, folds: number): Promise<Folding> {
  const { dialect, columns, source } = relation;
  const hash = dialect.hash(columns.filter(({ kind }) => kind !== "nested").map((column) => relation.cell(column)));
  const fold = `CAST(abs(${hash} % ${folds}) AS ${dialect.types.integer})`;
  const [counts] = await relation.query(
    `SELECT count(*) AS all_rows, count(DISTINCT ${hash}) AS different FROM ${source} AS ${SOURCE}`,
  );
  if (numberIn(counts, "different") >= (1 - FEW_REPEATS) * numberIn(counts, "all_rows")) return { relation, fold };

  const taken = new Set(columns.map(({ name }) => dialect.foldName(name)));
  let key = "dealt";
  for (let n = 2; taken.has(key); n++) key = `dealt${n}`;
  const dealt = `(${fold} + row_number() OVER (PARTITION BY ${hash} ORDER BY ${hash})) % ${folds}`;
  const from = `SELECT ${SOURCE}.*, CAST(${dealt} AS ${dialect.types.integer}) AS ${key} FROM ${source} AS ${SOURCE}`;
  return {
    relation: relation.over(from, [...columns, { name: key, type: "integer", kind: "integer" }]),
    key,
    fold: `${SOURCE}.${key}`,
  };
}
