import type { Domain, Shape, Tokenizing } from "../parameters/shapes.js";
import type { Batch, Encoder } from "./batches/batch.js";
import type { Likelihood } from "./likelihood.js";
import type { Names, Scorers } from "./scorer.js";
import type { Statistic } from "./statistic.js";

/** Some columns, a statistic of them and a likelihood. `Data` is many rows of those columns. */
export interface Term<Data = unknown> {
  readonly names: Names;
  /** What a report calls the term, if its columns make one distribution together. */
  readonly title?: string;
  /** Neighbouring terms that have the same statistic share their batch and their totals. */
  readonly statistic: Statistic;
  readonly encode: Encoder<Data>;
  /** What the encoder does to cells, which whoever counts them elsewhere must do too. */
  readonly encoding?: Encoding;
  /** The numbers that the encoder takes, if not all finite ones. */
  readonly domain?: Domain;
  /** True if the encoder works on all the rows at once, so that cutting them into chunks would repeat its work. */
  readonly indivisible?: boolean;
  readonly likelihood: Likelihood<readonly unknown[]>;
  readonly scorers: Scorers;
  /** Returns one of the term's totals without the words that its settings leave out. */
  prune?(totals: unknown): unknown;
}

export interface Encoding {
  /** With a number, a cell above it is present. With `null`, cells already run from 0 to 1. Otherwise cells are counts. */
  readonly binarize?: number | null;
  /** The size of the steps that patterns are rounded to. */
  readonly width?: number;
  readonly tokenizing?: Tokenizing;
  /** Missing documents are counted too. */
  readonly countsGaps?: boolean;
}

/** The columns of one term. */
export interface TermColumns {
  readonly count: number;
  readonly names?: readonly string[];
}

/** Checks that the parts fit together, and then forgets the types that pass between them. */
export function term<Data, Rows extends Batch, Totals, Held, Parameters extends Shape>(
  names: Names,
  encode: Encoder<Data, Rows>,
  statistic: Statistic<NoInfer<Rows>, Totals, Held>,
  likelihood: Likelihood<readonly NoInfer<Totals>[], NoInfer<Parameters>, NoInfer<Held>, NoInfer<Rows>>,
  scorers: Scorers<Parameters, NoInfer<Rows>>,
): Term<Data> {
  return { names, encode, statistic, likelihood, scorers } as unknown as Term<Data>;
}
