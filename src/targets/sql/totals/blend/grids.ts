// The blend's cells of columns of numbers. They are coarser than a sketch's, so they follow from one.

import { EMPTY_GRID, edgeOf, type Grid, unite } from "../../../../terms/pairs/grid.js";
import type { Feature } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { countSketches } from "../sketch.js";

export interface NumberColumn {
  readonly grid: Grid;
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
  const { used } = await scanner.strata();
  const sketches = await countSketches(scanner, features);
  return sketches.map(([{ shift, keys }], j) => {
    const { present, zeros, above, below } = measured[j];
    const values = [...keys, ...above, ...below].filter((x) => x !== 0);
    if (zeros.some((count) => count > 0)) values.push(0);
    return {
      grid: unite(EMPTY_GRID, { level: shift, edges: values.map((x) => edgeOf(x, shift)) }),
      hasGaps: present.some((count, c) => count < used[c]),
    };
  });
}
