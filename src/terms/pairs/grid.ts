// Nested grids over the numbers. Up to level 52, a cell holds the values that differ only in that many low bits. Each
// level beyond pools one more power of two with the smallest magnitudes of its sign. Zero always has a cell to itself.

import { MAX_CELLS } from "../../engine/cells/contract.js";
import { withLowBits } from "../../engine/sketch/low-bits.js";
import { firstNotBelow } from "../../parameters/axis.js";

const FRACTION_BITS = 52;
/** Here each sign has one cell. */
export const MAX_LEVEL = 2098;

/** The occupied cells of a column of numbers. It never changes. */
export interface Grid {
  /** The finest at which the column's values occupy at most MAX_CELLS cells. */
  readonly level: number;
  /** Each cell's greatest member, ascending. Cells nest, so that stands for the cell at any coarser level too. */
  readonly edges: readonly number[];
}

export const EMPTY_GRID: Grid = { level: 0, edges: [] };

const bits = /* @__PURE__ */ new DataView(/* @__PURE__ */ new ArrayBuffer(8));

/** The greatest magnitude in the cell that is nearest to zero. */
function pooledAt(level: number): number {
  bits.setUint32(0, Math.max(level - FRACTION_BITS, 0) << 20);
  return withLowBits(bits.getFloat64(0), Math.min(level, FRACTION_BITS), true);
}

/** The greatest member of the cell of `x`. */
export function edgeOf(x: number, level: number): number {
  if (x === 0 || level === 0) return x + 0;
  const pooled = pooledAt(level);
  if (Math.abs(x) <= pooled) return x > 0 ? pooled : -Number.MIN_VALUE;
  return withLowBits(x, Math.min(level, FRACTION_BITS), x > 0);
}

/** The edges of sorted values, or nothing if there are too many. */
function edgesAt(sorted: Float64Array, level: number): number[] | undefined {
  const edges: number[] = [];
  for (let i = 0, edge = -Infinity; i < sorted.length; i++) {
    if (sorted[i] <= edge) continue;
    edge = edgeOf(sorted[i], level);
    if (edges.push(edge) > MAX_CELLS) return undefined;
  }
  return edges;
}

/** The grid of the values of both. It is `a` itself if that already holds them. */
export function unite(a: Grid, b: Grid): Grid {
  if (b.level <= a.level && b.edges.every((edge) => a.edges.includes(edgeOf(edge, a.level)))) return a;
  const sorted = new Float64Array(a.edges.concat(b.edges)).sort();
  let level = Math.max(a.level, b.level);
  let edges = edgesAt(sorted, level);
  if (edges) return { level, edges };
  // The level that fits is seldom far, so the steps double until one passes it, and then halve.
  let most = MAX_LEVEL;
  for (let step = 1; level + 1 < most; step *= 2) {
    const tried = Math.min(level + step, (level + most) >> 1);
    const found = edgesAt(sorted, tried);
    if (found) [most, edges] = [tried, found];
    else level = tried;
  }
  return { level: most, edges: edges ?? (edgesAt(sorted, most) as number[]) };
}

/** The first cell whose edge is not below `x`, or else the last. */
export function cellIn({ edges }: Grid, x: number): number {
  return firstNotBelow(edges, 0, edges.length - 1, x);
}

/** Writes the kernels' `edges` for their column k. */
export function writeEdges({ edges }: Grid, k: number, out: Float64Array): void {
  for (let i = 0; i < MAX_CELLS; i++) out[k * MAX_CELLS + i] = i < edges.length - 1 ? edges[i] : Infinity;
}

/** Writes the kernels' `bounds` for their column k. The grids are symmetric about zero. */
export function writeBounds({ level, edges }: Grid, k: number, out: Float64Array): void {
  for (let i = 0, at = 2 * k * MAX_CELLS; i < edges.length; i++) {
    out[at++] = -edgeOf(-edges[i], level);
    out[at++] = edges[i];
  }
}
