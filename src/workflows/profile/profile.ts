// What a report shows of the features. It is plain data, whose size does not grow with the rows.

/** One feature in one set of rows. `byClass` has `null` for a class that has no value there. */
export interface Series<OfClass> {
  readonly rows: "training" | "evaluated";
  readonly byClass: readonly (OfClass | null)[];
}

export interface Spread {
  /** The 5th, 25th, 50th, 75th and 95th percentiles; or the mean, with one deviation before it and after it. */
  readonly marks: readonly number[];
  /** The share of the class that has no value. */
  readonly missing: number;
}

export interface SpreadView {
  readonly kind: "percentiles" | "moments";
  readonly series: readonly Series<Spread>[];
}

export interface SharesView {
  readonly kind: "shares";
  readonly values: readonly string[];
  /** The values that one more share pools. There may be more than were counted. */
  readonly pooled?: { readonly count: number; readonly orMore: boolean };
  /** A class's shares are of all its rows, so what they leave is missing. */
  readonly series: readonly (Series<readonly number[]> & { readonly missing: readonly number[] })[];
}

export interface WordsView {
  readonly kind: "words";
  /** It has room for more classes than a chart. */
  readonly classes: readonly string[];
  readonly series: readonly Series<readonly string[]>[];
}

export type FeatureView = SpreadView | SharesView | WordsView;

export interface Feature {
  readonly name: string;
  readonly bits?: number;
  /** It is drawn for how far the evaluated rows are from the training rows, and not for its rank. */
  readonly drifted?: boolean;
  readonly view: FeatureView;
}

export interface Profile {
  /** What was measured. With `"model"` there were no rows, so nothing is ranked. */
  readonly of: "training" | "evaluated" | "model";
  readonly rows: number;
  readonly columnCount: number;
  /** The most telling columns. */
  readonly ranking: readonly { readonly name: string; readonly bits: number }[];
  /** Sparse columns that could not have been among them. */
  readonly unmeasured: number;
  readonly classCount: number;
  /** The largest classes, in their usual order. */
  readonly classes: readonly string[];
  readonly features: readonly Feature[];
}
