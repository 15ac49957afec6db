import type { Derive, EmptyRow } from "../../parameters/shapes.js";
import type { Context, CountBasis, Estimate } from "../likelihood.js";
import type { FeatureCounts } from "./feature-counts.js";

/** A likelihood that takes the columns of a matrix and the words of a text alike. */
export type FeatureLikelihood = (
  counts: FeatureCounts,
  context: Context,
) => Pick<Estimate<Derived>, "parameters" | "ignoresPriors"> & { readonly basis: CountBasis };

/** Linear weights, and any offsets, that are worked out for the features that are asked for. */
export interface Derived {
  readonly weights: Derive;
  /** Where a feature that is absent scores too. */
  readonly absence?: { readonly offsets: Derive; emptyRow(): EmptyRow };
}
