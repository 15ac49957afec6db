// The blend's cells of columns of numbers. They are coarser than a sketch's, so they follow from one.

import { EMPTY_GRID, edgeOf, type Grid, unite } from "../../../../terms/pairs/grid.js";
import type { Feature } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { countSketches } from "../sketch.js";

export interface NumberColumn {
  /** By fold. */
  readonly grids: readonly Grid[];
  readonly hasGaps: boolean;
}

export async function findGrids(scanner: Scanner, features: readonly Feature[]): Promise<NumberColumn[]> {
  // A sketch puts zero in one cell with the least values of both signs, which a grid keeps apart.
  const measured = await scanner.measure(
    features.map((feature) => scanner.relation.number(feature)),
    (cell) => {
      const x = scanner.used(cell);
      const of = (condition: string): string => `CASE WHEN ${x} ${condition} THEN ${cell} END`;
      return {
        present: `count(${x})`,
        zeros: `count(${of("= 0")})`,
        above: `min(${of("> 0")})`,
        below: `max(${of("< 0")})`,
      };
    },
  );
  const { used, classes } = await scanner.strata();
  const sketches = await countSketches(scanner, features);
  return sketches.map((byFold, j) => {
    const { present, zeros, above, below } = measured[j];
    const grids = byFold.map(({ shift, keys }, fold) => {
      const own = (byStratum: Float64Array): Float64Array => byStratum.subarray(fold * classes, (fold + 1) * classes);
      const values = [...keys, ...own(above), ...own(below)].filter((x) => x !== 0);
      if (own(zeros).some((count) => count > 0)) values.push(0);
      return unite(EMPTY_GRID, { level: shift, edges: values.map((x) => edgeOf(x, shift)) });
    });
    return { grids, hasGaps: present.some((count, stratum) => count < used[stratum]) };
  });
}
