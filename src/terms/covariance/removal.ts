import { triangle } from "../../parameters/student.js";
import type { Moments } from "../gaussian/moments.js";
import type { Removal } from "../removal.js";
import { combine, pairAt, type Scatter } from "./scatter.js";

/**
 * Class c's co-moments without those of `part`, or nothing if no cell is left. `columns` are the moments that each column
 * is left with, which have already passed for precise enough. The centre of a constant column is left to the caller.
 */
export function scatterWithout(
  whole: Scatter,
  part: Scatter,
  columns: readonly Moments[],
  removal: Removal,
  c: number,
): Scatter | undefined {
  if (columns.every((moments) => moments[3 * c] === 0)) return undefined;
  const rest = combine(whole, part, -1);
  for (const [j, moments] of columns.entries()) {
    const isConstant = moments[3 * c + 2] === 0;
    for (let k = 0; k < columns.length; k++) {
      const at = pairAt(rest, j, k);
      rest.counts[at] = removal.left(whole.counts[pairAt(whole, j, k)], part.counts[pairAt(part, j, k)], c);
      if (rest.counts[at] > 0 && !isConstant) continue;
      rest.sums[at] = 0;
      rest.products[triangle(Math.max(j, k)) + Math.min(j, k)] = 0;
    }
    if (rest.products[triangle(j) + j] < 0) removal.imprecise(c);
  }
  return rest;
}
