import type { LinearTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

export function scoreLinear({ columns, threshold, weights, offsets }: LinearTerm, { row, sums, shareOf }: Tally): void {
  for (let i = 0; i < columns.length; i++) {
    const x = row[columns[i]] as number;
    if (Number.isNaN(x)) continue;
    addCount(shareOf?.(columns[i]) ?? sums, weights, offsets, i, threshold === undefined ? x : Number(x > threshold));
  }
}

/** Adds what `count` of one feature scores. */
export function addCount(
  sums: Float64Array,
  weights: Float64Array,
  offsets: Float64Array | undefined,
  feature: number,
  count: number,
): void {
  if (count > 0) addRow(sums, weights, feature, count);
  if (!offsets) return;
  for (let c = 0, at = feature * sums.length; c < sums.length; c++, at++) {
    if (offsets[at] > -Infinity || count < 1) sums[c] += offsets[at];
  }
}
