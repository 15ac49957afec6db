import type { Batch, BlockOf, Strata } from "./batches/batch.js";
import type { Removal } from "./removal.js";

/** How much of a difference is left: all of it, all but the last digits, or too little to use. */
export type Precision = "exact" | "rounded" | "lost";

/** What can be done with raw totals by class, wherever they came from. */
export interface Algebra<Totals = unknown> {
  empty(classes: number): Totals;
  /** Adds `from`, whose class c is class `positions[c]` of `into`. Positions may repeat. Costs in proportion to `from`. */
  merge(into: Totals, from: Totals, positions: ArrayLike<number>): void;
  /**
   * Turns `part`, which holds some of the rows of `whole`, into the totals of the other rows. Only totals that subtract
   * exactly while they are whole numbers have this.
   */
  subtract?(whole: Totals, part: Totals): Precision;
  /**
   * Checks that the rows of `part` can be taken out of `whole`, and changes neither. Returns the step that takes them
   * out, which cannot fail and may reuse `whole` for its result.
   */
  remove(whole: Totals, part: Totals, removal: Removal): () => Totals;
  /** Whether no row has added to them. */
  isEmpty(totals: Totals): boolean;
  /** How many things they have a total of, in each class. */
  width(totals: Totals): number;
  /** As JSON. */
  save(totals: Totals): object;
  /** Checks everything, since `saved` comes from a file. */
  load(saved: Record<string, unknown>, classes: number): Totals;
}

/** What a statistic counts. Code that counts outside the kernels, such as in a database, is chosen by this. */
export type StatisticKind =
  | "moments"
  | "coMoments"
  | "pooledCoMoments"
  | "sketches"
  | "sums"
  | "features"
  | "categories"
  | "codes"
  | "pairs"
  | "words";

/** Raw totals of a term's columns. It knows nothing of smoothing or scoring. */
export interface Statistic<Rows extends Batch = Batch, Totals = unknown, Held = unknown> extends Algebra<Totals> {
  readonly kind: StatisticKind;
  /** How many `Totals` it keeps: one for each column, or one for them all. */
  readonly length: number;
  /** Roughly how many numbers one class's totals take, which sets how many folds are counted at once. */
  footprint(batch: Rows, classes: number): number;
  readonly limit?: Limit<Totals>;
  /** Each group's totals. */
  accumulate(batch: Rows, strata: Strata): Totals[][];
  /** Reads rows that `totals` include, for leave-one-out. Each row may overwrite the last. */
  heldRows(batch: Rows, totals: readonly Totals[]): HeldRows<BlockOf<Rows>, Held>;
  /** One held row's own totals. A statistic that is small enough to subtract for every row offers them. */
  totalsOf?(row: Held, own: number, weight: number, classes: number): Totals[];
}

/** What totals may not grow past. */
export interface Limit<Totals> {
  /** Up to 1, they are surely within it. That of a merge is at most the sum of those of its parts. */
  usage(totals: Totals): number;
  /** Throws if they are past it. */
  check(totals: Totals, column: string): void;
}

/** Row `index` of a block, whose class is `own`. */
export type HeldRows<Block, Held> = (block: Block, index: number, own: number, weight: number) => Held;

/** The worse of two precisions. */
export function worse(a: Precision, b: Precision): Precision {
  return a === "lost" || b === "exact" ? a : b;
}
