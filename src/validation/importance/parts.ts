import type { TermParameters } from "../../parameters/shapes.js";
import { rowsOf } from "../../parameters/tables.js";

/** The part of a term whose score can change with some columns, if there is one. */
export function partReading(
  term: TermParameters,
  columns: readonly number[],
  classes: number,
): TermParameters | undefined {
  if (term.shape === "words") return columns.includes(term.column) ? term : undefined;
  if (term.shape === "lookup") {
    const tables = term.tables.filter(({ axis }) => columns.includes(axis.column));
    return tables.length > 0 ? { ...term, tables } : undefined;
  }
  if (term.shape === "pairs") {
    const isRead = term.axes.map(({ column }) => columns.includes(column));
    const read = term.tables.filter(({ first, second }) => isRead[first] || isRead[second]);
    const used = [...new Set(read.flatMap(({ first, second }) => [first, second]))];
    const tables = read.map(({ first, second, scores }) => ({
      first: used.indexOf(first),
      second: used.indexOf(second),
      scores,
    }));
    return tables.length > 0 ? { ...term, axes: used.map((a) => term.axes[a]), tables } : undefined;
  }
  const own = columns.filter((j) => term.columns.includes(j));
  if (own.length === 0) return undefined;
  const places = Int32Array.from(own, (j) => term.columns.indexOf(j));
  const rows = (table: Float64Array): Float64Array => rowsOf(table, places, classes);
  switch (term.shape) {
    case "linear":
      return { ...term, columns: own, weights: rows(term.weights), offsets: term.offsets && rows(term.offsets) };
    case "discriminant":
      return { ...term, columns: own, centres: rowsOf(term.centres, places, 1), weights: rows(term.weights) };
    case "quadratic":
      return { ...term, columns: own, means: rows(term.means), scales: rows(term.scales), offsets: rows(term.offsets) };
    default:
      return term;
  }
}
