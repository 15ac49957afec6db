import { type CellType, type Column, cellTypeOf, dateText } from "../../data/column.js";
import type { Label } from "../../data/labels.js";
import type { Table } from "../../data/table.js";
import type { SparseShape } from "../../io/columns/schema.js";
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

/** Sums up each column in memory that does not grow with the rows. */
export class Summarizer {
  rows = 0;
  readonly #running = new Map<string, Running>();

  add(batch: Table): void {
    this.rows += batch.rows;
    for (const column of batch.columns) this.addCells(column);
  }

  /** Cells of rows that are counted already. */
  addCells(column: Column): void {
    const { name, type } = column;
    const state = this.#running.get(name) ?? { values: new Set(), type, filled: 0, min: Infinity, max: -Infinity };
    this.#running.set(name, state);
    add(state, column);
  }

  columns(): ColumnSummary[] {
    const { rows } = this;
    return Array.from(this.#running, ([name, { values, type, filled, min, max }]): ColumnSummary => {
      if (filled === 0) return { name, type: null, missing: rows };
      if (type === "date") return { name, type, missing: rows - filled, first: dateText(min), last: dateText(max) };
      const details = type === "number" ? { min, max } : { distinct: values.size, examples: [...values].slice(0, 5) };
      return { name, type, missing: rows - filled, ...details };
    });
  }
}

export function summarizeSparse({ cols, data = new Float64Array(0) }: SparseShape): SparseSummary {
  const state: Running = { values: new Set(), type: "number", filled: 0, min: Infinity, max: -Infinity };
  add(state, { name: "", type: "number", values: data });
  return { columns: cols, values: state.filled, ...(state.filled > 0 && { min: state.min, max: state.max }) };
}

function add(state: Running, column: Column): void {
  state.type = cellTypeOf(column);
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
