// Numbers and categories side by side. Which cell a value has depends on the totals, so a batch keeps them as they are.

import type { CodedColumn, Column } from "../../data/column.js";
import { columnar } from "../../data/columnar.js";
import { isRun } from "../../data/matrix.js";
import { asCoded } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { gather, indicesWhere } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import type { Floats, Ints } from "../../engine/scratch.js";
import type { Axis } from "../../parameters/shapes.js";
import type { Batch, Encoder } from "../batches/batch.js";
import { checkFinite } from "../batches/dense.js";

/** By position among a model's columns. One that holds neither has no cells. */
export type Holds = readonly ("number" | "categorical" | undefined)[];

export interface CellBatch extends Batch<CellBlock> {
  /** How many positions there are. */
  readonly cols: number;
  readonly numeric: readonly { readonly position: number; readonly values: Float64Array }[];
  readonly categorical: readonly (CodedColumn & { readonly position: number })[];
  /** Throws for the first infinity in a block. Kernels only notice that there is one. */
  refuse(block: CellBlock): never;
}

export interface CellBlock {
  readonly batch: CellBatch;
  readonly rows: Int32Array;
  /** Those rows of the numeric columns, laid end to end. */
  readonly numbers: Floats;
  /** Room for the cells of some of the rows, which the terms that score them share. */
  readonly cells: Ints;
  /** Whose cells are there, and by position, on which axis. */
  located?: { readonly picks: Ints; readonly count: number; readonly axes: (Axis | undefined)[] };
}

export function cellEncoder(holds: Holds): Encoder<readonly (Column | undefined)[], CellBatch> {
  const holding = (kind: Holds[number]): number[] => Array.from(indicesWhere(holds.length, (j) => holds[j] === kind));
  const [numeric, categorical] = [holding("number"), holding("categorical")];
  return (columns) => {
    const at = (position: number): Column => columns[position] as Column;
    const first = at(numeric[0] ?? categorical[0]) as Column | undefined;
    const rows = first ? (first.type === "number" ? first.values : first.codes).length : 0;
    const matrix = columnar(new Table(rows, []), numeric.map(at));
    const arrays = matrix.columns as Float64Array[];
    const batch: CellBatch = {
      rows,
      cols: holds.length,
      width: holds.length,
      numeric: arrays.map((values, k) => ({ position: numeric[k], values })),
      categorical: categorical.map((position) => ({ ...asCoded(at(position)), position })),
      stage: (some) => ({
        batch,
        rows: some,
        numbers: stageColumns(arrays, some),
        cells: engine().scratch.ints(holds.length * some.length),
      }),
      refuse({ rows: { length }, rows: some, numbers: { array } }) {
        const index = array.findIndex((x) => Math.abs(x) === Infinity);
        return checkFinite(array[index], matrix, some[index % length], Math.floor(index / length)) as never;
      },
    };
    return batch;
  };
}

function stageColumns(columns: readonly Float64Array[], rows: Int32Array): Floats {
  const { length } = rows;
  const numbers = engine().scratch.floats(length * columns.length);
  for (const [k, values] of columns.entries()) {
    if (isRun(rows)) numbers.array.set(values.subarray(rows[0], rows[0] + length), k * length);
    else gather(values, rows, numbers.array.subarray(k * length));
  }
  return numbers;
}
