import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/counts.js";
import type { CountsKernels } from "./contract.js";

export function countsKernels(): CountsKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: CountsKernels = {
  gatherEntries({ array: block }, rows, cols, low, high, { array: starts }, { array: indices }, { array: values }) {
    let kept = 0;
    for (let r = 0; r < rows; r++) {
      starts[r] = kept;
      for (let j = 0; j < cols; j++) {
        const x = block[r * cols + j];
        if (x >= low && x <= high) continue;
        indices[kept] = j;
        values[kept++] = x;
      }
    }
    starts[rows] = kept;
  },

  entriesWithin({ array: indices }, { array: values }, count, features, low, high) {
    for (let e = 0; e < count; e++) {
      if (!(values[e] > low && values[e] <= high && indices[e] >= 0 && indices[e] < features)) return 0;
    }
    return 1;
  },

  addCounts(
    { array: starts },
    { array: indices },
    { array: values },
    step,
    rows,
    { array: strata },
    { array: weights },
    { array: counts },
    features,
    classes,
  ) {
    for (let r = 0; r < rows; r++) {
      const column = Math.floor(strata[r] / classes) * features * classes + (strata[r] % classes);
      for (let e = starts[r]; e < starts[r + 1]; e++)
        counts[column + indices[e] * classes] += weights[r] * values[e * step];
    }
  },

  scoreCounts(
    { array: starts },
    { array: indices },
    { array: values },
    step,
    { array: picks },
    count,
    { array: table },
    classes,
    { array: joint },
  ) {
    for (let i = 0; i < count; i++) {
      const r = picks[i];
      for (let e = starts[r]; e < starts[r + 1]; e++) {
        const x = values[e * step];
        const weights = indices[e] * classes;
        for (let c = 0; c < classes; c++) joint[r * classes + c] += x * table[weights + c];
      }
    }
  },
};
