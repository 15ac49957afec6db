// A column's values as a typed format gives them, before they are read as cells.

/** Row r holds `words[codes[r]]`. Some words may go unused, or be there twice. */
export interface CodedValues {
  readonly words: ArrayLike<unknown>;
  readonly codes: Int32Array;
}

/** In a `Float64Array`, NaN is a gap. */
export type RawColumn = ArrayLike<unknown> | CodedValues;

export function isCoded(column: RawColumn): column is CodedValues {
  return "codes" in column;
}

/** The values that a column may hold, without repeating a coded one for each of its rows. */
export function wordsOf(column: RawColumn): ArrayLike<unknown> {
  return isCoded(column) ? column.words : column;
}

/** A value for each row, or for at least the first `rows`. */
export function valuesOf(column: RawColumn, rows = Infinity): ArrayLike<unknown> {
  if (!isCoded(column)) return column;
  const { words, codes } = column;
  const length = Math.min(rows, codes.length);
  const values = words instanceof Float64Array ? new Float64Array(length) : new Array<unknown>(length);
  for (let r = 0; r < length; r++) values[r] = words[codes[r]];
  return values;
}
