// A page of a Thrift result as rows. The driver's own reader cuts a name at its last dot, and turns integers past 2^53
// into Infinity.

import type { RowSet } from "hive-driver/dist/hive/Types/index.js";
import type { Row } from "../connection.js";

interface Cells {
  readonly values: readonly unknown[];
  /** A bit for each row, from the lowest. Bytes of zeros at the end may be left out. */
  readonly nulls: Uint8Array;
}

interface Int64 {
  readonly buffer: Buffer;
  readonly offset: number;
}

function integer({ buffer, offset }: Int64): number | bigint {
  const value = buffer.readBigInt64BE(offset);
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A column has a field for each type, of which one is filled. */
function cellsOf(column: object): unknown[] {
  const [type, { values, nulls }] = Object.entries(column).find(([, cells]) => cells) as [string, Cells];
  return values.map((value, row) => {
    if ((nulls[row >> 3] ?? 0) & (1 << (row & 7))) return null;
    return type === "i64Val" ? integer(value as Int64) : value;
  });
}

export function rowsOf(page: RowSet, names: readonly string[]): Row[] {
  const columns = (page.columns ?? []).map(cellsOf);
  return (columns[0] ?? []).map((_, row) => Object.fromEntries(names.map((name, j) => [name, columns[j][row]])));
}
