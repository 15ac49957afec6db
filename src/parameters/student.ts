/** How many numbers the first `rows` rows of a lower triangle hold. */
export function triangle(rows: number): number {
  return (rows * (rows + 1)) >> 1;
}

/** The p of `scoreStudent`, for the row that begins at `start`. */
export function presentIn(cells: Float64Array, start: number, used: Float64Array, cols: number): number {
  let present = 0;
  for (let j = 0; j < cols; j++) if (!Number.isNaN(cells[start + j])) present += used[j];
  return present;
}

/** Its q, for the class whose part of `table` begins at `first`. Leaves the centred row in `z`. */
export function distanceOf(
  cells: Float64Array,
  start: number,
  cols: number,
  table: Float64Array,
  first: number,
  z: Float64Array,
): number {
  let q = 0;
  for (let j = 0, at = first + 1 + cols; j < cols; j++) {
    z[j] = Number.isNaN(cells[start + j]) ? 0 : cells[start + j] - table[first + 1 + j];
    let whitened = 0;
    for (let k = 0; k <= j; k++) whitened += table[at++] * z[k];
    q += whitened * whitened;
  }
  return q;
}

/** What it takes off a score for the distance q. */
export function decayOf(q: number, present: number, freedom: number): number {
  return 0.5 * (freedom + present) * Math.log1p(q / freedom);
}
