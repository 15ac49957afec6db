// What a model's statistics say of where a column's values lie.

import { countTo } from "../../data/take.js";
import { show } from "../../errors.js";
import type { Fit } from "../../models/fit.js";
import { firstNotBelow } from "../../parameters/axis.js";
import type { Label } from "../../parameters/shapes.js";
import type { Distribution, FrequencyDistribution, ObservedMoments } from "../../terms/likelihood.js";
import { sum } from "../../validation/metrics/metrics.js";

/** Where more of the new rows lie than of the training rows. */
export interface Region {
  /** As in "40% of its ...". */
  readonly what: string;
  readonly share: number;
  readonly expected: number;
  /** The statistics tell only the most that training can have had there. */
  readonly isBound: boolean;
}

/** `distance` is a share of the rows, and the largest of so many `events`' differences. */
interface Shift {
  readonly distance: number;
  readonly events: number;
  readonly region: Region;
}

interface Values {
  readonly cells: number;
  /** -1 for a value that is in none. */
  cellOf(value: Label): number;
  /** Takes each cell's share of the new values. */
  valueShift(shares: Float64Array): Shift;
}

export interface Expected extends Values {
  /** The share of the training rows that had a value. */
  readonly filled: number;
  gapShift(gaps: number): Shift;
}

/** Rarer categories share a cell. */
const MOST_CATEGORIES = 15;
/** In deviations from the mean. */
const CUTS = [-8, -4, -3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3, 4, 8];

/** Lists of classes. New rows are held to be like training if they are like some mixture of these. */
type Pools = readonly (readonly number[])[];

/** Nothing, for words and counts, whose statistics hold no distribution of a column. */
export function expectedOf(
  learned: Distribution,
  { classWeights, summary }: Fit,
  { onlyGaps = false },
): Expected | undefined {
  if (learned.kind === "terms") return undefined;
  const classes = countTo(classWeights.length);
  // Weights may have changed the classes' shares, which new rows will not follow.
  const pools = summary.rows > 0 && summary.rows !== sum(classWeights) ? classes.map((c) => [c]) : [classes];
  const filledIn = (pool: readonly number[]): number =>
    learned.kind === "normal" ? sum(pool.map((c) => learned.observed?.[c]?.weight ?? 0)) : sum(countsIn(learned, pool));
  const shareFilled = (pool: readonly number[]): number => filledIn(pool) / sum(pool.map((c) => classWeights[c]));
  const fills = pools.map(shareFilled).filter((share) => share >= 0);
  const valued = pools.filter((pool) => filledIn(pool) > 0);
  if (valued.length === 0) return undefined;
  const isBound = pools.length > 1;
  const values =
    learned.kind === "normal"
      ? byMoments(learned.observed ?? [], valued)
      : learned.edges
        ? byBins(learned, learned.edges, valued)
        : byCategories(learned, valued);
  return {
    ...values,
    ...(onlyGaps && { cellOf: () => -1 }),
    filled: shareFilled(classes),
    gapShift: (gaps) =>
      furthest([
        { what: "cells are gaps", share: gaps, expected: Math.max(0, 1 - Math.min(...fills)), isBound },
        { what: "cells have a value", share: 1 - gaps, expected: Math.max(...fills), isBound },
      ]),
  };
}

function furthest(regions: readonly Region[]): Shift {
  const region = regions.reduce((a, b) => (b.share - b.expected > a.share - a.expected ? b : a));
  return { distance: region.share - region.expected, events: regions.length, region };
}

/** By value. */
function countsIn({ values, counts }: FrequencyDistribution, pool: readonly number[]): number[] {
  const classes = counts.length / values.length;
  return values.map((_, v) => sum(pool.map((c) => counts[v * classes + c])));
}

/** `most` gives the largest share of training that can lie above a cut, and then at or below it. */
function byCuts(
  cuts: readonly number[],
  most: (cut: number) => [above: number, below: number],
  isBound: boolean,
): Values {
  return {
    cells: cuts.length + 1,
    cellOf: (value) => firstNotBelow(cuts, 0, cuts.length, Number(value)),
    valueShift: (shares) =>
      furthest(
        cuts.flatMap((cut, i) => {
          const [[above, below], at] = [most(i), Number(cut.toPrecision(4))];
          return [
            { what: `values are above ${at}`, share: sum(shares.subarray(i + 1)), expected: above, isBound },
            { what: `values are ${at} or less`, share: sum(shares.subarray(0, i + 1)), expected: below, isBound },
          ];
        }),
      ),
  };
}

function byBins(learned: FrequencyDistribution, edges: readonly number[], pools: Pools): Values {
  const byPool = pools.map((pool) => countsIn(learned, pool));
  function most(cut: number): [number, number] {
    const below = byPool.map((counts) => sum(counts.slice(0, cut + 1)) / sum(counts));
    return [1 - Math.min(...below), Math.max(...below)];
  }
  return byCuts(edges, most, pools.length > 1);
}

/** Whatever their shape, at most 1 / (1 + z^2) of some values lie z deviations to one side of their mean (Cantelli). */
function byMoments(byClass: readonly (ObservedMoments | undefined)[], pools: Pools): Values {
  const pooled = (pool: readonly number[]): Omit<ObservedMoments, "weight"> => {
    const parts = pool.flatMap((c) => byClass[c] ?? []);
    const total = sum(parts.map(({ weight }) => weight));
    const mean = sum(parts.map((part) => (part.weight / total) * part.mean));
    const variance = sum(parts.map((part) => (part.weight / total) * (part.deviation ** 2 + (part.mean - mean) ** 2)));
    // The mean of equal values may miss them by a rounding.
    return { mean, deviation: Math.max(Math.sqrt(variance), 1e-9 * Math.abs(mean), 1e-150) };
  };
  const [all, byPool] = [pooled(pools.flat()), pools.map(pooled)];
  const cuts = CUTS.map((z) => all.mean + z * all.deviation);
  const beyond = (cut: number, side: number): number =>
    Math.max(...byPool.map(({ mean, deviation }) => 1 / (1 + Math.max(0, (side * (cut - mean)) / deviation) ** 2)));
  return byCuts(cuts, (i) => [beyond(cuts[i], 1), beyond(cuts[i], -1)], true);
}

/** A value that the model never saw is in no cell, since it has a warning of its own. */
function byCategories(learned: FrequencyDistribution, pools: Pools): Values {
  const totals = countsIn(learned, pools.flat());
  const order = countTo(totals.length).sort((a, b) => totals[b] - totals[a]);
  const cellOf = new Map(order.map((v, rank) => [String(learned.values[v]), Math.min(rank, MOST_CATEGORIES)]));
  const cells = Math.min(order.length, MOST_CATEGORIES + 1);
  const byPool = pools.map((pool) => {
    const counts = countsIn(learned, pool);
    const [shares, total] = [new Float64Array(cells), sum(counts)];
    for (const [rank, v] of order.entries()) shares[Math.min(rank, MOST_CATEGORIES)] += counts[v] / total;
    return shares;
  });
  return {
    cells,
    cellOf: (value) => cellOf.get(String(value)) ?? -1,
    valueShift(shares) {
      const regions = Array.from(shares, (share, cell) => ({
        what: `values are ${cell < MOST_CATEGORIES ? show(learned.values[order[cell]]) : "rare ones"}`,
        share,
        expected: Math.max(...byPool.map((own) => own[cell])),
        isBound: pools.length > 1,
      }));
      const distance = sum(regions.map(({ share, expected }) => Math.max(0, share - expected)));
      return { ...furthest(regions), distance, events: 2 ** cells };
    },
  };
}
