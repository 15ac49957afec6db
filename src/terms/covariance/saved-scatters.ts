// Co-moments in a model file.

import { MAX_MAGNITUDE } from "../../limits.js";
import { triangle } from "../../parameters/student.js";
import { checkSaved, savedNumbers } from "../saved.js";
import { filledIn, type Scatter, squaresIn } from "./scatter.js";

/** A class's `widths` is how many counts and sums it has for each column. Each other field lists the classes in turn. */
export function saveScatters(byClass: readonly (Scatter | undefined)[]): object {
  const field = (name: keyof Scatter): number[] => {
    const list: number[] = [];
    for (const scatter of byClass) for (const value of scatter?.[name] ?? []) list.push(value);
    return list;
  };
  return {
    widths: byClass.map((scatter) => (scatter ? scatter.counts.length / scatter.centres.length : 0)),
    centres: field("centres"),
    counts: field("counts"),
    sums: field("sums"),
    products: field("products"),
  };
}

/** Totals that the blend goes on without have no classes. */
export function loadScatters(saved: Record<string, unknown>, classes: number, cols: number): (Scatter | undefined)[] {
  if (Array.isArray(saved.widths) && saved.widths.length === 0) return [];
  const widths = Array.from(savedNumbers(saved, "widths", classes));
  checkSaved(
    widths.every((width) => width === 0 || width === 1 || width === cols),
    "widths",
  );

  /** Cuts a field into each class's part. */
  function field(name: keyof Scatter, sizeOf: (width: number) => number, least = -Infinity): Float64Array[] {
    let end = 0;
    const ends = widths.map((width) => (end += width && sizeOf(width)));
    const numbers = savedNumbers(saved, name, end, least);
    return ends.map((to, c) => numbers.subarray(c > 0 ? ends[c - 1] : 0, to));
  }

  const centres = field("centres", () => cols);
  const counts = field("counts", (width) => width * cols, 0);
  const sums = field("sums", (width) => width * cols);
  const products = field("products", () => triangle(cols));
  return widths.map((width, c) => {
    if (width === 0) return undefined;
    const scatter = { centres: centres[c], counts: counts[c], sums: sums[c], products: products[c] };
    for (let j = 0; j < cols; j++) {
      checkSaved(Math.abs(scatter.centres[j]) <= 2 * MAX_MAGNITUDE, "centres");
      checkSaved(squaresIn(scatter, j) >= 0, "products");
      checkSaved(width > 1 || filledIn(scatter, j) === filledIn(scatter, 0), "counts");
    }
    return scatter;
  });
}
