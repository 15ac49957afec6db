// What Parquet and Arrow must agree on.

/** A decimal, from its digits as a whole number. It stays a bigint if it is whole, since a number may round it. */
export function decimalOf(unscaled: bigint, scale: number): number | bigint {
  const unit = 10n ** BigInt(Math.abs(scale));
  if (scale <= 0) return unscaled * unit;
  return unscaled % unit === 0n ? unscaled / unit : Number(`${unscaled}e-${scale}`);
}

/** The columns that hold a data frame's index, from the metadata that pandas saves under its own name. */
export function pandasIndex(
  metadata: string | undefined,
  fields: readonly string[],
  names: readonly string[],
): string[] {
  let index: unknown;
  try {
    index = JSON.parse(metadata ?? "{}").index_columns;
  } catch {
    // The columns are sound without it.
  }
  return Array.isArray(index) ? names.filter((_, j) => index.includes(fields[j])) : [];
}

/** Times of day or durations as seconds. Their `unit` counts up from 0 for seconds to 3 for nanoseconds. */
export function secondsFrom(ticks: ArrayLike<unknown>, unit: number): (number | null)[] {
  return Array.from(ticks, (tick) => (tick === null || tick === undefined ? null : Number(tick) / 1000 ** unit));
}
