import type { Floats, Ints } from "../engine/scratch.js";
import type { Shape } from "../parameters/shapes.js";
import type { RowScorer } from "../parameters/tally.js";
import type { Batch, BlockOf } from "./batches/batch.js";

/** Scores blocks of rows by parameters of one shape. It does not know where they came from. */
export interface Scorer<Rows extends Batch = Batch> {
  /** Puts the parameters in scratch memory, for use on this batch until the current frame ends. */
  bind(batch: Rows): BlockScorer<BlockOf<Rows>>;
  /** As `bind`, where only the best class is wanted and scores start from `baseline`. Returns nothing if that saves no time. */
  bindScreen?(batch: Rows, baseline: Float64Array): BlockScreen<BlockOf<Rows>> | undefined;
}

/** What a block scorer needs besides its parameters. */
export interface Extents {
  readonly classes: number;
  /** The positions of the batch's columns among the model's. */
  readonly columns: readonly number[];
}

/** The two ways to score one shape: a block at a time with kernels, and a row at a time. */
export interface Scorers<Term extends Shape = Shape, Rows extends Batch = Batch> {
  block(parameters: Term, extents: Extents): Scorer<Rows>;
  readonly row: RowScorer<Term>;
}

/**
 * Adds to `joint` each row's log-likelihoods under the model without that row, or NaN where taking it out would cancel.
 * Skips a row whose `own` class is -1.
 */
export type HeldOutScorer<Block = unknown> = (block: Block, own: Ints, weights: Floats, joint: Floats) => void;

/** Adds the log-likelihoods of the `count` picked rows of a block to `joint`. */
export type BlockScorer<Block = unknown> = (block: Block, picks: Ints, count: number, joint: Floats) => void;

/** Writes each row's best class, or -1 where float32 cannot be sure of it. */
export type BlockScreen<Block = unknown> = (block: Block, best: Ints) => void;

/** A feature's name, or the index of an unnamed column. */
export type Feature = string | number;

/** The names of a term's columns, if they have any. */
export type Names = readonly string[] | undefined;
