import type { ColumnType } from "./column-types.js";

/**
 * The columns that a model has met.
 * @internal
 */
export interface Columns {
  readonly count: number;
  readonly names?: readonly string[];
  /** In a model over tables. A column that has had no value yet has no type. */
  readonly types?: readonly (ColumnType | null)[];
  /** The date columns. Their parts are among `names`, and they themselves are not. */
  readonly dates?: readonly string[];
  /** A blend that was first saved before version 3 of the file pairs its columns in a ring, and has fewer members. */
  readonly ring?: true;
}

/**
 * The caller's rows, in the form that the model's terms encode.
 * @internal
 */
export interface Reading {
  /** The very object that was known, unless the data adds to it. */
  readonly columns: Columns;
  readonly data: unknown;
  readonly rows: number;
  /** The rows again, in a form that `read` takes and that is cheap to slice. */
  readonly X: unknown;
}
