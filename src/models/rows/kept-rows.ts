// Rows of any model's data as plain values, which keep none of their batch alive, and back again.

import { cellAt } from "../../data/column.js";
import type { Matrix } from "../../data/matrix.js";
import { columnOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { countTo, placesByName } from "../../data/take.js";
import type { Label } from "../../parameters/shapes.js";
import { offsetsOf } from "../../terms/batches/sparse.js";
import type { Columns, Reading } from "../columns/columns.js";
import type { ModelSpec } from "../spec.js";
import { visitRows } from "./cells.js";

/** A table's keys are the names of its columns. A matrix keeps only its cells that are not 0, by their positions. */
export interface KeptRow {
  readonly keys: readonly (string | number)[];
  readonly cells: readonly (Label | null)[];
}

/** `rows` ascend. */
export function keepRows({ data, columns }: Reading, rows: Int32Array): KeptRow[] {
  if (Array.isArray(data)) return Array.from(rows, (r) => ({ keys: [0], cells: [data[r]] }));
  if (data instanceof Table) {
    const keys = columns.names ?? data.names;
    const used = keys.map((name) => data.require(name));
    return Array.from(rows, (r) => ({ keys, cells: used.map((column) => cellAt(column, r)) }));
  }
  const matrix = data as Matrix;
  const { sparse } = matrix;
  if (sparse) {
    return Array.from(rows, (r) => {
      const [from, to] = [sparse.indptr[r], sparse.indptr[r + 1]];
      return { keys: Array.from(sparse.indices.subarray(from, to)), cells: Array.from(sparse.data.subarray(from, to)) };
    });
  }
  const all = countTo(matrix.cols);
  const kept: KeptRow[] = [];
  visitRows(matrix, rows, (_, dense, start) => {
    const isFilled = (j: number): boolean => dense[start + j] !== 0;
    const keys = all.every(isFilled) ? all : all.filter(isFilled);
    const cells = new Array<number>(keys.length);
    for (let e = 0; e < keys.length; e++) cells[e] = dense[start + keys[e]];
    kept.push({ keys, cells });
  });
  return kept;
}

/** One or more kept rows, in a form that their model reads. It may have gained columns since. */
export function joinRows(rows: readonly KeptRow[], spec: ModelSpec, columns: Columns): unknown {
  if (typeof rows[0].keys[0] === "string") return tableOfKept(rows, columns.names ?? (rows[0].keys as string[]));
  if (spec.holds(columns, 0) === "text") return rows.map(({ cells }) => cells[0]);
  const indptr = offsetsOf(rows.map(({ keys }) => keys.length));
  const [indices, data] = [rows.flatMap(({ keys }) => keys), rows.flatMap(({ cells }) => cells)];
  return { rows: rows.length, cols: columns.count, indptr, indices, data };
}

function tableOfKept(rows: readonly KeptRow[], names: readonly string[]): Table {
  const placesFor = new Map<KeptRow["keys"], number[] | undefined>();
  const places = rows.map(({ keys }) => {
    if (!placesFor.has(keys)) placesFor.set(keys, placesByName(names, keys as string[]));
    return placesFor.get(keys);
  });
  const columns = names.map((name, j) =>
    columnOf(name, rows.length, (r) => rows[r].cells[places[r]?.[j] ?? j] ?? null),
  );
  return new Table(rows.length, columns);
}
