// A row with a gap among its numbers or categories has weights of its own.

import type { Column } from "../../data/column.js";
import type { Table } from "../../data/table.js";
import { splitRows } from "../../terms/scoring/split.js";
import type { GapRule, ModelBatch } from "../terms.js";
import type { BlendColumn } from "./reader.js";

export function gapRule(positions: readonly number[], columns: readonly BlendColumn[]): GapRule {
  const known = new WeakMap<ModelBatch, Uint8Array | undefined>();

  function flagsOf(batch: ModelBatch): Uint8Array | undefined {
    if (!known.has(batch)) {
      const flags = new Uint8Array(batch.rows);
      for (const j of positions) markGaps((batch.reading.data as Table).require(columns[j].name), flags);
      known.set(batch, flags.includes(1) ? flags : undefined);
    }
    return known.get(batch);
  }

  return {
    columns: positions,
    flagsOf,
    split: (batch, whole, gappy, shift) => splitRows(flagsOf(batch) as Uint8Array, whole, gappy, shift),
  };
}

function markGaps(column: Column, flags: Uint8Array): void {
  if (column.type !== "number") {
    const { codes } = column;
    for (let r = codes.indexOf(-1); r >= 0; r = codes.indexOf(-1, r + 1)) flags[r] = 1;
  } else if (column.values.includes(Number.NaN)) {
    const { values } = column;
    for (let r = 0; r < flags.length; r++) if (Number.isNaN(values[r])) flags[r] = 1;
  }
}
