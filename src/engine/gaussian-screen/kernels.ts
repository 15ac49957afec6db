import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/gaussian-screen.js";
import type { GaussianScreenKernels } from "./contract.js";

export function gaussianScreenKernels(): GaussianScreenKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: GaussianScreenKernels = {
  screenGaussian(
    { array: block },
    rows,
    cols,
    { array: centres },
    { array: table },
    { array: limits },
    slope,
    classes,
    _work,
    { array: best },
  ) {
    const tileSize = 16 * ((cols + 3) >> 2);
    for (let r = 0; r < rows; r++) {
      let top = -Infinity;
      let second = top;
      let lower = top;
      let total = 0;
      for (let c = 0; c < classes; c++) {
        const first = (c >> 1) * tileSize + 8 * (c & 1);
        let distance = 0;
        for (let j = 0; j < cols; j++) {
          const at = first + 16 * (j >> 2) + (j & 3);
          const t = (block[r * cols + j] - centres[j]) * table[at] - table[at + 4];
          distance += t * t;
        }
        const upper = limits[2 * c + 1] - distance * (1 - slope);
        second = Math.max(second, Math.min(top, upper));
        total += distance;
        if (upper > top) {
          top = upper;
          lower = limits[2 * c] - distance * (1 + slope);
          best[r] = c;
        }
      }
      if (!(lower > second && Math.fround(total) < Infinity)) best[r] = -1;
    }
  },
};
