// Each feature is present or absent: p(present | c) = (count + alpha) / (the class's rows + 2 alpha).
// The score starts as if all were absent and is corrected for each entry, so its cost follows the entries.

import { engine } from "../engine/backend.js";
import {
  type CountInput,
  type CountLikelihood,
  countLikelihood,
  placeTable,
  shortcut,
  type Terms,
  type Without,
} from "./counts.js";
import { type Entries, entryScorer } from "./entries.js";
import { logFrequency } from "./frequencies.js";
import { type BlockScorer, type Contributions, type PerColumn, settingOf } from "./likelihood.js";
import { remainder, type Tally } from "./tally.js";

export function bernoulli<Data, Row>(terms: Terms<Data, Row>, alpha: PerColumn): CountLikelihood<Data, Row> {
  return countLikelihood(terms, (tally, { weights }) => {
    const model = new Presence(terms, tally, weights, alpha);
    const smoothed = [alpha].flat().every((each) => each > 0);
    return {
      bind: (input) => model.bind(input),
      scoreRow: (row, contributions) => model.scoreRow(row, contributions),
      leaveOneOut: (input) => (smoothed ? shortcut(tally, terms.locate(input, tally), model.without) : undefined),
    };
  });
}

/** Two sums of the same fractional weights may differ by rounding, which must not pass for a row. */
function less(total: number, part: number): number {
  return total - part > 1e-13 * total ? total - part : 0;
}

class Presence<Row> {
  readonly #terms: Terms<never, Row>;
  readonly #tally: Tally;
  readonly #weights: Float64Array;
  readonly #alpha: PerColumn;
  readonly #features: Iterable<number>;
  readonly #gapOf: (feature: number) => number;
  /** Per class, the score of a row with no entries; and per thing and class, what an entry adds to it. */
  readonly #empty: Float64Array;
  readonly #table: Float64Array;
  /** With no alpha, a feature that every row of a class has is required. The same two, counting those. */
  readonly #required: Float64Array;
  #meets: Float64Array | undefined;
  /** Per class, `#empty` without one row that has no entries, for the last weight asked. */
  readonly #emptyWithout: { weight: number; sum: number }[] = [];

  constructor(terms: Terms<never, Row>, tally: Tally, weights: Float64Array, alpha: PerColumn) {
    const { classes } = tally;
    this.#terms = terms;
    this.#tally = tally;
    this.#weights = weights;
    this.#alpha = alpha;
    this.#features = terms.features(tally);
    this.#gapOf = terms.gaps(tally);
    this.#empty = new Float64Array(classes);
    this.#required = new Float64Array(classes);
    this.#table = new Float64Array((tally.size + 1) * classes);
    for (const j of this.#features) {
      const gap = this.#gapOf(j);
      for (let c = 0; c < classes; c++) {
        let absent = this.#absent(j, c);
        if (absent === -Infinity) {
          absent = 0;
          this.#required[c]++;
          this.#meets ??= new Float64Array(this.#table.length);
          this.#meets[j * classes + c]++;
          this.#meets[gap * classes + c]++;
        }
        this.#empty[c] += absent;
        this.#table[j * classes + c] = this.#present(j, c) - absent;
        this.#table[gap * classes + c] -= absent;
      }
    }
  }

  #count(index: number, c: number): number {
    return index < this.#tally.size ? this.#tally.counts[index * this.#tally.classes + c] : 0;
  }

  /** The weight of the class's rows in which the feature is not missing. */
  #rows(j: number, c: number): number {
    return less(this.#weights[c], this.#count(this.#gapOf(j), c));
  }

  #present(j: number, c: number): number {
    return logFrequency(this.#count(j, c), this.#rows(j, c), settingOf(this.#alpha, j), 2);
  }

  /** Once `removed` rows that lack the feature are taken out. */
  #absent(j: number, c: number, removed = 0): number {
    const rows = less(this.#rows(j, c), removed);
    return logFrequency(less(rows, this.#count(j, c)), rows, settingOf(this.#alpha, j), 2);
  }

  bind(input: CountInput): BlockScorer<Entries> {
    const { classes } = this.#tally;
    const located = this.#terms.locate(input, this.#tally);
    const score = entryScorer(placeTable(this.#table, classes, located), classes);
    const countMet = this.#meets && entryScorer(placeTable(this.#meets, classes, located), classes);
    return (entries, picks, count, joint) => {
      score(entries, picks, count, joint);
      const met = countMet && engine().scratch.zeros(joint.length);
      if (met) countMet(entries, picks, count, met);
      const sums = joint.array;
      for (const r of picks.array.subarray(0, count)) {
        for (let c = 0, at = r * classes; c < classes; c++, at++) {
          sums[at] += met && met.array[at] < this.#required[c] ? -Infinity : this.#empty[c];
        }
      }
    };
  }

  scoreRow(row: Row, contributions: Contributions): void {
    const rest = this.#empty.slice();
    const unmet = this.#required.slice();
    const others = this.#terms.read(row, this.#tally, contributions, (j, x, sums) => {
      for (let c = 0; c < sums.length; c++) {
        const absent = this.#absent(j, c);
        if (x > 0) sums[c] += x * this.#present(j, c);
        if (x < 1) sums[c] += (1 - x) * absent;
        if (absent === -Infinity) unmet[c]--;
        else rest[c] -= absent;
      }
    });
    const sums = others?.add("(absent words)", null) ?? [];
    for (let c = 0; c < sums.length; c++) sums[c] += unmet[c] > 0 ? -Infinity : rest[c];
  }

  readonly without: Without = (row, own, weight, joint) => {
    const { classes, keys } = this.#tally;
    // A missing document is skipped whole.
    if (keys && [...row.indices, ...row.gone].includes(this.#gapOf(0))) return true;
    if (this.#emptyWithout[own]?.weight !== weight) {
      let sum = 0;
      for (const j of this.#features) sum += this.#absent(j, own, weight);
      this.#emptyWithout[own] = { weight, sum };
    }
    const firstGap = keys ? Infinity : this.#gapOf(0);
    for (let c = 0; c < classes; c++) {
      const removed = c === own ? weight : 0;
      let sum = c === own ? this.#emptyWithout[own].sum : this.#empty[c];
      for (const j of row.gone) sum -= this.#absent(j, c, removed);
      for (const [e, j] of row.indices.entries()) {
        const x = row.counts[e];
        if (j >= firstGap) sum -= this.#absent(j - firstGap, c, removed);
        else if (c !== own) sum += x * this.#table[j * classes + c];
        else {
          const alpha = settingOf(this.#alpha, j);
          const rows = remainder(this.#rows(j, c), weight);
          const count = remainder(this.#count(j, c), weight * x);
          sum += x * logFrequency(count, rows, alpha, 2) - this.#absent(j, c, weight);
          if (x < 1) sum += (1 - x) * logFrequency(less(rows, count), rows, alpha, 2);
          if (Number.isNaN(rows + count)) return false;
        }
      }
      joint[c] += sum;
    }
    return true;
  };
}
