import { fail } from "../../errors.js";
import { firstDifference } from "../../options.js";
import { type ColumnSet, FixedColumns } from "../columns/column-set.js";
import { NamedColumns } from "../columns/named-columns.js";
import type { Columns } from "../spec.js";

/** Of a model whose first rows fix its columns and their order, though a column's first value may come later. */
export class OrderedColumns extends FixedColumns {
  override with(other: Columns): ColumnSet {
    if (other === this.all) return this;
    if (firstDifference(this.all, other, ["types"]) || !this.all.types !== !other.types) {
      const problem = "The blend pairs columns by their order, so all its rows need the same columns in one order.";
      fail("INCOMPATIBLE_MODELS", `${problem} For records, list every column under columns.`);
    }
    return this.all.types ? new OrderedColumns(NamedColumns.of(this.all).with(other).all) : this;
  }
}
