import type { StudentTerm } from "./shapes.js";
import type { Tally } from "./tally.js";

/** How many numbers the first `rows` rows of a lower triangle hold. */
export function triangle(rows: number): number {
  return (rows * (rows + 1)) >> 1;
}

/** What a row with `present` filled cells loses for lying at the squared distance q. */
export function decayOf(q: number, present: number, freedom: number): number {
  return 0.5 * (freedom + present) * Math.log1p(q / freedom);
}

/** In an explanation, column j takes the share z[j] (A z)[j] of the distance z'A z, and so of the decay. */
export function scoreStudent({ columns, freedom, byClass }: StudentTerm, tally: Tally): void {
  const { row, sums, shareOf } = tally;
  const size = columns.length;
  const cells: number[] = [];
  let present = 0;
  for (let j = 0; j < size; j++) {
    cells.push(row[columns[j]] as number);
    if (!Number.isNaN(cells[j])) present++;
  }
  const z = cells.slice();
  for (let c = 0; c < byClass.length; c++) {
    const { offset, means, whitening } = byClass[c];
    const pulls = shareOf && columns.map(() => 0);
    let q = 0;
    for (let j = 0, at = 0; j < size; at += ++j) {
      z[j] = Number.isNaN(cells[j]) ? 0 : cells[j] - means[j];
      let whitened = 0;
      for (let k = 0; k <= j; k++) whitened += whitening[at + k] * z[k];
      q += whitened * whitened;
      if (!(q < Infinity)) tally.overflow(columns[j]);
      if (pulls) for (let k = 0; k <= j; k++) pulls[k] += whitening[at + k] * whitened;
    }
    const decay = decayOf(q, present, freedom);
    if (!pulls) sums[c] += present * offset - decay;
    else
      for (let j = 0; j < size; j++)
        if (!Number.isNaN(cells[j])) shareOf(columns[j])[c] += offset - decay * (q && (z[j] * pulls[j]) / q);
  }
}
