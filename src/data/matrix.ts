import type { Floats } from "../engine/scratch.js";
import { counted, fail, show } from "../errors.js";
import { isList, isRecord } from "../options.js";
import { byIndex } from "./take.js";

/** One row of numbers. `null` and `NaN` are missing. */
export type NumericRow = ArrayLike<number | null>;

/** Row-major: cell (r, j) is `data[r * cols + j]`. */
export interface DenseMatrix {
  readonly data: ArrayLike<number>;
  readonly rows: number;
  readonly cols: number;
}

/** Compressed sparse rows, as in SciPy: row r is `indptr[r]` up to `indptr[r + 1]` of `data` and `indices`. */
export interface SparseMatrix extends DenseMatrix {
  readonly indices: ArrayLike<number>;
  readonly indptr: ArrayLike<number>;
}

/**
 * Data that reads itself as numbers, as a table does.
 * @internal
 */
export interface MatrixSource {
  matrix(names?: readonly string[], width?: number): Matrix;
}

/**
 * A sparse matrix whose `indptr` is checked. Its indices are checked as they are read.
 * @internal
 */
export interface Compressed {
  readonly data: Float64Array;
  readonly indices: Int32Array;
  readonly indptr: ArrayLike<number>;
}

/**
 * Numeric data in any of its forms, read in place.
 * @internal
 */
export interface Matrix {
  readonly rows: number;
  readonly cols: number;
  readonly names?: readonly string[];
  readonly sparse?: Compressed;
  /** The columns themselves, if the data is a table. */
  readonly columns?: readonly Float64Array[];
  /** The cells themselves, if the data is one row-major array. */
  readonly cells?: Float64Array;
  /** Writes the listed rows, which ascend, one after another. */
  copyRows(rows: Int32Array, out: Float64Array): void;
  /** As `copyRows`, but into scratch memory, where a kernel can do it faster. */
  stageRows?(rows: Int32Array, cells: Floats): void;
  /** Names a row for a message. */
  where(row: number): string;
}

/**
 * What a message needs to say where a cell came from.
 * @internal
 */
export type Origin = Pick<Matrix, "names" | "where">;

/** @internal */
export function columnName(names: readonly string[] | undefined, column: number): string {
  return `column ${names ? show(names[column]) : column}`;
}

/**
 * Refuses one cell. `problem` follows its value in the message.
 * @internal
 */
export function failCell(origin: Origin, row: number, column: number, value: unknown, problem: string): never {
  return fail("INVALID_DATA", `${origin.where(row)}, ${columnName(origin.names, column)}: ${show(value)} ${problem}`);
}

/** @internal */
export function failIndex(matrix: Matrix, row: number, index: unknown): never {
  return fail(
    "INVALID_DATA",
    `${matrix.where(row)} has the sparse index ${show(index)}, outside 0 to ${matrix.cols - 1}.`,
  );
}

/**
 * Whether ascending rows have no gaps.
 * @internal
 */
export function isRun(rows: Int32Array): boolean {
  return rows[rows.length - 1] - rows[0] === rows.length - 1;
}

/**
 * Checks one nested row while copying it.
 * @internal
 */
export function copyRow(row: NumericRow, index: number, cols: number, out: Float64Array, start: number): void {
  if (!isList(row) || row.length !== cols) {
    const found = isList(row) ? `has ${counted(row.length, "value")}` : `is ${show(row)}`;
    fail("INVALID_DATA", `Row ${index} ${found}, but must be an array of ${counted(cols, "number")}.`);
  }
  for (let j = 0; j < cols; j++) {
    const value = row[j];
    if (typeof value === "number") out[start + j] = value;
    else if (value === null || value === undefined) out[start + j] = Number.NaN;
    else failCell({ where: byIndex }, index, j, value, "is not a number. NaiveBayes takes categories and text.");
  }
}

function nested(X: readonly NumericRow[], width: number | undefined): Matrix {
  if (X.length > 0 && !isList(X[0])) {
    fail("INVALID_DATA", `Row 0 is ${show(X[0])}, but must be an array of numbers. NaiveBayes takes records.`);
  }
  const cols = X[0]?.length ?? width ?? 0;
  return {
    rows: X.length,
    cols,
    where: byIndex,
    copyRows(rows, out) {
      for (let i = 0; i < rows.length; i++) copyRow(X[rows[i]], rows[i], cols, out, i * cols);
    },
  };
}

/** A typed array of numbers as it is, and anything else as checked float64. */
function typed(data: ArrayLike<number>): Float64Array {
  if (ArrayBuffer.isView(data) && typeof data[0] !== "bigint") return data as Float64Array;
  return Float64Array.from(data, (value: unknown, at) => {
    if (typeof value === "number" || typeof value === "bigint") return Number(value);
    return value == null ? Number.NaN : fail("INVALID_DATA", `Element ${at} is ${show(value)}, not a number.`);
  });
}

function flat(X: DenseMatrix): Matrix {
  const { cols } = X;
  const data = typed(X.data);
  if (data.length !== X.rows * cols) {
    fail("INVALID_DATA", `data has ${counted(data.length, "value")}, but rows x cols is ${X.rows} x ${cols}.`);
  }
  return {
    rows: X.rows,
    cols,
    cells: data,
    where: byIndex,
    copyRows(rows, out) {
      if (isRun(rows)) return out.set(data.subarray(rows[0] * cols, (rows[0] + rows.length) * cols));
      for (let i = 0, to = 0; i < rows.length; i++) {
        for (let from = rows[i] * cols, end = from + cols; from < end; ) out[to++] = data[from++];
      }
    },
  };
}

function compressed(X: SparseMatrix): Matrix {
  const { rows, cols } = X;
  if (!isList(X.indices) || !isList(X.indptr) || X.indptr.length !== rows + 1 || X.indices.length !== X.data.length) {
    fail("INVALID_DATA", "A sparse matrix needs rows + 1 elements in indptr, and as many indices as data.");
  }
  const data = typed(X.data);
  const indptr = typed(X.indptr);
  for (let r = 0; r <= rows; r++) {
    const bound = r < rows ? indptr[r + 1] : data.length;
    if (!(indptr[r] >>> 0 === indptr[r] && indptr[r] <= bound && (r < rows || indptr[r] === bound))) {
      fail("INVALID_DATA", `indptr[${r}] is ${indptr[r]}, but indptr must rise to the ${data.length} entries of data.`);
    }
  }
  const indices = X.indices instanceof Int32Array ? X.indices : narrow(typed(X.indices));
  const matrix: Matrix = {
    rows,
    cols,
    sparse: { data, indices, indptr },
    where: byIndex,
    copyRows(list, out) {
      out.fill(0, 0, list.length * cols);
      for (let i = 0; i < list.length; i++) {
        for (let e = indptr[list[i]]; e < indptr[list[i] + 1]; e++) {
          if (indices[e] >>> 0 >= cols) failIndex(matrix, list[i], indices[e]);
          out[i * cols + indices[e]] += data[e];
        }
      }
    },
  };
  return matrix;
}

/** Converting to 32 bits would wrap a bad index round to a good one. */
function narrow(indices: Float64Array): Int32Array {
  const narrowed = new Int32Array(indices);
  for (let e = 0; e < indices.length; e++) {
    if (narrowed[e] !== indices[e]) fail("INVALID_DATA", `indices[${e}] is ${indices[e]}, which is no column's index.`);
  }
  return narrowed;
}

/**
 * Reads numeric data, which must have the columns that a model `knows`, if it knows any.
 * @internal
 */
export function readMatrix(
  X: readonly NumericRow[] | DenseMatrix | SparseMatrix | MatrixSource,
  known?: { count: number; names?: readonly string[] },
): Matrix {
  let matrix: Matrix;
  if (Array.isArray(X)) matrix = nested(X, known?.count);
  // A test for the class Table would bring it into every bundle.
  else if (isRecord(X) && typeof X.matrix === "function") matrix = X.matrix(known?.names, known?.count);
  else if (isRecord(X) && isList(X.data) && isCount(X.rows) && isCount(X.cols)) {
    matrix = "indptr" in X || "indices" in X ? compressed(X as SparseMatrix) : flat(X as DenseMatrix);
  } else {
    fail("INVALID_DATA", `X must be an array of rows, { data, rows, cols } or a Table, but is ${show(X)}.`);
  }
  if (known && matrix.cols !== known.count) {
    fail("INVALID_DATA", `X has ${counted(matrix.cols, "column")}, but the model has ${known.count}.`);
  }
  return matrix;
}

function isCount(value: unknown): boolean {
  return typeof value === "number" && value >>> 0 === value;
}
