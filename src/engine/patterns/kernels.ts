import { patternOf, stepOf } from "../../parameters/patterns.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/patterns.js";
import type { PatternsKernels } from "./contract.js";

export function patternsKernels(): PatternsKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: PatternsKernels = {
  spellPatterns({ array: block }, rows, cols, width, { array: text }) {
    const patterns = Array.from({ length: rows }, (_, r) => {
      const cells = block.subarray(r * cols, (r + 1) * cols);
      return cells.some((x) => Math.abs(stepOf(x, width)) >= 2 ** 32) ? 0 : patternOf(cells, width);
    });
    return new TextEncoder().encodeInto(JSON.stringify(patterns), text).written;
  },
};
