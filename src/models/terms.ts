// A model is a list of terms, whose log-likelihoods add. Fitting, merging, saving, cross-validation and tuning are all
// written against this list, and know no particular likelihood.

import { Dictionary } from "../data/dictionary.js";
import { columnName } from "../data/matrix.js";
import { countTo, histogram } from "../data/take.js";
import type { Batch, Strata } from "../terms/batches/batch.js";
import type { Removal } from "../terms/removal.js";
import type { BlockScorer } from "../terms/scorer.js";
import type { Algebra } from "../terms/statistic.js";
import type { Term, TermColumns } from "../terms/term.js";
import type { Reading } from "./columns/columns.js";

/** All that a model keeps of its training rows. */
export interface Summary {
  /** Each class's total weight. */
  readonly weights: Float64Array;
  /** How many rows have any weight, or 0 if a model file did not say. */
  rows: number;
  /** In the order of the model file: by column, for a model of a table, and then any that columns share. */
  readonly totals: unknown[];
}

/** The same rows, as each term has encoded them. */
export interface ModelBatch extends Batch<ModelBlock> {
  readonly byTerm: readonly Batch[];
  readonly reading: Reading;
}

export interface ModelBlock {
  readonly rows: Int32Array;
  readonly byTerm: readonly unknown[];
}

/** Some of a model's terms, which a calibration weighs as one. */
export interface Member {
  readonly name: string;
  /** Its weight until that is fitted, and what fitting pulls it toward. */
  readonly start: number;
  /** The same for rows with a gap. Only a member that can truly skip a cell has one. */
  readonly gapStart?: number;
}

/** All the terms of a model that is no blend make one member. */
const LIKELIHOOD: Member = { name: "likelihood", start: 0.25 };

/** How a blend tells the rows that have a gap, and scores them apart. */
export interface GapRule {
  readonly columns: readonly number[];
  /** By row, 1 or 0. Returns nothing if no row has a gap. */
  flagsOf(batch: ModelBatch): Uint8Array | undefined;
  /** Scores by `whole` the rows that have no gap, and the others by `gappy`, with `shift` added. */
  split(
    batch: ModelBatch,
    whole: BlockScorer<ModelBlock>,
    gappy: BlockScorer<ModelBlock>,
    shift: Float64Array,
  ): BlockScorer<ModelBlock>;
}

/** What a blend has besides a list of terms. */
export interface BlendParts {
  /** The names of the totals that follow those of the columns. */
  readonly shared?: readonly string[];
  readonly gaps?: GapRule;
}

/** A term, and where its totals stand in a summary. */
export interface PlacedTerm extends Term {
  readonly positions: readonly number[];
  /** The positions of its columns among the model's. */
  readonly columns: readonly number[];
  /** The member of a blend that it belongs to. */
  readonly member?: Member;
}

/** How large a summary is. No field of a merge is more than the sum of those of its parts. */
export interface Extent {
  /** Roughly how many it holds. */
  readonly numbers: number;
  /** The most categories, words or columns in any of its totals. */
  readonly widest: number;
  /** The largest `usage` among them. */
  readonly usage: number;
}

/** For a column that has had no value yet, and so belongs to no term. */
const nothing: Algebra = {
  empty: () => null,
  merge() {},
  subtract: () => "exact",
  remove: () => () => null,
  isEmpty: () => true,
  width: () => 0,
  save: () => ({}),
  load: () => null,
};

export class Terms {
  readonly list: readonly PlacedTerm[];
  /** For each of a summary's totals. */
  readonly algebras: readonly Algebra[];
  /** What a calibration weighs. */
  readonly members: readonly Member[];
  /** For each term, the position of its member. */
  readonly memberOf: readonly number[];
  readonly shared: readonly string[];
  readonly gaps: GapRule | undefined;

  constructor(list: readonly PlacedTerm[], length: number, { shared = [], gaps }: BlendParts = {}) {
    const members = new Dictionary<Member>();
    this.list = list;
    this.memberOf = list.map(({ member = LIKELIHOOD }) => members.add(member));
    this.members = members.keys;
    this.shared = shared;
    this.gaps = gaps;
    this.algebras = this.inOrder(
      list.map(({ statistic }) => new Array(statistic.length).fill(statistic)),
      length,
      nothing,
    );
  }

  /** A model of one term, over all its columns. */
  static of(term: Term<never>, { count }: TermColumns): Terms {
    const { length } = term.statistic;
    return new Terms([{ ...(term as Term), positions: countTo(length), columns: countTo(count) }], length);
  }

  /** From a list for each term to one list in a summary's order. */
  inOrder<T>(byTerm: readonly (readonly T[])[], length: number, otherwise: T): T[] {
    const all = new Array<T>(length).fill(otherwise);
    for (const [t, { positions }] of this.list.entries()) {
      for (let i = 0; i < positions.length; i++) all[positions[i]] = byTerm[t][i];
    }
    return all;
  }

  /** Whether a term takes its batch and its totals from the one before. */
  shares(t: number): boolean {
    return t > 0 && this.list[t].statistic === this.list[t - 1].statistic;
  }

  /** One result for each term, made once for those that share, or that have the `same` as the one before. */
  #each<T>(make: (term: PlacedTerm, t: number) => T, same: "statistic" | "encode" = "statistic"): T[] {
    const results: T[] = [];
    for (const [t, term] of this.list.entries()) {
      results.push(this.shares(t) || term[same] === this.list[t - 1]?.[same] ? results[t - 1] : make(term, t));
    }
    return results;
  }

  #total(measure: (term: PlacedTerm, t: number) => number): number {
    return this.list.reduce((sum, term, t) => sum + (this.shares(t) ? 0 : measure(term, t)), 0);
  }

  /** Whether rows may be cut into chunks. */
  get divisible(): boolean {
    return !this.list.some(({ indivisible }) => indivisible);
  }

  encode(reading: Reading): ModelBatch {
    const { data, rows } = reading;
    const byTerm = this.#each(({ encode }) => encode(data), "encode");
    return {
      byTerm,
      reading,
      rows,
      width: this.#total((_, t) => byTerm[t].width),
      stage: (some) => ({ rows: some, byTerm: this.#each((_, t) => byTerm[t].stage(some), "encode") }),
    };
  }

  /** Roughly how many numbers one class's totals take. */
  footprint({ byTerm }: ModelBatch, classes: number): number {
    return this.#total(({ statistic }, t) => statistic.footprint(byTerm[t], classes));
  }

  /** One summary for each group. */
  accumulate({ byTerm }: ModelBatch, strata: Strata): Summary[] {
    const { groups, classes } = strata;
    const sizes = histogram(strata.ofRow, groups * classes);
    const weights = strata.weights
      ? stratumWeights(strata.ofRow, strata.weights, sizes.length)
      : Float64Array.from(sizes);
    const counted = this.#each(({ statistic }, t) => statistic.accumulate(byTerm[t], strata));
    return Array.from({ length: groups }, (_, g) => ({
      weights: weights.slice(g * classes, (g + 1) * classes),
      rows: sizes.subarray(g * classes, (g + 1) * classes).reduce((sum, size) => sum + size, 0),
      totals: this.inOrder(
        counted.map((byGroup) => byGroup[g]),
        this.algebras.length,
        null,
      ),
    }));
  }

  empty(classes: number): Summary {
    return {
      weights: new Float64Array(classes),
      rows: 0,
      totals: this.algebras.map((algebra) => algebra.empty(classes)),
    };
  }

  /** Adds `from`, whose class c is class `positions[c]` of `into`, and whose totals may have other `places` there, or -1. */
  merge(
    into: Summary,
    from: Summary,
    positions: ArrayLike<number> = Array.from(from.weights.keys()),
    places?: readonly number[],
  ): void {
    for (const [i, totals] of from.totals.entries()) {
      const place = places?.[i] ?? i;
      if (totals !== null && place >= 0) this.algebras[place].merge(into.totals[place], totals, positions);
    }
    for (const [c, weight] of from.weights.entries()) into.weights[positions[c]] += weight;
    into.rows += from.rows;
  }

  /**
   * Takes out `part`, which `terms` counted, and whose totals may have other `places` in `whole`. It changes nothing if
   * it throws. Returns the places whose totals it has emptied.
   */
  remove(whole: Summary, part: Summary, terms: Terms, removal: Removal, places?: readonly number[]): number[] {
    const removedAt = new Map<number, unknown>();
    for (const [i, totals] of part.totals.entries()) {
      if (terms.algebras[i].isEmpty(totals)) continue;
      const place = places?.[i] ?? i;
      if ((whole.totals[place] ?? null) === null) removal.neverLearned();
      removedAt.set(place, totals);
    }
    // A column that the rows lack is checked too: it must have had that many gaps.
    const steps = this.list.flatMap(({ statistic, positions, names }, t) =>
      (this.shares(t) ? [] : positions).map((place, j) => {
        const column = removal.in(names?.length === positions.length ? columnName(names, j) : undefined);
        const removed = removedAt.get(place) ?? statistic.empty(part.weights.length);
        return { place, remove: statistic.remove(whole.totals[place], removed, column) };
      }),
    );
    for (const { place, remove } of steps) whole.totals[place] = remove();
    whole.weights.set(removal.weights);
    whole.rows = Math.max(whole.rows - part.rows, 0);
    return [...removedAt.keys()].filter((place) => this.algebras[place].isEmpty(whole.totals[place]));
  }

  measure({ weights, totals }: Summary): Extent {
    const extent = {
      numbers: weights.length,
      widest: 0,
      usage: 0,
    };
    for (const { statistic, positions } of this.list) {
      for (const i of positions) {
        const width = statistic.width(totals[i]);
        extent.numbers += (1 + width) * weights.length;
        extent.widest = Math.max(extent.widest, width);
        extent.usage = Math.max(extent.usage, statistic.limit?.usage(totals[i]) ?? 0);
      }
    }
    return extent;
  }

  /** Throws if some totals are past their statistic's limit. */
  check({ totals }: Summary): void {
    for (const {
      statistic: { limit },
      positions,
      names,
    } of this.list) {
      for (const [j, i] of positions.entries()) {
        if (limit && limit.usage(totals[i]) > 1) limit.check(totals[i], columnName(names, j));
      }
    }
  }
}

function stratumWeights(ofRow: Int32Array, weights: Float64Array, strata: number): Float64Array {
  const sums = new Float64Array(strata);
  for (let r = 0; r < ofRow.length; r++) if (ofRow[r] >= 0) sums[ofRow[r]] += weights[r];
  return sums;
}
