import { rowOn } from "./axis.js";
import type { PairsTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

/** In an explanation, a pair gives half of its score to each of its columns. */
export function scorePairs({ axes, tables }: PairsTerm, { row, sums, shareOf }: Tally): void {
  const picks = axes.map((axis) => rowOn(axis, row[axis.column]));
  for (const { first, second, scores } of tables) {
    if ((picks[first] | picks[second]) < 0) continue;
    const picked = picks[first] * axes[second].size + picks[second];
    if (shareOf) for (const side of [first, second]) addRow(shareOf(axes[side].column), scores, picked, 0.5);
    else addRow(sums, scores, picked);
  }
}
