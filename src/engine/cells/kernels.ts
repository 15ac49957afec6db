import { firstNotBelow } from "../../parameters/axis.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/cells.js";
import { type CellsKernels, MAX_CELLS, SAFE_PRODUCT, TABLE } from "./contract.js";

export function cellsKernels(): CellsKernels {
  return kernelsOf(BINARY, reference);
}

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

  countTables(
    { array: cells },
    _,
    count,
    tables,
    length,
    { array: ends },
    weights,
    weighted,
    classes,
    spare,
    _work,
    counts,
  ) {
    const [list, added, sums] = [tables.array, weights.array, counts.array];
    for (let t = 0; t < TABLE * length; t += TABLE) {
      for (let c = 0, i = 0; c < classes; c++) {
        for (; i < ends[c]; i++) sums[slotOf(list, t, cells, count, i, spare) * classes + c] += weighted ? added[i] : 1;
      }
    }
  },

  scoreTables({ array: cells }, _, { array: picks }, count, tables, length, scores, classes, spare, _work, joint) {
    const [list, added, sums] = [tables.array, scores.array, joint.array];
    for (let t = 0; t < TABLE * length; t += TABLE) {
      for (let i = 0; i < count; i++) {
        const slot = slotOf(list, t, cells, count, i, spare);
        for (let c = 0; c < classes; c++) sums[picks[i] * classes + c] += added[slot * classes + c];
      }
    }
  },

  scorePair({ array: table }, firsts, seconds, classes, prior, unit, scale, { array: margins }) {
    const totals = (firsts + seconds) * classes;
    margins.fill(0, 0, totals + classes);
    for (let c = 0; c < classes; c++) {
      for (let row = c, at = c; row < firsts * classes; row += classes) {
        for (let column = firsts * classes + c; column < totals; column += classes, at += classes) {
          margins[row] += table[at];
          margins[column] += table[at];
        }
        margins[totals + c] += margins[row];
      }
      for (let row = c, at = c; row < firsts * classes; row += classes) {
        for (let column = firsts * classes + c; column < totals; column += classes, at += classes) {
          table[at] =
            scale * Math.log(pairRatio(table[at], margins[row], margins[column], margins[totals + c], prior, unit));
        }
      }
    }
  },

  multiplyRatios(first, second, count, own, held, { array: table }, firsts, seconds, classes, prior, unit, products) {
    const margins = firsts * seconds;
    let safe = 1;
    for (let i = 0; i < count; i++) {
      const [a, b, c] = [first.array[i], second.array[i], own.array[i]];
      if ((a | b | c) < 0) continue;
      const left = (slot: number): number => table[slot * classes + c] - held.array[i];
      const [both, total] = [Math.max(left(a * seconds + b), 0), left(margins + firsts + seconds)];
      products.array[i] *= pairRatio(both, left(margins + a), left(margins + firsts + b), total, prior, unit);
      if (products.array[i] > SAFE_PRODUCT || products.array[i] < 1 / SAFE_PRODUCT) safe = 0;
    }
    return safe;
  },
};

/** What `scorePair` takes the logarithm of. */
function pairRatio(both: number, first: number, second: number, total: number, prior: number, unit: number): number {
  return (both + prior) / ((first * second) / Math.max(total, unit) + prior);
}

/** The index in `edges` of a value of column k. */
function edgeOf(edges: Float64Array, k: number, x: number): number {
  return firstNotBelow(edges, k * MAX_CELLS, (k + 1) * MAX_CELLS - 1, x);
}

/** The slot of row i, among `count`, in the table that is described from `tables[t]` on. */
function slotOf(tables: Int32Array, t: number, cells: Int32Array, count: number, i: number, spare: number): number {
  const a = cells[tables[t] * count + i];
  const b = cells[tables[t + 1] * count + i];
  return (a | b) < 0 ? spare : tables[t + 2] + a * tables[t + 3] + b;
}
