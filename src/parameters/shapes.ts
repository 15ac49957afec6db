// The one form of a fitted model. A likelihood returns a shape, and the block kernels, one row, explanations, SQL, ONNX
// and JavaScript all score from it.
//
// A row scores `baseline` plus the sum over the terms of weight x the term's score, for each class. Any table may hold
// -Infinity, which rules a class out whatever the term's weight. Every table of scores has the classes innermost, and
// every `column` is a position among the model's columns.

export type Label = string | number | boolean;

export interface ModelParameters {
  /** Equal scores go to the first class. */
  readonly classes: readonly Label[];
  readonly input: Input;
  /** The log priors, with any calibration's offsets and any constants of the terms. */
  readonly baseline: Float64Array;
  /** The scores of a row that rules out every class. */
  readonly logPriors: Float64Array;
  readonly terms: readonly TermParameters[];
  /** A row with a gap in any of these columns starts from this baseline instead, and weighs each term by `gapWeight`. */
  readonly gaps?: { readonly columns: readonly number[]; readonly baseline: Float64Array };
  readonly threshold?: Threshold;
  /** A row gets no answer if its predicted class is less likely than this. */
  readonly minConfidence?: number;
}

/**
 * The class at position `chosen` is predicted once its probability reaches `probability`. Otherwise the best of the
 * rest is, unless all of those have probability 0.
 */
export interface Threshold {
  readonly chosen: number;
  readonly probability: number;
}

/** What a model was fitted on, and so how it reads a row. */
export interface Input {
  /** Lists of numbers or documents alone, a table of one of those kinds, or a table of typed columns. */
  readonly form: "unnamed" | "named" | "typed";
  readonly count: number;
  readonly names?: readonly string[];
  /** Date columns. A record gives each as one cell, and its parts are among `names`. */
  readonly dates?: readonly string[];
  /** One rule for each typed column, or else one for all the columns. */
  readonly rules: readonly CellRule[];
}

export interface CellRule {
  /** A column that never had a value holds nothing, and is not read. */
  readonly holds?: "number" | "categorical" | "text";
  /** The numbers that a column of numbers takes, if not all finite ones. */
  readonly domain?: Domain;
  /** A number is a mistake here, because strings or booleans made the column categorical and no option did. */
  readonly refusesNumbers?: boolean;
}

export interface Domain {
  readonly least: number;
  readonly most: number;
  readonly whole: boolean;
}

export type TermParameters = Shape & {
  /** It is 1 unless the model is calibrated. */
  readonly weight: number;
  /** A model that has `gaps` gives every term one. */
  readonly gapWeight?: number;
};

export type Shape =
  LookupTerm | PairsTerm | PatternsTerm | LinearTerm | DiscriminantTerm | QuadraticTerm | StudentTerm | WordsTerm;

/** The row of a table that each known category, pattern or word picks. A `Map` is one. */
export interface Index {
  get(key: string): number | undefined;
  entries(): Iterable<readonly [key: string, row: number]>;
}

/** How a cell picks one of `size` rows, of which there is at least one. A gap picks the row `gap`, if there is one. */
export type Axis = { readonly column: number; readonly size: number; readonly gap?: number } & (
  | /** A code picks the row of that number, if there is one. */ { readonly by: "code" }
  /** A number picks the row that is the count of the ascending `edges` which lie strictly below it. */
  | { readonly by: "bin"; readonly edges: readonly number[] }
  /** A cell picks by its text, as `String` gives it. The other spellings of a known boolean are among the keys. */
  | { readonly by: "key"; readonly rows: Index }
);

/** Each table scores the row that its column's cell picks, or 0 if that picks none. */
export interface LookupTerm {
  readonly shape: "lookup";
  readonly tables: readonly { readonly axis: Axis; readonly scores: Float64Array }[];
}

/** A table is `axes[first]` x `axes[second]` x classes, and scores 0 unless both cells pick a row. */
export interface PairsTerm {
  readonly shape: "pairs";
  readonly axes: readonly Axis[];
  readonly tables: readonly { readonly first: number; readonly second: number; readonly scores: Float64Array }[];
}

/**
 * A cell's step is sign(x) floor(|x / width| + 0.5), and a row's pattern is its steps joined by commas. A row with a
 * gap, or with an unknown pattern, scores 0.
 */
export interface PatternsTerm {
  readonly shape: "patterns";
  readonly columns: readonly number[];
  readonly width: number;
  readonly patterns: Index;
  readonly scores: Float64Array;
}

/** Writes the listed rows of a table to `out`, one after another, and leaves alone the place of each -1. */
export type Derive = (rows: Int32Array, out: Float64Array) => void;

/**
 * Each filled cell scores count x weight + offset, by tables of columns x classes. A count of 0 cancels any weight. An
 * offset of -Infinity counts as 0 where the count is 1, and rules the class out where it is less.
 */
export interface LinearTerm {
  readonly shape: "linear";
  readonly columns: readonly number[];
  /** A cell above this counts 1, and any other 0. Without a threshold, a cell is its own count. */
  readonly threshold?: number;
  readonly weights: Float64Array;
  readonly offsets?: Float64Array;
  /** Gives some rows of `weights`. Where a term has this, its table is made only when it is first read. */
  readonly derive?: Derive;
}

/** Each filled cell scores (x - centre) x weight, by a finite table of columns x classes. */
export interface DiscriminantTerm {
  readonly shape: "discriminant";
  /** Columns that do not vary are left out. */
  readonly columns: readonly number[];
  readonly centres: Float64Array;
  readonly weights: Float64Array;
}

/** Each filled cell scores offset - ((x - mean) x scale)^2, by finite tables of columns x classes. */
export interface QuadraticTerm {
  readonly shape: "quadratic";
  /** Columns that do not vary are left out. */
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
  /** Columns that do not vary are left out. */
  readonly columns: readonly number[];
  readonly freedom: number;
  readonly byClass: readonly Ellipsoid[];
}

export interface Ellipsoid {
  readonly offset: number;
  readonly means: Float64Array;
  /** A lower triangle, by rows. */
  readonly whitening: Float64Array;
}

/**
 * As a `LinearTerm` over the counts of `words` in a document. A missing document scores 0. The tables may be derived on
 * demand, so that a model which has just learned a document can score the next without making them again.
 */
export interface WordsTerm {
  readonly shape: "words";
  readonly column: number;
  readonly tokenizing: Tokenizing;
  readonly words: Index;
  readonly weights: Float64Array | Derive;
  /** With this, the words that a document lacks score too. */
  readonly absence?: EmptyRow & { readonly offsets: Float64Array | Derive };
  /** By class, the weights of any other word. Without them such a word is skipped. */
  readonly unknown?: Float64Array;
  /** The sum is multiplied by this / sqrt(how many of `words` the document has, and at least 1). */
  readonly damping?: number;
}

/** What a row with no entries scores. By class: the sum of the finite offsets, and how many offsets are -Infinity. */
export interface EmptyRow {
  readonly score: Float64Array;
  readonly needed: Float64Array;
}

/** How a document becomes words. An n-gram is a word too, and one made of words has single spaces between them. */
export interface Tokenizing {
  readonly analyzer?: "word" | "char" | "char_wb";
  readonly ngramRange?: readonly [number, number];
  /** Replaces the built-in rule. It gives no empty word. */
  readonly tokenizer?: (text: string) => readonly string[];
  /** The text is not normalised. Without a tokenizer, it is split as the `bayes` package splits it. */
  readonly verbatim?: boolean;
  /** The built-in rule has no word of one emoji or syllable, and respells nothing. */
  readonly legacyWords?: boolean;
  readonly stopWords?: readonly string[] | null;
  /** A word counts once in a document. */
  readonly binary?: boolean;
}
