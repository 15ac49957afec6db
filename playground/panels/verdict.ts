// One row's probabilities, and their explanation.

import type { PredictedBatch } from "bayesfold/workflows";
import { make, meter } from "../dom.js";

const MOST_BARS = 6;

/** `batch` is that row, with its probabilities. */
export function verdict(batch: PredictedBatch): HTMLElement[] {
  const probabilities = batch.probabilities?.row(0) ?? [];
  const { predicted, classes, features } = batch.explain(0);
  const ranked = [...classes.keys()].sort((a, b) => probabilities[b] - probabilities[a]);
  // Under a threshold, the predicted class may not be the likeliest.
  const winner = classes.indexOf(predicted);
  const rival = ranked.find((c) => c !== winner) ?? winner;
  const reasons = features
    .flatMap((feature) => feature.words ?? feature)
    .filter(({ skipped }) => !skipped)
    .map(({ name, contributions }) => ({ name, odds: contributions[winner] - contributions[rival] }))
    .sort((a, b) => Math.abs(b.odds) - Math.abs(a.odds));
  const strongest = Math.abs(reasons[0]?.odds) || 1;
  return [
    make("h3", {}, String(predicted)),
    ...bars(ranked, (c) => meter(String(classes[c]), probabilities[c], `${(100 * probabilities[c]).toFixed(1)}%`)),
    reasons.length > 0
      ? make("h3", {}, "Why not ", make("bdi", {}, String(classes[rival])), ", in log odds")
      : make("h3", {}, "With nothing to go on, these are the priors"),
    ...bars(reasons, ({ name, odds }) => meter(name, odds / strongest, `${odds > 0 ? "+" : ""}${odds.toFixed(2)}`)),
  ];
}

function bars<Item>(items: readonly Item[], draw: (item: Item) => HTMLElement): HTMLElement[] {
  const more = items.length - MOST_BARS;
  const drawn = items.slice(0, MOST_BARS).map(draw);
  return more > 0 ? [...drawn, make("p", { className: "hint" }, `and ${more} smaller`)] : drawn;
}
