// Fits a calibration to a sample of the training rows, each scored by a model that has not learned it.

import { countTo, indicesWhere } from "../../data/take.js";
import { once } from "../../once.js";
import type { Strata } from "../../terms/batches/batch.js";
import { remainder } from "../../terms/counts/counts.js";
import { scoreMembers } from "../../terms/scoring/members.js";
import type { Classifier } from "../classifier.js";
import { bindMembers } from "../held-out.js";
import type { ModelBatch, Terms } from "../terms.js";
import { type Calibration, UNCALIBRATED, type Weighing } from "./calibration.js";
import type { ScoredRow } from "./loss.js";
import { minimize } from "./newton.js";

/** A class this far behind the best is as good as impossible, and its square cannot overflow. */
const FARTHEST = 1e12;

/** Sampled rows. */
export interface Labelled {
  /** By row of a batch, its class, or -1 if it is not in the sample. */
  readonly codes: Int32Array;
  readonly weights?: Float64Array;
}

export class Calibrator {
  readonly #terms: Terms;
  readonly #labels: readonly unknown[];
  /** Each class's weight in the sample. Scores start from these in place of the priors, which allows for uneven sampling. */
  readonly #shares: Float64Array;
  readonly #rows: (ScoredRow & { readonly isGappy: boolean })[] = [];

  constructor({ terms, labels }: Pick<Classifier, "terms" | "labels">) {
    this.#terms = terms;
    this.#labels = labels;
    this.#shares = new Float64Array(labels.length);
  }

  /**
   * Takes rows that `scorer` has learned, and scores each as if it had not learned the weight `leftOut` of it. A row that
   * would leave its class empty says nothing. Returns false if some term cannot leave a row out.
   */
  addHeldOut(scorer: Classifier, batch: ModelBatch, labelled: Labelled, leftOut: Float64Array): boolean {
    const { weights } = scorer.summary;
    const ofRow = labelled.codes.map((c, r) => (c >= 0 && remainder(weights[c], leftOut[r]) > 0 ? c : -1));
    return this.#add(scorer, batch, labelled, { ofRow, weights: leftOut }, true);
  }

  /** Takes rows that `scorer` has not learned. */
  addOutOfFold(scorer: Classifier, batch: ModelBatch, labelled: Labelled): void {
    this.#add(scorer, batch, labelled, { ofRow: labelled.codes }, false);
  }

  #add(
    scorer: Classifier,
    batch: ModelBatch,
    { codes, weights }: Labelled,
    scored: Pick<Strata, "ofRow" | "weights">,
    learned: boolean,
  ): boolean {
    for (const [r, c] of codes.entries()) if (c >= 0) this.#shares[c] += weights?.[r] ?? 1;
    const rows = indicesWhere(codes.length, (r) => scored.ofRow[r] >= 0).values();
    const flags = scorer.terms.gaps?.flagsOf(batch);
    const start = scorer.summary.weights.map((weight) => (weight > 0 ? 0 : -Infinity));
    const strata = { ...scored, groups: 1, classes: start.length };
    return scoreMembers(
      batch,
      strata,
      () => bindMembers(scorer, batch, learned),
      (scores) => {
        const r = rows.next().value as number;
        const possible = scores.includes(Number.NaN) ? undefined : levelScores(scores, start);
        // No calibration could give a row of an impossible class any chance.
        if (possible?.[codes[r]] !== 0) return;
        this.#rows.push({ own: codes[r], weight: weights?.[r] ?? 1, scores, possible, isGappy: flags?.[r] === 1 });
      },
    );
  }

  /** A sample of one class counts for nothing. The sample's weights are scaled to a mean of 1. */
  finish(): Calibration {
    const { members, gaps } = this.#terms;
    const labels = this.#labels;
    if (new Set(this.#rows.map(({ own }) => own)).size < 2) return UNCALIBRATED;
    const mean = this.#rows.reduce((sum, { weight }) => sum + weight, 0) / this.#rows.length;
    const rows = mean === 1 ? this.#rows : this.#rows.map((row) => ({ ...row, weight: row.weight / mean }));
    const logShares = this.#shares.map(Math.log);
    const from = (weights: number[]): Float64Array => Float64Array.from([...weights, ...labels.map(() => 0)]);
    const weighingOf = (solution: Float64Array): Weighing => ({
      weights: new Map(members.map(({ name }, m) => [name, solution[m]])),
      offsets: new Map(labels.map((label, c) => [label, solution[members.length + c]])),
    });

    const all = countTo(members.length);
    const whole = weighingOf(
      minimize({ rows, logShares, members: all, start: from(members.map(({ start }) => start)) }),
    );
    if (!gaps) return { ...whole, rows: rows.length };
    // Only counts can truly skip a cell. A row with a gap starts from them, and moves as far as the rows with gaps say.
    const forGaps = once(() => {
      const counts = all.filter((m) => members[m].gapStart !== undefined);
      const counted = minimize({
        rows,
        logShares,
        members: counts,
        start: from(counts.map((m) => members[m].gapStart as number)),
      });
      const start = from(all.map((m) => (counts.includes(m) ? counted[counts.indexOf(m)] : 0)));
      start.set(counted.subarray(counts.length), all.length);
      return weighingOf(minimize({ rows: rows.filter(({ isGappy }) => isGappy), logShares, members: all, start }));
    });
    return {
      ...whole,
      rows: rows.length,
      // A fold whose test rows have no gap never asks.
      get gaps() {
        return forGaps();
      },
    };
  }
}

/**
 * Measures each member's scores from their highest, which changes no probability. Returns `start`, with -Infinity for each
 * class that some member rules out.
 */
function levelScores(scores: Float64Array, start: Float64Array): Float64Array {
  const classes = start.length;
  const possible = scores.includes(-Infinity) ? start.slice() : start;
  for (let at = 0; at < scores.length; at++) if (scores[at] === -Infinity) possible[at % classes] = -Infinity;
  for (let first = 0; first < scores.length; first += classes) {
    let top = -Infinity;
    for (let c = 0; c < classes; c++) if (possible[c] === 0) top = Math.max(top, scores[first + c]);
    for (let c = 0; c < classes; c++)
      scores[first + c] = possible[c] === 0 ? Math.max(scores[first + c] - top, -FARTHEST) : 0;
  }
  return possible;
}
