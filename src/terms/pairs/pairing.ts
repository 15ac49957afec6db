// Which pairs of columns the blend counts. That follows from the numbers of columns and classes alone, so that batches
// and shards agree.

import { MAX_CELLS } from "../../engine/cells/contract.js";
import { once } from "../../once.js";
import { triangle } from "../../parameters/student.js";
import { BLEND_BUDGET } from "../budget.js";

const BLOCK_COLUMNS = 32;
/** In a ring, how far apart the columns of a pair may be. */
const REACH = 8;

/** Two positions, the lower first. */
export type Pair = readonly [number, number];

export interface Pairing {
  /** True of a model that was first saved before version 3 of the file. Such a model also skips every gap. */
  readonly ring: boolean;
  blockOf(position: number): number;
  /** In order. There are none where their tables could pass the budget. */
  pairs(classes: number): readonly Pair[];
}

/** Cuts the columns into equal blocks, and pairs all those within a block. */
export function inBlocks(cols: number): Pairing {
  const blocks = Math.ceil(cols / BLOCK_COLUMNS);
  const [size, longer] = [Math.floor(cols / blocks), cols % blocks];
  const blockOf = (j: number): number => Math.max(Math.floor(j / (size + 1)), Math.floor((j - longer) / size));
  const count = blocks * triangle(size - 1) + longer * size;
  const all = once(() => pairsWhere(cols, BLOCK_COLUMNS, (i, j) => blockOf(i) === blockOf(j)));
  return {
    ring: false,
    blockOf,
    pairs: (classes) => (count * MAX_CELLS ** 2 * Math.max(classes, 2) > BLEND_BUDGET ? [] : all()),
  };
}

/** Pairs the columns that are within reach when all stand in a ring. */
export function inRing(cols: number): Pairing {
  const pairs = once(() => pairsWhere(cols, cols, (i, j) => Math.min(j - i, cols + i - j) <= REACH));
  return { ring: true, blockOf: () => 0, pairs };
}

function pairsWhere(cols: number, span: number, test: (i: number, j: number) => boolean): Pair[] {
  const pairs: Pair[] = [];
  for (let i = 0; i < cols; i++)
    for (let j = i + 1; j < Math.min(cols, i + span); j++) if (test(i, j)) pairs.push([i, j]);
  return pairs;
}
