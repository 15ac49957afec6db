// Counts of events: log p(x | c) = x log(rate) - rate, less log(x!), which no class changes.

import type { Likelihood } from "../likelihood.js";
import type { Linear } from "./scorer.js";
import type { Sums } from "./sums.js";

export function poisson(alpha: readonly number[]): Likelihood<readonly Sums[], Linear> {
  return (columns, { weights: { length: classes } }) => {
    // With no filled cell and no alpha, the rate is its limit.
    const rates = columns.map(({ sums, filled }, j) =>
      Array.from(sums, (sum, c) => (filled[c] + alpha[j] > 0 ? (sum + alpha[j]) / (filled[c] + alpha[j]) : 1)),
    );
    const table = (of: (rate: number) => number): Float64Array => Float64Array.from(rates.flat(), of);
    return {
      parameters: () => ({ shape: "linear", classes, weights: table(Math.log), offsets: table((rate) => -rate) }),
      describe: () => rates.map((means) => ({ kind: "normal", means, variances: means, epsilon: 0 })),
    };
  };
}
