import type { FeatureView, SharesView, Spread } from "./profile.js";

/**
 * Roughly the share of the evaluated rows that would have to move for each class to look as it did in training.
 * `weights` are the classes' in those rows. It only chooses which features to draw.
 */
export function driftOf(view: FeatureView, weights: readonly number[]): number {
  if (view.kind === "words" || view.series.length < 2) return 0;
  const ofClass = (c: number): number =>
    view.kind === "shares"
      ? betweenShares(view.series, c)
      : betweenSpreads(view.series[0].byClass[c], view.series[1].byClass[c]);
  return weights.reduce((sum, weight, c) => sum + weight * ofClass(c), 0) / weights.reduce((a, b) => a + b);
}

/** Their total variation. */
function betweenShares([a, b]: SharesView["series"], c: number): number {
  const places = a.byClass[c] ?? b.byClass[c] ?? [];
  const moved = places.reduce((sum, _, v) => sum + Math.abs((a.byClass[c]?.[v] ?? 0) - (b.byClass[c]?.[v] ?? 0)), 0);
  return (moved + Math.abs(a.missing[c] - b.missing[c])) / 2;
}

/** The same for two normal curves, which is near 0.4 for each deviation between them until it nears 1. */
function betweenSpreads(a: Spread | null, b: Spread | null): number {
  if (!(a && b)) return a === b ? 0 : 1;
  const shift = Math.max(...a.marks.map((mark, i) => Math.abs(mark - b.marks[i])));
  return Math.max(Math.tanh((0.4 * shift) / (a.marks[2] - a.marks[1])) || 0, Math.abs(a.missing - b.missing));
}
