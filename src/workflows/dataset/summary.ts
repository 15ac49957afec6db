import type { Label } from "../../data/labels.js";
import type { CellType, Column } from "../../data/table.js";
import { CategoryChecker } from "../../io/columns/category-checker.js";
import type { OpenFile, SparseShape } from "../../io/columns/schema.js";
import type { Message } from "../../messages.js";
import type { ColumnSummary, SparseSummary } from "../results.js";

/** Distinct values are counted up to this many. */
export const MOST_DISTINCT = 1000;

interface Running {
  readonly values: Set<Label>;
  type: CellType;
  filled: number;
  min: number;
  max: number;
}

/** Reads a whole file, and sums up each column in memory that does not grow with the rows. */
export async function summarize(
  file: OpenFile,
): Promise<{ rows: number; columns: ColumnSummary[]; warnings: Message[] }> {
  const running = new Map<string, Running>();
  const checker = new CategoryChecker();
  let rows = 0;
  for await (const batch of file.batches()) {
    rows += batch.rows;
    checker.add(batch);
    for (const column of batch.columns) {
      const { name, type } = column;
      const state = running.get(name) ?? { values: new Set(), type, filled: 0, min: Infinity, max: -Infinity };
      running.set(name, state);
      add(state, column);
    }
  }
  const columns = Array.from(running, ([name, { values, type, filled, min, max }]): ColumnSummary => {
    if (filled === 0) return { name, type: null, missing: rows };
    const details = type === "number" ? { min, max } : { distinct: values.size, examples: [...values].slice(0, 5) };
    return { name, type, missing: rows - filled, ...details };
  });
  return { rows, columns, warnings: [...file.warnings, ...checker.warnings()] };
}

export function summarizeSparse({ cols, data = new Float64Array(0) }: SparseShape): SparseSummary {
  const state: Running = { values: new Set(), type: "number", filled: 0, min: Infinity, max: -Infinity };
  add(state, { name: "", type: "number", values: data });
  return { columns: cols, values: state.filled, ...(state.filled > 0 && { min: state.min, max: state.max }) };
}

function add(state: Running, column: Column): void {
  state.type = column.type;
  if (column.type === "number") {
    for (const value of column.values) {
      if (Number.isNaN(value)) continue;
      state.filled++;
      state.min = Math.min(state.min, value);
      state.max = Math.max(state.max, value);
    }
    return;
  }
  for (const code of column.codes) if (code >= 0) state.filled++;
  for (const value of column.dictionary) if (state.values.size < MOST_DISTINCT) state.values.add(value);
}
