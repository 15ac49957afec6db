import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/delimited.js";
import type { DelimitedKernels } from "./contract.js";
import { lineEndsIn } from "./line-ends.js";

export function delimitedKernels(): DelimitedKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: DelimitedKernels = {
  countLines({ array: text }, length) {
    const count = lineEndsIn(text, 0, length);
    return text.subarray(0, length).every((byte) => byte < 128) ? count : ~count;
  },

  isUtf8({ array: text }, length) {
    try {
      new TextDecoder("utf-8", { fatal: true }).decode(text.subarray(0, length));
      return 1;
    } catch {
      return 0;
    }
  },

  // The reference for splitting is the CSV library, which takes over wherever this kernel stops.
  splitRecords: () => 0,

  listWords({ array: cells }, rows, column, { array: metBy }, { array: list }) {
    let count = 0;
    for (let r = 0; r < rows; r++) {
      if (metBy[cells[r]] === column) continue;
      metBy[cells[r]] = column;
      list[count++] = cells[r];
    }
    return count;
  },

  codeWords({ array: cells }, rows, { array: codeOf }, { array: codes }) {
    for (let r = 0; r < rows; r++) codes[r] = codeOf[cells[r]];
  },
};
