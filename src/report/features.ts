// The features of a report that is made from `crossValidate`'s result, and so has had no pass over the rows.

import type { Column } from "../data/column.js";
import { encodeLabels } from "../data/labels.js";
import { asCoded } from "../data/records.js";
import type { Table } from "../data/table.js";
import { expandDates } from "../models/columns/dates.js";
import type { Fit } from "../models/fit.js";
import type { OutOfFold } from "../validation/result.js";
import { profileOf } from "../workflows/profile/features.js";
import type { Profile } from "../workflows/profile/profile.js";
import { Profiler } from "../workflows/profile/profiler.js";

/**
 * Measures the table's rows that were predicted, since only their labels are known. With no table, nothing is ranked.
 * @internal
 */
export function measureFeatures(fitted: Fit, table: Table | undefined, predictions: OutOfFold): Profile {
  const profiler = new Profiler();
  const { rows, actual, weights } = predictions;
  const X = table && rows.every((row) => row < table.rows) && featuresIn(table, fitted);
  if (!X || (X.columns.length === 0 && !X.sparseRows)) return profileOf("model", profiler, fitted);
  const predictionOf = new Int32Array(X.rows).fill(-1);
  for (const [index, row] of rows.entries()) predictionOf[row] = index;
  const once = Array.from(predictionOf.filter((index) => index >= 0));
  profiler.add(
    X.take(once.map((index) => rows[index])),
    encodeLabels(once.map((index) => actual[index])),
    weights && Float64Array.from(once, (index) => weights[index]),
  );
  return profileOf("training", profiler, fitted);
}

/** The columns that the model reads, as it reads them. */
function featuresIn(table: Table, { spec, columns }: Fit): Table {
  const { names } = columns;
  if (!names) return table.with(table.columns.filter(({ type }) => type !== "identifier"));
  const all = columns.dates?.every((date) => table.find(date)) ? expandDates(table, columns) : table;
  const asRead = (name: string, j: number): Column[] => {
    const [column, type] = [all.find(name), spec.holds(columns, j)];
    if (!column) return [];
    return [type === undefined || type === "number" ? column : { ...asCoded(column), type }];
  };
  return table.with(names.flatMap(asRead));
}
