import { fail } from "../../errors.js";
import { firstDifference } from "../../options.js";
import type { Columns } from "./columns.js";

/** The columns of several fits together. Growing it costs only as much as what is added. */
export interface ColumnSet {
  readonly count: number;
  readonly all: Columns;
  /** Throws if the two cannot go in one model. */
  with(other: Columns): ColumnSet;
  /** Those that learning from `X` would touch: `all` itself, if that is all of them. */
  touchedBy(X: unknown): Columns;
  /** Where columns may come and go: `all`, had `X` not brought the only values of those named. */
  without?(names: ReadonlySet<string>, X: unknown): Columns;
}

/** Of a model whose first rows fix its columns. */
export class FixedColumns implements ColumnSet {
  readonly count: number;
  readonly all: Columns;

  constructor(columns: Columns) {
    this.count = columns.count;
    this.all = columns;
  }

  with(other: Columns): ColumnSet {
    if (other !== this.all && firstDifference(this.all, other)) {
      fail("INCOMPATIBLE_MODELS", "The models have different columns. Train them on the same ones, in one order.");
    }
    return this;
  }

  touchedBy(): Columns {
    return this.all;
  }
}
