// Passes over large tables of counts, a piece at a time so that each stays in cache.

import { engine } from "../../engine/backend.js";
import { tablesKernels } from "../../engine/tables/kernels.js";

const PIECE = 8192;

/** Each class's total, how many things have any count, and whether every count is whole. */
export function marginsOf(
  counts: Float64Array,
  things: number,
  classes: number,
): { totals: Float64Array; seen: number; whole: boolean } {
  const kernels = tablesKernels();
  const { scratch } = engine();
  const step = Math.ceil(PIECE / classes);
  return scratch.frame(() => {
    const totals = scratch.zeros(classes + 1);
    const piece = scratch.floats(step * classes);
    let seen = 0;
    let whole = true;
    for (let first = 0; first < things; first += step) {
      const count = Math.min(step, things - first);
      piece.array.set(counts.subarray(first * classes, (first + count) * classes));
      const found = kernels.addMargins(piece, count, classes, totals);
      seen += found < 0 ? ~found : found;
      whole &&= found >= 0;
    }
    return { totals: totals.array.slice(0, classes), seen, whole };
  });
}

/** Turns `part` into `whole` less it, in full pieces for as long as that is exact. Returns how many counts it turned. */
export function subtractPieces(whole: Float64Array, part: Float64Array, length: number): number {
  const { scratch } = engine();
  return scratch.frame(() => {
    const [all, some] = [scratch.floats(PIECE), scratch.floats(PIECE)];
    let done = 0;
    for (; done + PIECE <= length; done += PIECE) {
      all.array.set(whole.subarray(done, done + PIECE));
      some.array.set(part.subarray(done, done + PIECE));
      if (!tablesKernels().subtractWhole(all, some, PIECE / 2)) break;
      part.set(some.array, done);
    }
    return done;
  });
}
