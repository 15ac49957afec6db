// Which training rows a calibration is fitted on.

import { histogram } from "../../data/take.js";

export const SAMPLE_ROWS = 2000;
/** These are shared out evenly among the classes, so that a rare class is always in the sample. */
const EVEN_ROWS = 1000;
export const MOST_SAMPLED = SAMPLE_ROWS + EVEN_ROWS;

/** The share of a class's rows that are sampled. More rows only ever lower it, so a stream can thin its sample as it goes. */
export function rateOf(classRows: number, rows: number, classes: number): number {
  return Math.max(SAMPLE_ROWS / rows, EVEN_ROWS / (classes * classRows));
}

/** Training row `index`, from 0, is sampled if this is below its rate. Multiples of the golden ratio spread evenly. */
export function drawOf(index: number): number {
  return (Math.imul(index, 2654435769) >>> 0) / 2 ** 32;
}

/** `codes` has the class of each training row, and -1 for the others. Gives the same, with -1 for the rows not sampled. */
export function sampleOf(codes: Int32Array, classes: number): Int32Array {
  const sizes = histogram(codes, classes);
  const [rows, present] = [sizes.reduce((sum, size) => sum + size, 0), sizes.filter(Boolean).length];
  let index = 0;
  return codes.map((c) => (c >= 0 && drawOf(index++) < rateOf(sizes[c], rows, present) ? c : -1));
}

export function rowsWithClass(codes: Int32Array): Int32Array {
  const rows = new Int32Array(codes.length);
  let count = 0;
  for (let r = 0; r < codes.length; r++) if (codes[r] >= 0) rows[count++] = r;
  return rows.subarray(0, count);
}

/** The places among `rows` of those that are sampled at their class's rate. The first is training row number `first`. */
export function drawn(rows: Int32Array, codes: Int32Array, rates: readonly number[], first: number): Int32Array {
  const places: number[] = [];
  for (let i = 0; i < rows.length; i++) if (drawOf(first + i) < rates[codes[rows[i]]]) places.push(i);
  return Int32Array.from(places);
}
