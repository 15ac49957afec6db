/** The elements of `values` at `rows`, written to `out`. */
export function gather<T, Out extends { [index: number]: T }>(
  values: ArrayLike<T>,
  rows: ArrayLike<number>,
  out: Out,
): Out {
  for (let i = 0; i < rows.length; i++) out[i] = values[rows[i]];
  return out;
}

/** The indices below `length` that pass `test`, ascending. */
export function indicesWhere(length: number, test: (index: number) => boolean): Int32Array {
  const indices = new Int32Array(length);
  let count = 0;
  for (let i = 0; i < length; i++) if (test(i)) indices[count++] = i;
  return count === length ? indices : indices.slice(0, count);
}

/** 0, 1, ..., length - 1. */
export function range(length: number): Int32Array {
  return indicesWhere(length, () => true);
}
