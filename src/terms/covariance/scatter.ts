// One class's co-moments, and the arithmetic that merges and subtracts them.

import { triangle } from "../../parameters/student.js";

/**
 * Weighted sums over some rows, of z: the row less `centres`. It never changes, so totals may share it.
 *
 * `counts` and `sums` are taken, for columns j and k, over the rows that have both cells. With gaps they are squares.
 * With none, k makes no difference, and they hold one number for each j.
 */
export interface Scatter {
  /** The means, as nearly as float64 holds them. `sums` keep the rest, so that merging loses nothing to an offset. */
  readonly centres: Float64Array;
  readonly counts: Float64Array;
  /** Of z[j]. */
  readonly sums: Float64Array;
  /** Of z[j] z[k], as a lower triangle by rows. */
  readonly products: Float64Array;
}

export function emptyScatter(centres: Float64Array, gaps: boolean): Scatter {
  const cols = centres.length;
  const [counts, sums] = [0, 1].map(() => new Float64Array(gaps ? cols * cols : cols));
  return { centres, counts, sums, products: new Float64Array(triangle(cols)) };
}

export function hasGaps({ centres, counts }: Scatter): boolean {
  return counts.length > centres.length;
}

/** Where columns j and k stand in `counts` and `sums`. */
export function pairAt(scatter: Scatter, j: number, k: number): number {
  return hasGaps(scatter) ? j * scatter.centres.length + k : j;
}

/** The weight of a column's filled cells. */
export function filledIn(scatter: Scatter, j: number): number {
  return scatter.counts[pairAt(scatter, j, j)];
}

/** The sum of a column's squared deviations. */
export function squaresIn({ products }: Scatter, j: number): number {
  return products[triangle(j) + j];
}

/** The sum of two scatters, either of which may have no rows. `sources` has each column's place in `from`, or -1. */
export function addScatter(
  into: Scatter | undefined,
  from: Scatter | undefined,
  sources?: readonly number[],
): Scatter | undefined {
  const added = from && sources ? rearranged(from, sources) : from;
  return into && added ? combine(into, added) : (into ?? added);
}

/** The same rows under other columns. A column with no source is missing in all of them. */
function rearranged(from: Scatter, sources: readonly number[]): Scatter {
  const cols = sources.length;
  const gaps = hasGaps(from) || sources.includes(-1);
  const moved = emptyScatter(new Float64Array(cols), gaps);
  for (const [row, j] of sources.entries()) {
    if (j < 0) continue;
    moved.centres[row] = from.centres[j];
    for (const [column, k] of sources.entries()) {
      if (k < 0) continue;
      moved.counts[pairAt(moved, row, column)] = from.counts[pairAt(from, j, k)];
      moved.sums[pairAt(moved, row, column)] = from.sums[pairAt(from, j, k)];
      if (column <= row)
        moved.products[triangle(row) + column] = from.products[triangle(Math.max(j, k)) + Math.min(j, k)];
    }
  }
  return moved;
}

/** The rows of `a` with those of `b` or, if `sign` is -1, without them. */
export function combine(a: Scatter, b: Scatter, sign: 1 | -1 = 1): Scatter {
  const centres = a.centres.map((_, j) => {
    const [inA, inB] = [filledIn(a, j), sign * filledIn(b, j)];
    if (inA + inB === 0) return 0;
    // Stepping from the heavier side keeps a light, far-off mean from swamping the result.
    const base = inA >= inB ? a.centres[j] : b.centres[j];
    const rest = a.sums[pairAt(a, j, j)] + sign * b.sums[pairAt(b, j, j)];
    return base + (inA * (a.centres[j] - base) + inB * (b.centres[j] - base) + rest) / (inA + inB);
  });
  const both = emptyScatter(centres, hasGaps(a) || hasGaps(b));
  addMoved(both, a, 1);
  addMoved(both, b, sign);
  return both;
}

/** Adds `sign` times the sums of `from`, moved to the centres of `into`. */
function addMoved(into: Scatter, from: Scatter, sign: number): void {
  const { counts, sums, products } = from;
  const cols = from.centres.length;
  const [down, across] = hasGaps(from) ? [cols, 1] : [1, 0];
  const width = into.counts.length / cols;
  const e = from.centres.map((centre, j) => centre - into.centres[j]);
  for (let j = 0, at = 0; j < cols; j++) {
    for (let k = 0; k <= j; k++, at++) {
      const jk = j * down + k * across;
      const moved = e[k] * sums[jk] + e[j] * (sums[k * down + j * across] + e[k] * counts[jk]);
      into.products[at] += sign * (products[at] + moved);
    }
    for (let k = 0, jk = j * down; k < width; k++, jk += across) {
      into.counts[j * width + k] += sign * counts[jk];
      into.sums[j * width + k] += sign * (sums[jk] + e[j] * counts[jk]);
    }
  }
}
