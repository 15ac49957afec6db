import type { QuadraticTerm } from "./shapes.js";
import type { Tally } from "./tally.js";

export function scoreQuadratic({ columns, means, scales, offsets }: QuadraticTerm, tally: Tally): void {
  const { row, sums, shareOf } = tally;
  const classes = sums.length;
  // One class at a time, so that its sum stays in a register.
  for (let c = 0; c < classes; c++) {
    let sum = sums[c];
    for (let i = 0, at = c; i < columns.length; i++, at += classes) {
      const z = ((row[columns[i]] as number) - means[at]) * scales[at];
      if (z * z > 1e300) tally.overflow(columns[i]);
      if (Number.isNaN(z)) continue;
      if (shareOf) shareOf(columns[i])[c] += offsets[at] - z * z;
      else sum += offsets[at] - z * z;
    }
    sums[c] = sum;
  }
}
