import { triangle } from "../../parameters/student.js";

/**
 * Turns the lower triangle of a symmetric matrix L L', by rows, into that of inverse(L), and returns the matrix's log
 * determinant. The diagonal must be positive.
 *
 * A pivot below `leastPivot` means that rounding has spoilt the matrix. That column is then taken to be independent of
 * those before it: merely raising the pivot would let the error grow with each later row.
 */
export function invertFactor(matrix: Float64Array, size: number, leastPivot: number): number {
  const factorRow = new Float64Array(size);
  let logDeterminant = 0;
  for (let j = 0; j < size; j++) {
    const row = triangle(j);
    // The rows above are already inverted, so row j of L is their product with this one.
    let pivot = matrix[row + j];
    for (let i = 0, at = 0; i < j; i++) {
      let sum = 0;
      for (let k = 0; k <= i; k++) sum += matrix[at++] * matrix[row + k];
      factorRow[i] = sum;
      pivot -= sum * sum;
    }
    if (!(pivot >= leastPivot)) {
      pivot = matrix[row + j];
      factorRow.fill(0);
    }
    const inverse = 1 / Math.sqrt(pivot);
    matrix.fill(0, row, row + j);
    for (let i = 0, at = 0; i < j; i++) {
      const factor = factorRow[i] * inverse;
      for (let k = 0; k <= i; k++) matrix[row + k] -= factor * matrix[at++];
    }
    matrix[row + j] = inverse;
    logDeterminant += Math.log(pivot);
  }
  return logDeterminant;
}
