/** The first index in [from, to) whose sorted value is at least `x`, or `to`. */
export function firstNotBelow(sorted: ArrayLike<number>, from: number, to: number, x: number): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}
