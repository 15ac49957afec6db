import type { PatternsKernels } from "../patterns.js";

export const reference: PatternsKernels = {
  spellPatterns({ array: block }, rows, cols, width, { array: text }) {
    const patterns = Array.from({ length: rows }, (_, r) => {
      const cells = block.subarray(r * cols, (r + 1) * cols);
      return cells.some((x) => Math.abs(stepOf(x, width)) >= 2 ** 32) ? 0 : patternOf(cells, width);
    });
    return new TextEncoder().encodeInto(JSON.stringify(patterns), text).written;
  },
};

/** Halves round away from zero. */
export function stepOf(x: number, width: number): number {
  return Math.sign(x) * Math.floor(Math.abs(x / width) + 0.5);
}

/** One row of `spellPatterns`, with steps of any size. */
export function patternOf(cells: Float64Array, width: number): string | null {
  let pattern = "";
  for (let j = 0; j < cells.length; j++) {
    const step = stepOf(cells[j], width);
    if (Number.isNaN(step)) return null;
    pattern += j === 0 ? step : `,${step}`;
  }
  return pattern;
}
