import { triangle } from "../../parameters/student.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/matrices.js";
import type { MatricesKernels } from "./contract.js";

export function matricesKernels(): MatricesKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: MatricesKernels = {
  invertFactor({ array: matrix }, size, leastPivot, { array: factorRow }) {
    for (let j = 0; j < size; j++) {
      const row = triangle(j);
      let pivot = matrix[row + j];
      for (let i = 0, at = 0; i < j; i++) {
        let sum = 0;
        for (let k = 0; k <= i; k++) sum += matrix[at++] * matrix[row + k];
        factorRow[i] = sum;
        pivot -= sum * sum;
      }
      const sound = pivot >= leastPivot;
      const inverse = 1 / Math.sqrt(sound ? pivot : matrix[row + j]);
      matrix.fill(0, row, row + j);
      for (let i = 0, at = 0; sound && i < j; i++) {
        const factor = factorRow[i] * inverse;
        for (let k = 0; k <= i; k++) matrix[row + k] -= factor * matrix[at++];
      }
      matrix[row + j] = inverse;
    }
  },

  addProduct({ array: left }, count, inner, { array: right }, cols, { array: picks }, { array: out }) {
    for (let i = 0; i < count; i++) {
      for (let k = 0, at = 0, to = picks[i] * cols; k < inner; k++) {
        const factor = left[i * inner + k];
        for (let j = 0; j < cols; j++) out[to + j] += factor * right[at++];
      }
    }
  },

  centreRows({ array: block }, cols, { array: picks }, count, { array: centres }, { array: reach }, { array: out }) {
    let within = 1;
    for (let i = 0; i < count; i++) {
      for (let j = 0; j < cols; j++) {
        const z = block[picks[i] * cols + j] - centres[j];
        if (Math.abs(z) > reach[j]) within = 0;
        out[i * cols + j] = Number.isNaN(z) ? 0 : z;
      }
    }
    return within;
  },
};
