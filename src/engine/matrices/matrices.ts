// The kernels of this family, for matrices that live in ordinary arrays.

import { triangle } from "../../parameters/student.js";
import { engine } from "../backend.js";
import { matricesKernels } from "./kernels.js";

/** Runs the kernel of this name in place, and returns the log determinant of the matrix as it was. */
export function invertFactor(matrix: Float64Array, size: number, leastPivot: number): number {
  const { scratch } = engine();
  scratch.frame(() => {
    const [placed, work] = [scratch.floats(matrix.length), scratch.floats(size)];
    placed.array.set(matrix);
    matricesKernels().invertFactor(placed, size, leastPivot, work);
    matrix.set(placed.array);
  });
  let logDeterminant = 0;
  for (let j = 0; j < size; j++) logDeterminant -= 2 * Math.log(matrix[triangle(j) + j]);
  return logDeterminant;
}

/** `left` has `inner` columns, and `right` has that many rows. */
export function multiply(left: Float64Array, right: Float64Array, inner: number): Float64Array {
  const { scratch } = engine();
  const [rows, cols] = [left.length / inner, right.length / inner];
  return scratch.frame(() => {
    const [a, b] = [scratch.floats(left.length), scratch.floats(right.length)];
    const [picks, product] = [scratch.ints(rows), scratch.zeros(rows * cols)];
    a.array.set(left);
    b.array.set(right);
    picks.array.set(new Int32Array(rows).map((_, i) => i));
    matricesKernels().addProduct(a, rows, inner, b, cols, picks, product);
    return product.array.slice();
  });
}

export function transpose(matrix: Float64Array, cols: number): Float64Array {
  const rows = matrix.length / cols;
  const turned = new Float64Array(matrix.length);
  for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) turned[j * rows + i] = matrix[i * cols + j];
  return turned;
}
