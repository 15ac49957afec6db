// Scores training rows under normal distributions from which each row in turn is taken out.

import { engine } from "../../engine/backend.js";
import { heldOutKernels } from "../../engine/held-out/kernels.js";
import type { DenseBlock } from "../batches/dense.js";
import type { Normals } from "../likelihood.js";
import type { HeldOutScorer } from "../scorer.js";
import { CANCELS, type Moments } from "./moments.js";

export function bindNormals(
  { byClass, overall, smoothing, relativeTo }: Normals,
  classes: number,
): HeldOutScorer<DenseBlock> {
  const kernels = heldOutKernels();
  const { scratch } = engine();
  const cols = overall.length;
  const cells = scratch.zeros(8 * ((cols + 1) >> 1));
  const setSize = 2 + cells.length;
  const table = scratch.zeros((1 + 2 * classes) * setSize);
  for (let j = 0; j < cols; j++) {
    const lane = 8 * (j >> 1) + (j & 1);
    const place = (set: number, [count, mean, m2]: Moments, holdsRow: boolean): void => {
      const normals = table.array;
      const at = set * setSize + 2 + lane;
      if (holdsRow) normals[set * setSize + 1] = 1;
      normals[at] = mean;
      normals[at + 2] = m2 / count || 0;
      normals[at + 4] = holdsRow ? count : Infinity;
    };
    cells.array[lane] = smoothing[j];
    place(0, overall[j], true);
    for (let c = 0; c < classes; c++) {
      const borrows = byClass[j][3 * c] === 0;
      const moments = borrows ? overall[j] : byClass[j].slice(3 * c, 3 * c + 3);
      place(1 + 2 * c, moments, borrows);
      place(2 + 2 * c, moments, true);
    }
  }
  const ownVariance = Number(relativeTo === "own");
  return ({ values }, own, weights, joint) =>
    kernels.scoreHeldOut(values, own.length, cols, own, weights, table, classes, cells, ownVariance, CANCELS, joint);
}
