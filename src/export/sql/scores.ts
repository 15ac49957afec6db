// Each row's log probabilities, in one scan.

import type { Label } from "../../data/labels.js";
import type { Model } from "../../models/types.js";
import type { Dialect } from "./dialects.js";

/** The alias of `from`, by which `fold` and `keep` refer to its columns. */
export const SOURCE = "source";

export interface Scoring {
  readonly dialect: Dialect;
  /** As the caller wrote it. */
  readonly from: string;
  /** One model, or one for each fold. A class that a model lacks has probability 0 under it. */
  readonly models: readonly Model[];
  readonly classes: readonly Label[];
  /** An integer that picks a row's model, from 0. */
  readonly fold?: string;
  /** Expressions to return too, by plain lower-case names. */
  readonly keep?: Readonly<Record<string, string>>;
}

/**
 * A SELECT of `keep`, then `best` (the predicted class, from 0), then for each class c `log_c` (its log probability,
 * which may be minus infinity) and `proba_c`.
 */
export type ScoreQuery = (scoring: Scoring) => string;
