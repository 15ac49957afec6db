// Scores one row at a time, with no kernels. Models and the modules that they export both run this.

import { choose, isSure, likeliest, type RankedClass } from "./decide.js";
import { GENERAL } from "./general.js";
import { highest, softmax, weigh } from "./posterior.js";
import { aboutCell, type Refuse, readRow } from "./read.js";
import type { Label, ModelParameters } from "./shapes.js";
import { gapsOf, type RowScorer, type Tally } from "./tally.js";

export interface Predictor {
  predictOne(row: unknown): Label;
  predictProbaOne(row: unknown): number[];
  predictTop(row: unknown, k: number): RankedClass[];
  /** As `predictOne`, or null if the row falls short of the least confidence. */
  decideOne(row: unknown): Label | null;
}

/** Gives a function that reads a row into a tally. Each call overwrites what the last one gave. */
export function tallyReader({ input, baseline }: ModelParameters, refuse: Refuse): (given: unknown) => Tally {
  const isNumeric = !GENERAL || input.rules.every(({ holds }) => holds === "number");
  const row = isNumeric ? new Float64Array(input.count) : ([] as Label[]);
  const tally: Tally = {
    row,
    sums: baseline.slice(),
    overflow: (j) => refuse(`${aboutCell(input, j, row[j])} is too large to use.`),
  };
  return (given) => {
    readRow(input, given, row, refuse);
    tally.counted?.clear();
    return tally;
  };
}

/** Adds the terms' scores to `joint`, weighed as for a row with `gaps` or without. */
export function addTerms(
  terms: ModelParameters["terms"],
  scorers: readonly RowScorer[],
  tally: Tally,
  gaps: unknown,
  joint: Float64Array,
): void {
  const { sums } = tally;
  for (let t = 0; t < terms.length; t++) {
    const weight = GENERAL && gaps ? terms[t].gapWeight : terms[t].weight;
    if (!weight) continue;
    for (let c = 0; c < sums.length; c++) sums[c] = 0;
    scorers[t](terms[t], tally);
    for (let c = 0; c < sums.length; c++) joint[c] += weigh(sums[c], weight);
  }
}

/** `scorers` has the scorer of each term's shape. */
export function predictorOf(model: ModelParameters, scorers: readonly RowScorer[], refuse: Refuse): Predictor {
  const { classes, baseline, terms, threshold } = model;
  const { length } = classes;
  const read = tallyReader(model, refuse);
  const joint = baseline.slice();

  /** Leaves the row's joint log probabilities in `joint`, and returns its likeliest class. */
  function score(row: unknown): number {
    const tally = read(row);
    const gaps = GENERAL && gapsOf(model, tally.row);
    const start = gaps ? gaps.baseline : baseline;
    for (let c = 0; c < length; c++) joint[c] = start[c];
    addTerms(terms, scorers, tally, gaps, joint);
    if (highest(joint, 0, length) < 0) joint.set(model.logPriors);
    return highest(joint, 0, length);
  }

  function probabilitiesOf(best: number): number[] {
    const probabilities = classes.map(() => 0.5);
    softmax(joint, 0, length, best, probabilities);
    return probabilities;
  }

  function decide(row: unknown, minConfidence?: number): Label | null {
    const best = score(row);
    if (!GENERAL || (!threshold && !minConfidence)) return classes[best];
    const probabilities = probabilitiesOf(best);
    const chosen = threshold ? choose(threshold, best, probabilities, 0, length) : best;
    return isSure(probabilities[chosen], minConfidence) ? classes[chosen] : null;
  }

  return {
    predictOne: (row) => decide(row) as Label,
    predictProbaOne: (row) => probabilitiesOf(score(row)),
    predictTop: (row, k) => likeliest(classes, k, { joint, probabilities: probabilitiesOf(score(row)) }, 0),
    decideOne: (row) => decide(row, model.minConfidence),
  };
}

/** A predictor that first puts each row through `prepare`. */
export function preparing(predictor: Predictor, prepare: (row: unknown) => unknown): Predictor {
  return {
    ...predictor,
    predictOne: (row) => predictor.predictOne(prepare(row)),
    predictProbaOne: (row) => predictor.predictProbaOne(prepare(row)),
    predictTop: (row, k) => predictor.predictTop(prepare(row), k),
    decideOne: (row) => predictor.decideOne(prepare(row)),
  };
}
