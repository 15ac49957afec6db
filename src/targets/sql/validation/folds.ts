// A table's rows have no order, so a row's fold has to follow from its cells. It is then the same in every scan.

import { fail } from "../../../errors.js";
import { SOURCE } from "../source/from.js";
import { numberIn } from "../source/query.js";
import { type FitSqlOptions, Relation } from "../source/relation.js";

export interface Folding {
  readonly relation: Relation;
  /** From 0, in terms of `SOURCE`. It is the number of folds itself for a row that has none. */
  readonly fold: string;
  /** The column that the fold comes from, which is no feature. */
  readonly key?: string;
}

/** Up to this share of the rows may repeat another and share its fold. */
const FEW_REPEATS = 0.01;

/** By a digest of one column's text, which every engine and any other program can work out alike. */
export function foldsByColumn(relation: Relation, folds: number, key: string): Folding {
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
export async function foldsByRow(relation: Relation, folds: number, options: FitSqlOptions): Promise<Folding> {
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
  return { relation: await Relation.open({ ...options, from }), key, fold: `${SOURCE}.${key}` };
}
