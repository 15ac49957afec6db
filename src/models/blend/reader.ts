// The blend takes what NaiveBayes takes, a numeric matrix or an array of documents, and reads each as a table.

import type { Matrix } from "../../data/matrix.js";
import { isMissing } from "../../data/records.js";
import { allocate } from "../../data/shared.js";
import { Table } from "../../data/table.js";
import { range } from "../../data/take.js";
import { checkLimit, MAX_COLUMNS, MAX_EXPANDED_CELLS } from "../../limits.js";
import { isList } from "../../options.js";
import { featureName } from "../../parameters/explain.js";
import { checkSaved } from "../../terms/saved.js";
import { checkedDocument } from "../../terms/text/encoder.js";
import { COLUMN_TYPES, type ColumnTypeSpec } from "../columns/column-types.js";
import type { Columns } from "../columns/columns.js";
import { numericReader } from "../columns/numeric.js";
import { type Chosen, readColumns } from "../columns/table.js";
import type { ModelSpec } from "../spec.js";

export interface BlendColumn {
  readonly name: string;
  /** Nothing, until it has had a value. */
  readonly holds: ColumnTypeSpec["holds"] | undefined;
}

/** A model of a matrix has no types, and may have no names. */
export function blendColumns({ count, names, types }: Columns): BlendColumn[] {
  checkSaved(count <= MAX_COLUMNS && (!types || names), "columns");
  checkSaved(types?.every((type) => type === null || Object.hasOwn(COLUMN_TYPES, type)) ?? true, "columns");
  return Array.from({ length: count }, (_, j) => ({ name: featureName(names?.[j] ?? j), holds: holds({ types }, j) }));
}

function holds({ types }: Pick<Columns, "types">, j: number): BlendColumn["holds"] {
  if (!types) return "number";
  return types[j] ? COLUMN_TYPES[types[j]].holds : undefined;
}

export function blendReader(chosen: Chosen): Pick<ModelSpec, "read" | "holds"> {
  const numeric = numericReader();
  // Records have no order but that in which their keys come, unless the options give one.
  const listed = [...chosen].filter(([, { type }]) => type !== "ignore" && type !== "date").map(([name]) => name);
  const seed: Columns = { count: listed.length, names: listed, types: listed.map(() => null) };
  return {
    holds,

    read(given, known, purpose) {
      const X = areDocuments(given, known) ? tableOfDocuments(given, known?.names?.[0] ?? listed[0]) : given;
      if (known ? known.types : !isMatrix(X)) {
        const seeded = !known && purpose === "partialFit" && Array.isArray(X) && listed.length > 0;
        const reading = readColumns(X, seeded ? seed : known, purpose, "gaussian", chosen);
        if (known?.ring && reading.columns !== known)
          return { ...reading, columns: { ...reading.columns, ring: true } };
        return known || seeded || !Array.isArray(X)
          ? reading
          : { ...reading, columns: listedFirst(reading.columns, listed) };
      }
      const { columns, data, rows } = numeric.read(X, known, purpose);
      const table = tableOf(data as Matrix, columns);
      return { columns, rows, data: table, X: table };
    },
  };
}

/** Bare documents suit a new model, and one that has a lone column of text. */
function areDocuments(X: unknown, known: Columns | undefined): X is unknown[] {
  if (!Array.isArray(X) || (known && !(known.count === 1 && known.types?.[0] === "text"))) return false;
  const first = X.find((row) => !isMissing(row));
  return typeof first === "string" || (first === undefined && known !== undefined);
}

function tableOfDocuments(documents: readonly unknown[], name = "text"): Table {
  const dictionary = Array.from(documents, (document, row) => checkedDocument(document, row) ?? "");
  const codes = Int32Array.from(documents, (document, row) => (isMissing(document) ? -1 : row));
  return new Table(codes.length, [{ name, type: "text", codes, dictionary }]);
}

function isMatrix(X: unknown): boolean {
  return X instanceof Table ? X.sparseRows !== undefined : !Array.isArray(X) || isList(X[0]);
}

function listedFirst({ names = [], types = [], ...rest }: Columns, listed: readonly string[]): Columns {
  const typeOf = new Map(names.map((name, j) => [name, types[j]]));
  const ordered = [...new Set([...listed, ...names])];
  return { ...rest, names: ordered, types: ordered.map((name) => typeOf.get(name) ?? null) };
}

/** Rows are turned into columns this many at a time, which keeps them in the cache meanwhile. */
const STRIP_CELLS = 2 ** 14;

function tableOf(matrix: Matrix, { names }: Columns): Table {
  const { rows, cols, sparse, where } = matrix;
  const remedy = "Use a model of counts, which stays sparse.";
  checkLimit(cols, MAX_COLUMNS, "columns", remedy);
  if (sparse && rows * cols > 10 * sparse.data.length)
    checkLimit(rows * cols, MAX_EXPANDED_CELLS, "cells to fill in", remedy);
  const arrays = matrix.columns ?? transposed(matrix);
  const columns = arrays.map((values, j) => ({ name: featureName(names?.[j] ?? j), type: "number" as const, values }));
  return new Table(rows, columns, { where });
}

function transposed(matrix: Matrix): Float64Array[] {
  const { rows, cols } = matrix;
  const all = allocate(Float64Array, rows * cols);
  const height = Math.ceil(STRIP_CELLS / Math.max(cols, 1));
  const strip = new Float64Array(height * cols);
  const every = range(rows);
  for (let first = 0; first < rows; first += height) {
    const picked = every.subarray(first, first + height);
    matrix.copyRows(picked, strip);
    for (let j = 0; j < cols; j++) copyColumn(strip, j, cols, all, j * rows + first, picked.length);
  }
  return Array.from({ length: cols }, (_, j) => all.subarray(j * rows, (j + 1) * rows));
}

function copyColumn(strip: Float64Array, j: number, cols: number, out: Float64Array, to: number, rows: number): void {
  for (let i = 0, at = j; i < rows; i++, at += cols) out[to + i] = strip[at];
}
