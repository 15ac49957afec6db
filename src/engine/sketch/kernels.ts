import { firstNotBelow } from "../../parameters/axis.js";
import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/sketch.js";
import type { SketchKernels } from "./contract.js";
import { sketchCellOf } from "./low-bits.js";

export function sketchKernels(): SketchKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: SketchKernels = {
  findCells({ array: values }, { array: picks }, count, limit, { array: shifts }, { array: cells }, { array: places }) {
    const present = new Float64Array(count);
    let length = 0;
    for (let i = 0; i < count; i++) {
      const x = values[picks[i]];
      if (Math.abs(x) === Infinity) return -1;
      if (!Number.isNaN(x)) present[length++] = x;
    }
    const size = listCells(present.subarray(0, length).sort(), limit, shifts, cells);
    for (let i = 0; i < count; i++) {
      const x = values[picks[i]];
      places[i] = Number.isNaN(x) ? -1 : firstNotBelow(cells, 0, size, sketchCellOf(x, shifts[0]));
    }
    return size;
  },

  countCells(
    { array: places },
    { array: picks },
    count,
    { array: classOf },
    { array: weights },
    step,
    classes,
    { array: counts },
  ) {
    for (let i = 0; i < count; i++) {
      const r = picks[i];
      if (places[i] >= 0) counts[places[i] * classes + classOf[r]] += weights[r * step];
    }
  },

  uniteCells({ array: lists }, _split, length, limit, { array: shifts }, { array: cells }, { array: places }) {
    const size = listCells(lists.slice(0, length).sort(), limit, shifts, cells);
    for (let i = 0; i < length; i++) places[i] = firstNotBelow(cells, 0, size, sketchCellOf(lists[i], shifts[0]));
    return size;
  },

  addCells({ array: counts }, size, classes, { array: places }, { array: positions }, width, { array: sums }) {
    for (let i = 0; i < size; i++) {
      for (let c = 0; c < classes; c++) sums[places[i] * width + positions[c]] += counts[i * classes + c];
    }
  },
};

/** Writes the cells of sorted values at the smallest shift from `shifts[0]` up that fits, and returns how many. */
function listCells(sorted: Float64Array, limit: number, shifts: Int32Array, cells: Float64Array): number {
  /** Stops once there are too many. */
  function listAt(shift: number): number {
    let size = 0;
    for (let i = 0; i < sorted.length && size <= limit; i++) {
      const cell = sketchCellOf(sorted[i], shift);
      if (size === 0 || cell !== cells[size - 1]) cells[size++] = cell;
    }
    return size;
  }

  const size = listAt(shifts[0]);
  if (size <= limit) return size;
  for (let most = 52; shifts[0] < most; ) {
    const middle = (shifts[0] + most) >> 1;
    if (listAt(middle) <= limit) most = middle;
    else shifts[0] = middle + 1;
  }
  return listAt(shifts[0]);
}
