// Each statistic goes with one way of encoding columns and one shape of parameters, so a likelihood is all that is left
// to choose.

import type { Matrix } from "../data/matrix.js";
import type { CodedColumn } from "../data/table.js";
import type { Tokenizing } from "../data/text/tokenizer.js";
import type { Columns } from "../models/spec.js";
import type { Batch, Encoder } from "./batches/batch.js";
import { denseEncoder } from "./batches/dense.js";
import { checkFinite, type Sketch, sketches } from "./bins/sketch.js";
import { checkCode, codedCategoryCounts, namedCategoryCounts } from "./categories/category-counts.js";
import { type CategoryRow, categoryEncoder } from "./categories/encoder.js";
import { patternEncoder } from "./categories/pattern-encoder.js";
import { type Lookup, lookupScorer } from "./categories/scorer.js";
import type { Counts } from "./counts/counts.js";
import { columnScorer, type Derived } from "./counts/derived.js";
import { type Binarize, countEncoder, filledCountEncoder } from "./counts/encoder.js";
import { columnCounts, columnFeatures } from "./counts/feature-counts.js";
import { type Linear, linearScorer } from "./counts/scorer.js";
import { columnSums, type Sums } from "./counts/sums.js";
import { type Moments, moments } from "./gaussian/moments.js";
import { type Quadratic, quadraticScorer } from "./gaussian/scorer.js";
import type { FeatureLikelihood, Likelihood } from "./likelihood.js";
import type { Names, Scorer } from "./scorer.js";
import type { Statistic } from "./statistic.js";

/** Some columns, a statistic of them and a likelihood. `Data` is many rows of those columns, and `Row` is one. */
export interface Term<Data = unknown, Row = unknown> {
  readonly names: Names;
  /** What a report calls the term, if its columns make one distribution together. */
  readonly title?: string;
  /** The member of a blend that it belongs to. */
  readonly member?: string;
  /** Neighbours that have the same encoder and statistic share their batch and their totals. */
  readonly encoder: Encoder<Data, Row>;
  /** What its encoder does to cells, which whoever scores its parameters elsewhere must do too. */
  readonly encoding?: Encoding;
  /** Its encoder works through all the rows at once, so that to cut them into chunks would repeat that. */
  readonly indivisible?: boolean;
  readonly statistic: Statistic;
  readonly likelihood: Likelihood<readonly unknown[]>;
  scorer(parameters: unknown, names: Names): Scorer;
  /** One of its totals, without whatever its settings keep from being scored. */
  prune?(totals: unknown): unknown;
}

export interface Encoding {
  readonly binarize?: Binarize;
  /** Of the steps that patterns are rounded to. */
  readonly width?: number;
  readonly tokenizing?: Tokenizing;
  /** A word counts once in a document. */
  readonly once?: boolean;
  /** A missing document is counted, as one word that no other document has. */
  readonly countsGaps?: boolean;
}

export type NumericTerm = Term<Matrix, Float64Array>;

/** Checks that the parts fit together, and then forgets the types that pass between them. */
export function term<Data, Row, Rows extends Batch, Encoded, Totals, Held, Parameters>(
  names: Names,
  encoder: Encoder<Data, Row, Rows, Encoded>,
  statistic: Statistic<NoInfer<Rows>, Totals, Held>,
  likelihood: Likelihood<readonly NoInfer<Totals>[], NoInfer<Parameters>, NoInfer<Held>>,
  scorer: (parameters: Parameters, names: Names) => Scorer<NoInfer<Rows>, NoInfer<Encoded>>,
): Term<Data, Row> {
  return { names, encoder, statistic, likelihood, scorer } as unknown as Term<Data, Row>;
}

type Over<Totals, Parameters> = Likelihood<readonly Totals[], Parameters, Float64Array>;

export function momentsTerm({ count, names }: Columns, likelihood: Over<Moments, Quadratic>): NumericTerm {
  return term(names, denseEncoder(names), moments(count), likelihood, quadraticScorer);
}

export function sketchTerm({ count, names }: Columns, likelihood: Over<Sketch, Lookup>): NumericTerm {
  return term(names, denseEncoder(names, checkFinite), sketches(count), likelihood, lookupScorer);
}

export function sumsTerm({ count, names }: Columns, likelihood: Likelihood<readonly Sums[], Linear>): NumericTerm {
  return term(names, filledCountEncoder(names), columnSums(count), likelihood, linearScorer);
}

export function codesTerm({ count, names }: Columns, likelihood: Over<Counts, Lookup>): NumericTerm {
  return term(names, denseEncoder(names, checkCode), codedCategoryCounts(count), likelihood, lookupScorer);
}

export function categoriesTerm(
  { count, names }: Columns,
  likelihood: Over<Counts, Lookup>,
): Term<readonly CodedColumn[], CategoryRow> {
  return term(names, categoryEncoder, namedCategoryCounts(count), likelihood, lookupScorer);
}

export function patternTerm({ names }: Columns, width: number, likelihood: Over<Counts, Lookup>): NumericTerm {
  const parts = term(["pattern"], patternEncoder(names, width), namedCategoryCounts(1), likelihood, lookupScorer);
  return { ...parts, indivisible: true, encoding: { width } };
}

export function countsTerm({ count, names }: Columns, binarize: Binarize, likelihood: FeatureLikelihood): NumericTerm {
  const parts = term(
    names,
    countEncoder(names, binarize),
    binarize === undefined ? columnCounts(count, "any") : columnCounts(2 * count, "each once"),
    ([totals], context) => {
      const counts = columnFeatures(totals, count);
      const values = (): readonly (string | number)[] => names ?? Array.from(counts.list());
      return {
        ...likelihood(counts, context),
        describe: () => [{ kind: "terms", values: values(), counts: totals.counts.slice(0, count * totals.classes) }],
      };
    },
    (derived: Derived) => columnScorer(derived, count, names),
  );
  return { ...parts, title: "columns", encoding: { binarize } };
}
