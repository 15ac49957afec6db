import { decayOf, triangle } from "../../parameters/student.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/student.js";
import { type StudentKernels, sideOf } from "./contract.js";

export function studentKernels(): StudentKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: StudentKernels = {
  addProducts(
    { array: block },
    rows,
    cols,
    { array: strata },
    _order,
    { array: weights },
    { array: centres },
    gaps,
    { array: y },
    { array: products },
  ) {
    const side = sideOf(cols, gaps !== 0);
    const length = gaps ? 2 * cols : cols + 1;
    for (let r = 0; r < rows; r++) {
      for (let j = 0; j < cols; j++) {
        const x = block[r * cols + j];
        if (Number.isNaN(x) && !gaps) return 0;
        y[j] = Number.isNaN(x) ? 0 : x - centres[strata[r] * cols + j];
        y[cols + j] = Number(!Number.isNaN(x));
      }
      for (let j = 0, at = strata[r] * side * side; j < length; j++, at += side) {
        const weighted = weights[r] * y[j];
        for (let k = 0; k <= j; k++) products[at + k] += weighted * y[k];
      }
    }
    return 1;
  },

  scoreStudent(
    { array: block },
    cols,
    { array: picks },
    count,
    { array: used },
    { array: table },
    classes,
    freedom,
    { array: work },
    { array: distances },
    { array: joint },
  ) {
    let finite = 1;
    for (const r of picks.subarray(0, count)) {
      const present = presentIn(block, r * cols, used, cols);
      for (let c = 0, first = 0; c < classes; c++, first += 1 + cols + triangle(cols)) {
        const q = distanceOf(block, r * cols, cols, table, first, work);
        if (!(q < Infinity)) finite = 0;
        distances[r * classes + c] = q;
        joint[r * classes + c] += present * table[first] - decayOf(q, present, freedom);
      }
    }
    return finite;
  },
};

/** The p of `scoreStudent`, for the row that begins at `start`. */
function presentIn(cells: Float64Array, start: number, used: Float64Array, cols: number): number {
  let present = 0;
  for (let j = 0; j < cols; j++) if (!Number.isNaN(cells[start + j])) present += used[j];
  return present;
}

/** Its q, for the class whose part of `table` begins at `first`. Leaves the centred row in `z`. */
function distanceOf(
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
