import type { ModelBatch } from "../../models/terms.js";

/** Looks for a reason that scores are too good. It rides along with two passes, so that a file is not read for it alone. */
export interface LeakFinder {
  /** Is shown each batch of the first pass, with the index of its first row. */
  sample(batch: ModelBatch, offset: number): void;
  /** Is shown each batch of the second. */
  check(batch: ModelBatch, offset: number): void;
  warnings(): string[];
}
