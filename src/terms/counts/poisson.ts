// Counts of events: log p(x | c) = x log(rate) - rate, less log(x!), which no class changes.

import type { LinearTerm } from "../../parameters/shapes.js";
import type { Likelihood } from "../likelihood.js";
import type { Sums } from "./sums.js";

export function poisson(alpha: readonly number[]): Likelihood<readonly Sums[], LinearTerm> {
  return (totals, { columns }) => {
    // With no filled cell and no alpha, the rate is its limit.
    const rates = totals.map(({ sums, filled }, j) =>
      Array.from(sums, (sum, c) => (filled[c] + alpha[j] > 0 ? (sum + alpha[j]) / (filled[c] + alpha[j]) : 1)),
    );
    const table = (of: (rate: number) => number): Float64Array => Float64Array.from(rates.flat(), of);
    return {
      parameters: () => ({ shape: "linear", columns, weights: table(Math.log), offsets: table((rate) => -rate) }),
      describe: () => rates.map((means) => ({ kind: "normal", means, variances: means, epsilon: 0 })),
    };
  };
}
