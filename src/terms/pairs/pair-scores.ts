// The counts of pairs of cells, turned into scores by a kernel.

import { engine } from "../../engine/backend.js";
import { cellsKernels } from "../../engine/cells/kernels.js";
import type { Floats } from "../../engine/scratch.js";

export interface PairTable {
  readonly firsts: number;
  readonly seconds: number;
  /** firsts x seconds x classes */
  readonly counts: Float64Array;
  readonly scale: number;
}

export interface PairScores {
  readonly scores: Float64Array;
  /** As `scorePair` lays them out. */
  readonly margins: Float64Array;
}

export function pairScores(tables: readonly PairTable[], classes: number, prior: number, unit: number): PairScores[] {
  const { scratch } = engine();
  const marginsSize = ({ firsts, seconds }: PairTable): number => (firsts + seconds + 1) * classes;
  const all = new Float64Array(tables.reduce((length, table) => length + table.counts.length + marginsSize(table), 0));
  let end = 0;
  /** A copy of the start of a span, in the one array that holds all the results. */
  function keep({ array }: Floats, length: number): Float64Array {
    all.set(array.subarray(0, length), end);
    end += length;
    return all.subarray(end - length, end);
  }
  return scratch.frame(() => {
    const placed = scratch.floats(tables.reduce((most, { counts }) => Math.max(most, counts.length), 0));
    const margins = scratch.floats(tables.reduce((most, table) => Math.max(most, marginsSize(table)), 0));
    return tables.map((table) => {
      const { firsts, seconds, counts, scale } = table;
      placed.array.set(counts);
      cellsKernels().scorePair(placed, firsts, seconds, classes, prior, unit, scale, margins);
      return { scores: keep(placed, counts.length), margins: keep(margins, marginsSize(table)) };
    });
  });
}
