import type { Removal } from "../removal.js";

/** What a removal reads and changes in a table of counts. */
interface Lowerable {
  readonly classes: number;
  readonly size: number;
  readonly counts: Float64Array;
  lower(thing: number, c: number, count: number): void;
}

/** How often one row may count: for one thing at most, once at most for each thing, or any number of times. */
export type RowCounts = "one thing" | "each once" | "any";

/**
 * `Algebra.remove` for counts. `find` gives the index in `whole` of a thing of `part`, or -1. Where rows count any
 * number of times, the cost follows `part` alone for as long as its classes remain.
 */
export function removeCounts<Totals extends Lowerable>(
  whole: Totals,
  part: Totals,
  removal: Removal,
  find: (index: number) => number,
  row: RowCounts,
): () => Totals {
  const { classes, counts, size } = whole;
  const changes = removal.positions.map((c, own) => {
    const left = new Map<number, number>();
    for (let index = 0; index < part.size; index++) {
      const removed = part.counts[index * part.classes + own];
      if (removed === 0) continue;
      const thing = find(index);
      if (thing < 0 || thing >= size) removal.neverLearned(c);
      left.set(thing, removal.left(counts[thing * classes + c], removed, c));
    }
    if (row === "any" && removal.weights[c] > 0) return left;
    let rows = 0;
    for (let thing = 0; thing < size; thing++) {
      const count = counts[thing * classes + c] && (left.get(thing) ?? counts[thing * classes + c]);
      rows = row === "one thing" ? rows + count : Math.max(rows, count);
    }
    removal.checkRows(rows, c);
    return left;
  });
  return () => {
    for (const [own, left] of changes.entries()) {
      for (const [thing, count] of left) whole.lower(thing, removal.positions[own], count);
    }
    return whole;
  };
}
