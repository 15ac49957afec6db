import { counted, fail } from "./errors.js";
import { advice, type Message } from "./messages.js";

// Bounds that turn a mistake into a quick error instead of a huge allocation. docs/data-files.md lists them.

export const MAX_CLASSES = 10_000;
/** In a confusion matrix. */
export const MAX_SCORED_CLASSES = 2_000;
export const MAX_COLUMNS = 100_000;
/** Of one column. */
export const MAX_CATEGORIES = 1_000_000;
/** Of one text column. */
export const MAX_WORDS = 10_000_000;
export const MAX_WORD_BYTES = 2 ** 30;
/** Features times classes. */
export const MAX_STATISTICS = 2 ** 26;
/** In one validation or search: folds times repeats times candidates. Leave-one-out fits once. */
export const MAX_FITS = 5_000_000;
/** In one validation or search: rows times repeats times candidates. */
export const MAX_ROW_VISITS = 10_000_000_000;
/** In a grid. */
export const MAX_CANDIDATES = 100_000;
/** Each is a fold in the result. */
export const MAX_LEAVE_ONE_OUT_ROWS = 50_000_000;
/** Under leave-one-out, of a model that must be fitted again for each. */
export const MAX_REFITTED_ROWS = 2_000;
/** For their importance. */
export const MAX_SHUFFLED_COLUMNS = 2_000;
/** In `outOfFold`. */
export const MAX_PREDICTIONS = 2 ** 26;
/** In `outOfFold`: predictions times classes. */
export const MAX_PROBABILITIES = 2 ** 29;
/** From one call of `predictProba` or its kin: rows times classes. */
export const MAX_SCORES = 2 ** 31;
export const MAX_ROW_BYTES = 2 ** 24;
export const MAX_SPARSE_COLUMNS = 2 ** 24;
/** Of a LIBSVM file that is held in memory. */
export const MAX_SPARSE_VALUES = 100_000_000;
/** Rows times columns of mostly empty sparse rows, under a model that visits every cell. */
export const MAX_EXPANDED_CELLS = 100_000_000;
/** Packed or unpacked. */
export const MAX_WORKBOOK_BYTES = 2 ** 28;
export const MAX_WORKBOOK_CELLS = 20_000_000;
export const MAX_JSON_DEPTH = 32;
export const MAX_MODEL_BYTES = 500_000_000;
/** Numbers and words in a model file. */
export const MAX_MODEL_VALUES = 100_000_000;
/** With weights up to MAX_WEIGHT, no count and no log-likelihood of counts can overflow. */
export const MAX_MAGNITUDE = 1e150;
export const MAX_WEIGHT = 1e100;

export function checkLimit(count: number, limit: number, things: string, remedy: Message): void {
  if (count > limit) fail("LIMIT_EXCEEDED", advice`There are more than ${counted(limit, things, things)}. ${remedy}`);
}

export function checkModelSize(statistics: number): void {
  checkLimit(statistics, MAX_STATISTICS, "statistics (features times classes)", "Use fewer features or classes.");
}
