// What the multinomial, complement and Bernoulli likelihoods share. Each is linear in a row's counts, and takes them
// from either the columns of a matrix or the words of a text.

import { Dictionary } from "../data/dictionary.js";
import { engine } from "../engine/backend.js";
import type { Floats } from "../engine/scratch.js";
import { countEntries, type Entries, entryScorer, sumRepeats } from "./entries.js";
import type {
  Batch,
  Classes,
  Contributions,
  FrequencyDistribution,
  Input,
  Likelihood,
  PerColumn,
  Scorer,
  Shortcut,
  Statistic,
} from "./likelihood.js";
import { type Key, Tally } from "./tally.js";

export interface CountInput extends Input<Entries> {
  /** Entries have indices below this. */
  readonly features: number;
  /** At least the number of entries in all the rows. */
  readonly stored: number;
  /** What the indices stand for, unless they are positions. */
  readonly keys?: Dictionary<Key>;
}

/** Where counts come from. */
export interface Terms<Data, Row> {
  readonly statistic: Statistic<Tally>;
  encode(data: Data): CountInput;
  /** The tally's things that share the smoothing: every column, or the words seen. */
  features(tally: Tally): ArrayLike<number> & Iterable<number>;
  /** Where only presence counts: the thing that counts the rows in which a feature is missing. May be `tally.size`. */
  gaps(tally: Tally): (feature: number) => number;
  /** Each of the input's indices as an index of the tally, or -1. Nothing if they are the same. */
  locate(input: CountInput, tally: Tally): Int32Array | undefined;
  /** Visits a row's known features. If that leaves some features out, returns the contributions that they belong in. */
  read(row: Row, tally: Tally, contributions: Contributions, visit: TermVisitor): Contributions | undefined;
  describe(tally: Tally): FrequencyDistribution;
}

export type TermVisitor = (index: number, count: number, sums: Float64Array) => void;

export type CountLikelihood<Data, Row> = Likelihood<Data, Row, CountInput, Tally>;

export function countLikelihood<Data, Row>(
  terms: Terms<Data, Row>,
  derive: (tally: Tally, classes: Classes) => Omit<Scorer<Row, CountInput>, "describe">,
): CountLikelihood<Data, Row> {
  return {
    statistics: [terms.statistic],
    encode: terms.encode,
    accumulate: (input, batch) => count(batch.patch ? narrowed(input) : input, batch),
    derive: ([tally], classes) => ({ ...derive(tally, classes), describe: () => [terms.describe(tally)] }),
  };
}

function count(input: CountInput, batch: Batch): Tally[][] {
  const { classes } = batch;
  return countEntries(input, batch, input.features, (counts) => [
    new Tally(classes, counts.slice(0, Math.min(input.keys?.size ?? Infinity, input.features) * classes), input.keys),
  ]) as Tally[][];
}

/** A few sparse rows, renumbered to the columns that they use, so that counting them never walks all the columns. */
function narrowed(input: CountInput): CountInput {
  if (input.keys || 8 * input.stored > input.features) return input;
  const keys = new Dictionary<Key>();
  return {
    ...input,
    keys,
    features: input.stored,
    stage(rows) {
      const entries = input.stage(rows);
      const indices = entries.indices.array;
      for (let e = entries.starts.array[rows.length] - 1; e >= 0; e--) indices[e] = keys.add(indices[e]);
      return entries;
    },
  };
}

/** Puts a table over the tally's things in scratch space, in the order of the input's. */
export function placeTable(table: Float64Array, classes: number, located: Int32Array | undefined): Floats {
  const { scratch } = engine();
  if (!located) return scratch.resident(table);
  const span = scratch.zeros(located.length * classes);
  const out = span.array;
  for (let code = 0; code < located.length; code++) {
    if (located[code] < 0) continue;
    for (let c = 0; c < classes; c++) out[code * classes + c] = table[located[code] * classes + c];
  }
  return span;
}

/** A training row that is to be taken out again. */
export interface HeldRow {
  /** Indices of the tally, each once. */
  readonly indices: number[];
  readonly counts: number[];
  /** Words that no other row has, which leave the vocabulary with it. They are not among `indices`. */
  readonly gone: number[];
  /** The sum of all its counts. */
  length: number;
}

export type Without = (row: HeldRow, own: number, weight: number, joint: Float64Array) => boolean;

export function shortcut(tally: Tally, located: Int32Array | undefined, without: Without): Shortcut<Entries> {
  let block: Entries | undefined;
  return (entries, i, own, weight, joint) => {
    if (!located && block !== entries) sumRepeats(entries);
    block = entries;
    const starts = entries.starts.array;
    const indices = entries.indices.array;
    const values = entries.values.array;
    const row: HeldRow = { indices: [], counts: [], gone: [], length: 0 };
    for (let e = starts[i]; e < starts[i + 1]; e++) {
      const index = located ? located[indices[e]] : indices[e];
      row.length += values[e];
      if (located && tally.isLone(index, own, weight * values[e])) row.gone.push(index);
      else {
        row.indices.push(index);
        row.counts.push(values[e]);
      }
    }
    return without(row, own, weight, joint);
  };
}

/** The score is the sum of count x weight. `weigh` builds the things x classes weights, when they are first needed. */
export function linearScorer<Row>(
  terms: Terms<never, Row>,
  tally: Tally,
  weigh: () => Float64Array,
  without: Without,
): Omit<Scorer<Row, CountInput>, "describe"> {
  const { classes } = tally;
  let table: Float64Array | undefined;
  return {
    bind(input) {
      table ??= weigh();
      return entryScorer(placeTable(table, classes, terms.locate(input, tally)), classes);
    },
    scoreRow(row, contributions) {
      table ??= weigh();
      const weights = table;
      terms.read(row, tally, contributions, (index, count, sums) => {
        if (count > 0) for (let c = 0; c < classes; c++) sums[c] += count * weights[index * classes + c];
      });
    },
    leaveOneOut: (input) => shortcut(tally, terms.locate(input, tally), without),
  };
}

/** The smoothing that all the features add up to. */
export function totalAlpha(alpha: PerColumn, features: number): number {
  return typeof alpha === "number" ? alpha * features : alpha.reduce((sum, each) => sum + each, 0);
}
