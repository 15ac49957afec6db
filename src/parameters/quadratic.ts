import type { QuadraticTerm } from "./shapes.js";
import type { Tally } from "./tally.js";

export function scoreQuadratic({ columns, means, scales, offsets }: QuadraticTerm, tally: Tally): void {
  const { row, sums, shareOf } = tally;
  for (let i = 0; i < columns.length; i++) {
    const x = row[columns[i]] as number;
    if (Number.isNaN(x)) continue;
    const into = shareOf?.(columns[i]) ?? sums;
    for (let c = 0, at = i * into.length; c < into.length; c++, at++) {
      const z = (x - means[at]) * scales[at];
      into[c] += offsets[at] - z * z;
      if (z * z > 1e300) tally.overflow(columns[i]);
    }
  }
}
