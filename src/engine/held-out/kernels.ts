import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/held-out.js";
import type { HeldOutKernels } from "./contract.js";

const HEAD = 2;
const VARIANCE = 2;
const COUNT = 4;
const ADDED = 4;

export function heldOutKernels(): HeldOutKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: HeldOutKernels = {
  scoreHeldOut(
    { array: block },
    rows,
    cols,
    { array: own },
    { array: weights },
    { array: table },
    classes,
    { array: cells },
    ownVariance,
    cancels,
    { array: joint },
  ) {
    const setSize = HEAD + 8 * ((cols + 1) >> 1);

    function shareOf(at: number, weight: number): number {
      const rest = table[at + COUNT] - weight;
      return rest > cancels * weight ? weight / rest : Number.NaN;
    }

    function varianceWithout(at: number, x: number, share: number): number {
      const rest = table[at + VARIANCE] - (x - table[at]) * (x - table[at]) * share;
      return rest >= cancels * table[at + VARIANCE] ? rest + rest * share : Number.NaN;
    }

    /** Notes what smoothing adds to each cell, or -1 to skip it, and returns what to multiply that by. */
    function readRow(r: number): number {
      let widest = 0;
      for (let j = 0; j < cols; j++) {
        const x = block[r * cols + j];
        const cell = 8 * (j >> 1) + (j & 1);
        const at = HEAD + cell;
        const skipped = Number.isNaN(x) || table[at + VARIANCE] === 0;
        const spread = skipped ? table[at + VARIANCE] : varianceWithout(at, x, shareOf(at, weights[r]));
        widest = Math.max(widest, spread);
        cells[cell + ADDED] = skipped ? -1 : cells[cell] * (ownVariance ? spread : 1);
      }
      return ownVariance && widest >= 0 ? 1 : widest;
    }

    function costOf(r: number, set: number, scale: number): number {
      let product = 1;
      let cost = 0;
      for (let j = 0; j < cols; j++) {
        const cell = 8 * (j >> 1) + (j & 1);
        if (cells[cell + ADDED] < 0) continue;
        const x = block[r * cols + j];
        const at = set + HEAD + cell;
        const share = table[set + 1] ? shareOf(at, weights[r]) : 0;
        const variance = varianceWithout(at, x, share) + cells[cell + ADDED] * scale;
        const deviation = (x - table[at]) * (1 + share);
        cost += (deviation * deviation) / variance + Math.log(2 * Math.PI);
        if (product * variance > 1e-200 && product * variance < 1e200) product *= variance;
        else {
          cost += Math.log(product) + Math.log(variance);
          product = 1;
        }
      }
      return cost + Math.log(product);
    }

    for (let r = 0; r < rows; r++) {
      if (own[r] < 0) continue;
      const scale = readRow(r);
      for (let c = 0; c < classes; c++) {
        const cost = costOf(r, (1 + 2 * c + Number(c === own[r])) * setSize, scale);
        joint[r * classes + c] -= Number.isFinite(cost) ? cost / 2 : Number.NaN;
      }
    }
  },
};
