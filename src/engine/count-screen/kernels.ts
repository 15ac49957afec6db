import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/count-screen.js";
import type { CountScreenKernels } from "./contract.js";

const TINY = 1e-30;

export function countScreenKernels(): CountScreenKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: CountScreenKernels = {
  screenCounts(
    { array: starts },
    { array: indices },
    { array: values },
    rows,
    { array: table },
    largestWeight,
    { array: baseline },
    largestBaseline,
    classes,
    _work,
    { array: best },
  ) {
    const scores = new Float64Array(classes);
    for (let r = 0; r < rows; r++) {
      let total = 0;
      for (let c = 0; c < classes; c++) scores[c] = baseline[c];
      for (let e = starts[r]; e < starts[r + 1]; e++) {
        const x = values[e];
        const weights = indices[e] * classes;
        total += x;
        for (let c = 0; c < classes; c++) scores[c] += x * table[weights + c];
      }
      let winner = 0;
      let second = -Infinity;
      for (let c = 1; c < classes; c++) {
        second = Math.max(second, Math.min(scores[winner], scores[c]));
        if (scores[c] > scores[winner]) winner = c;
      }
      const count = starts[r + 1] - starts[r];
      const bounded = count <= 2 ** 20 && (total + 1) * (largestWeight + 1) + largestBaseline < 1e37;
      const size = (total + TINY) * (largestWeight + TINY) + largestBaseline + TINY;
      best[r] = bounded && scores[winner] - second > 2 ** -22 * (count + 3) * size ? winner : -1;
    }
  },
};
