import { highest, softmax, weigh } from "../../parameters/posterior.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/rows.js";
import type { RowsKernels } from "./contract.js";

export function rowsKernels(): RowsKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: RowsKernels = {
  fillRows({ array: baseline }, classes, { array: picks }, count, { array: joint }) {
    for (let i = 0; i < count; i++) {
      for (let c = 0; c < classes; c++) joint[picks[i] * classes + c] = baseline[c];
    }
  },

  addWeighed({ array: part }, weight, classes, { array: picks }, count, { array: joint }) {
    for (let i = 0; i < count; i++) {
      for (let c = 0, at = picks[i] * classes; c < classes; c++, at++) joint[at] += weigh(part[at], weight);
    }
  },

  argMax({ array: joint }, rows, classes, { array: best }) {
    let possible = 1;
    for (let r = 0; r < rows; r++) {
      best[r] = highest(joint, r * classes, classes);
      if (best[r] < 0) possible = 0;
    }
    return possible;
  },

  normalize({ array: joint }, rows, classes, { array: best }, { array: out }, { array: sums }) {
    for (let r = 0; r < rows; r++) sums[r] = softmax(joint, r * classes, classes, best[r], out);
  },
};
