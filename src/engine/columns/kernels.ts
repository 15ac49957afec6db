import { firstNotBelow } from "../../parameters/axis.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/columns.js";
import { ALL_SEEN, type ColumnsKernels, SOME_INVALID, SOME_UNSEEN } from "./contract.js";

export function columnsKernels(): ColumnsKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: ColumnsKernels = {
  interleave({ array: columns }, rows, cols, { array: block }) {
    for (let j = 0; j < cols; j++) for (let r = 0; r < rows; r++) block[r * cols + j] = columns[j * rows + r];
  },

  locateCategories({ array: codes }, rows, cols, { array: offsets }, { array: slots }) {
    for (let j = 0; j < cols; j++) {
      for (let r = 0; r < rows; r++) {
        const slot = offsets[j] + codes[j * rows + r];
        slots[r * cols + j] = slot >= offsets[j] && slot < offsets[j + 1] ? slot : offsets[cols];
      }
    }
  },

  locateCodes({ array: block }, cols, { array: picks }, count, { array: offsets }, { array: slots }) {
    let outcome = ALL_SEEN;
    for (let i = 0; i < count; i++) {
      for (let j = 0, at = picks[i] * cols; j < cols; j++, at++) {
        const code = block[at];
        slots[at] = offsets[cols];
        if (Number.isNaN(code)) continue;
        if (!Number.isInteger(code) || code < 0) outcome = SOME_INVALID;
        else if (offsets[j] + code < offsets[j + 1]) slots[at] = offsets[j] + code;
        else outcome ||= SOME_UNSEEN;
      }
    }
    return outcome;
  },

  locateBins({ array: block }, cols, { array: picks }, count, { array: offsets }, { array: edges }, { array: slots }) {
    for (let i = 0; i < count; i++) {
      for (let j = 0, at = picks[i] * cols; j < cols; j++, at++) {
        const x = block[at];
        if (Math.abs(x) === Infinity) return 0;
        const skipped = Number.isNaN(x) || offsets[j] === offsets[j + 1];
        slots[at] = skipped ? offsets[cols] : firstNotBelow(edges, offsets[j], offsets[j + 1] - 1, x);
      }
    }
    return 1;
  },
};
