import { pickOn } from "./axis.js";
import type { PairsTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

/** In an explanation, a pair gives half of its score to each of its columns. */
export function scorePairs({ axes, tables }: PairsTerm, tally: Tally): void {
  const { sums, shareOf } = tally;
  const picks = axes.map((axis) => pickOn(axis, tally));
  const sizes = axes.map(({ size }) => size);
  const classes = sums.length;
  for (let t = 0; t < tables.length; t++) {
    const { first, second, scores } = tables[t];
    if ((picks[first] | picks[second]) < 0) continue;
    const picked = picks[first] * sizes[second] + picks[second];
    if (shareOf) for (const side of [first, second]) addRow(shareOf(axes[side].column), scores, picked, 0.5);
    else for (let c = 0, at = picked * classes; c < classes; c++) sums[c] += scores[at++];
  }
}
