import type { Derive, EmptyRow } from "../../parameters/shapes.js";
import type { Context, Estimate } from "../likelihood.js";
import type { FeatureCounts, HeldFeatures } from "./feature-counts.js";

/** A likelihood that takes the columns of a matrix and the words of a text alike. Their counts describe themselves. */
export type FeatureLikelihood = (
  counts: FeatureCounts,
  context: Context,
) => Omit<Estimate<Derived, HeldFeatures>, "describe">;

/** Linear weights, and any offsets, that are worked out for the features that are asked for. */
export interface Derived {
  readonly weights: Derive;
  /** Where a feature that is absent scores too. */
  readonly absence?: { readonly offsets: Derive; emptyRow(): EmptyRow };
}
