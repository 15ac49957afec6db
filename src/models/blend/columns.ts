import { fail } from "../../errors.js";
import { type ColumnSet, FixedColumns } from "../columns/column-set.js";
import type { Columns } from "../columns/columns.js";
import { NamedColumns } from "../columns/named-columns.js";

/**
 * A blend's columns. Typed ones match by name, as those of `NaiveBayes` do, but they never go, and every batch is counted
 * over all of them, since their positions decide the pairs.
 */
export class BlendColumns extends FixedColumns {
  override with(other: Columns): ColumnSet {
    const { all } = this;
    if (other === all) return this;
    if (other.ring !== all.ring) {
      const problem = "One of the blends was saved before version 3 of the model file, and has other members";
      fail("INCOMPATIBLE_MODELS", `${problem}. Teach it the other's rows with partialFit, or train it again.`);
    }
    if (!(all.types && other.types)) return super.with(other);
    const joined = NamedColumns.of(all).with(other).all;
    return joined === all ? this : new BlendColumns({ ...joined, ring: all.ring });
  }
}
