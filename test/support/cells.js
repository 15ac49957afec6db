// A sketch's cells by their definition, and values that are hard on one.

import { times } from "./data.js";

const float = new Float64Array(1);
const bits = new BigUint64Array(float.buffer);

export function cellOf(x, shift) {
  float[0] = x;
  bits[0] = (bits[0] >> BigInt(shift)) << BigInt(shift);
  return float[0] + 0;
}

/** The smallest shift from `least` up that leaves at most `limit` cells, and those cells in order. */
export function cellsOf(values, limit, least = 0) {
  const present = [...new Set(values)].filter((x) => !Number.isNaN(x));
  const at = (shift) => new Set(present.map((x) => cellOf(x, shift)));
  let shift = least;
  // A larger shift never leaves more cells.
  if (at(shift).size > limit) {
    for (const leap of [32, 16, 8, 4, 2, 1]) if (at(shift + leap).size > limit) shift += leap;
    shift++;
  }
  return { shift, cells: [...at(shift)].sort((a, b) => a - b) };
}

const sign = (random) => random.pick([-1, 1]);

/** Each makes `count` values. */
export const COLUMNS = {
  normal: (random, count) => times(count, random.normal),
  sorted: (random, count) => times(count, random.normal).sort((a, b) => b - a),
  ties: (random, count) => times(count, () => random.pick([-0, 0, 1, -1, 0.1, Number.NaN])),
  subnormal: (random, count) => times(count, () => sign(random) * random.below(2 * count) * Number.MIN_VALUE),
  huge: (random, count) => times(count, () => sign(random) * (1 + random.uniform()) * 2 ** (random.below(2090) - 1068)),
  close: (random, count) => times(count, () => 1.7e9 + random.uniform()),
  "the spare cell": (_, count) => times(count, (i) => i % 4097),
  "one past the spare cell": (_, count) => times(count, (i) => i % 4098),
  gaps: (_, count) => times(count, () => Number.NaN),
};
