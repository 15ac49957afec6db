import type { CellsKernels } from "../cells.js";
import { firstNotBelow } from "./columns.js";

/** Of a column of numbers. */
export const MAX_CELLS = 16;
/** The numbers that describe a table. */
export const TABLE = 4;

export const reference: CellsKernels = {
  firstOutside({ array: numbers }, rows, cols, from, { array: edges }, { array: bounds }) {
    for (let at = from; at < rows * cols; at++) {
      const x = numbers[at];
      const edge = edgeOf(edges, Math.floor(at / rows), x);
      if (!(Number.isNaN(x) || (x >= bounds[2 * edge] && x <= bounds[2 * edge + 1]))) return at;
    }
    return -1;
  },

  locateCells({ array: numbers }, rows, cols, { array: positions }, { array: picks }, count, edges, { array: cells }) {
    for (let k = 0; k < cols; k++) {
      for (let i = 0; i < count; i++) {
        const x = numbers[k * rows + picks[i]];
        if (Math.abs(x) === Infinity) return 0;
        cells[positions[k] * count + i] = Number.isNaN(x) ? -1 : edgeOf(edges.array, k, x) - k * MAX_CELLS;
      }
    }
    return 1;
  },

  countTables({ array: cells }, count, { array: tables }, length, { array: classOf }, weights, classes, counts) {
    const [added, sums] = [weights.array, counts.array];
    for (let t = 0; t < TABLE * length; t += TABLE) {
      for (let i = 0; i < count; i++) {
        const slot = slotOf(tables, t, cells, count, i);
        if (slot >= 0) sums[slot * classes + classOf[i]] += added[i];
      }
    }
  },

  scoreTables({ array: cells }, { array: picks }, count, { array: tables }, length, { array: scores }, classes, joint) {
    const sums = joint.array;
    for (let t = 0; t < TABLE * length; t += TABLE) {
      for (let i = 0; i < count; i++) {
        const slot = slotOf(tables, t, cells, count, i);
        if (slot >= 0) for (let c = 0; c < classes; c++) sums[picks[i] * classes + c] += scores[slot * classes + c];
      }
    }
  },
};

/** The index in `edges` of a value of column k. */
function edgeOf(edges: Float64Array, k: number, x: number): number {
  return firstNotBelow(edges, k * MAX_CELLS, (k + 1) * MAX_CELLS - 1, x);
}

/** The slot of row i, among `count`, in the table that is described from `tables[t]` on, or -1. */
export function slotOf(tables: Int32Array, t: number, cells: Int32Array, count: number, i: number): number {
  const a = cells[tables[t] * count + i];
  const b = cells[tables[t + 1] * count + i];
  return (a | b) < 0 ? -1 : tables[t + 2] + a * tables[t + 3] + b;
}
