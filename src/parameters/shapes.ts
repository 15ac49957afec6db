// A fitted model as plain data: all that an exporter needs to score a row as `predict` does.
//
// A row scores `baseline` + the sum over the terms of weight x the term's score, for each class. Any table may hold
// -Infinity, which rules a class out whatever the term's weight. Every table of scores has the classes innermost, and
// every `column` is a position in the model's `columns`.

import type { Label } from "../data/labels.js";
import type { CellType } from "../data/table.js";
import type { Tokenizing } from "../data/text/tokenizer.js";

export interface ModelParameters {
  /** The estimator's class, for messages. */
  readonly name: string;
  /** Equal scores go to the first. */
  readonly classes: readonly Label[];
  /** What it was fitted on: rows of numbers or documents alone, a `Table` of those, or a table of typed columns. */
  readonly input: "unnamed" | "named" | "typed";
  readonly columns: readonly InputColumn[];
  /** Log priors, with any calibration's offsets. */
  readonly baseline: Float64Array;
  /** The scores of a row that rules out every class. */
  readonly logPriors: Float64Array;
  readonly terms: readonly TermParameters[];
  /**
   * The class at position `chosen` is predicted once its probability reaches this. Otherwise the best of the rest is,
   * unless all of those have probability 0.
   */
  readonly threshold?: { readonly chosen: number; readonly probability: number };
  /** `decide` gives no answer where the predicted class is less likely than this. */
  readonly minConfidence?: number;
}

export interface InputColumn {
  /** An unnamed column goes by the name that `explain` gives it. */
  readonly name: string;
  /** Nothing, if it never had a value. No term reads such a column. */
  readonly holds: CellType | undefined;
  /** Of numbers. `predict` throws for any other, but for NaN, which is a gap. */
  readonly domain?: Domain;
}

export interface Domain {
  readonly least: number;
  readonly most: number;
  readonly whole: boolean;
}

export type TermParameters = TermShape & {
  /** 1, unless the model is calibrated. It may be negative. */
  readonly weight: number;
  /** The member of a blend that the term belongs to. */
  readonly member?: string;
};

export type TermShape = LookupTerm | PairsTerm | PatternsTerm | LinearTerm | QuadraticTerm | StudentTerm | WordsTerm;

/** How a cell picks one of `size` rows, of which there is at least one. A gap picks none. */
export type Axis = { readonly column: number; readonly size: number } & (
  | /** A code picks the row of that number, if there is one. */ { readonly by: "code" }
  /** A number picks the row that is the count of the `size` - 1 ascending edges which lie strictly below it. */
  | { readonly by: "bin"; readonly edges: readonly number[] }
  /** A cell picks by its text, as `String` gives it. The other spellings of a known boolean are among the keys. */
  | { readonly by: "key"; readonly rows: ReadonlyMap<string, number> }
);

/** Each table scores the row that its column's cell picks, or 0 if that picks none. */
export interface LookupTerm {
  readonly shape: "lookup";
  readonly tables: readonly { readonly axis: Axis; readonly scores: Float64Array }[];
}

/** Each table is first x second x classes, and scores 0 unless both cells pick a row. A column has one `Axis` object. */
export interface PairsTerm {
  readonly shape: "pairs";
  readonly tables: readonly { readonly first: Axis; readonly second: Axis; readonly scores: Float64Array }[];
}

/** A cell's step is sign(x) floor(|x / width| + 0.5). A row with a gap, or whose steps are no pattern, scores 0. */
export interface PatternsTerm {
  readonly shape: "patterns";
  readonly columns: readonly number[];
  readonly width: number;
  /** Each one's step in every column. */
  readonly patterns: readonly (readonly number[])[];
  readonly scores: Float64Array;
}

/**
 * Each filled cell scores count x weight + offset, by tables of columns x classes. A count of 0 cancels any weight. An
 * offset of -Infinity counts as 0 where the count is 1, and rules the class out where it is less.
 */
export interface LinearTerm {
  readonly shape: "linear";
  readonly columns: readonly number[];
  /** A cell above this counts 1, and any other 0. Without it, a cell is its own count. */
  readonly threshold?: number;
  readonly weights: Float64Array;
  readonly offsets?: Float64Array;
}

/** Each filled cell scores offset - ((x - mean) x scale)^2, by finite tables of columns x classes. */
export interface QuadraticTerm {
  readonly shape: "quadratic";
  /** Those that say nothing are left out. */
  readonly columns: readonly number[];
  readonly means: Float64Array;
  readonly scales: Float64Array;
  readonly offsets: Float64Array;
}

/**
 * With z the cells less a class's means, 0 for a gap, and p the number of filled cells, the class scores
 * p x offset - (freedom + p) log(1 + |whitening z|^2 / freedom) / 2.
 */
export interface StudentTerm {
  readonly shape: "student";
  /** Those that say nothing are left out. */
  readonly columns: readonly number[];
  readonly freedom: number;
  readonly byClass: readonly {
    readonly offset: number;
    readonly means: Float64Array;
    /** columns x columns, and 0 above the diagonal. */
    readonly whitening: Float64Array;
  }[];
}

/** As a `LinearTerm` over the counts of `words` in a document. A missing document scores 0. */
export interface WordsTerm {
  readonly shape: "words";
  readonly column: number;
  /** How a document becomes words. An n-gram of words has single spaces between them. */
  readonly tokenizing: Tokenizing;
  /** A word counts once in a document. */
  readonly once: boolean;
  readonly words: readonly string[];
  readonly weights: Float64Array;
  /** With these, the words that a document lacks score too. */
  readonly offsets?: Float64Array;
  /** The weights of any other word. Without them it is skipped. */
  readonly unknown?: Float64Array;
  /** In a blend, the sum is multiplied by this / sqrt(how many of `words` the document has, and at least 1). */
  readonly damping?: number;
}
