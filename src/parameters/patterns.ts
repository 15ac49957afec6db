import type { PatternsTerm } from "./shapes.js";
import { addRow, type Row, type Tally } from "./tally.js";

/** Halves round away from zero. */
export function stepOf(x: number, width: number): number {
  return Math.sign(x) * Math.floor(Math.abs(x / width) + 0.5);
}

/** The steps of a row's cells, joined by commas. Returns null if a cell is missing. */
export function patternOf(cells: Row, width: number): string | null {
  let pattern = "";
  for (let j = 0; j < cells.length; j++) {
    const step = stepOf(cells[j] as number, width);
    if (Number.isNaN(step)) return null;
    pattern += j === 0 ? step : `,${step}`;
  }
  return pattern;
}

/** The term reads every column, and an explanation finds its score under the first. */
export function scorePatterns({ columns, width, patterns, scores }: PatternsTerm, tally: Tally): void {
  const { row, sums, shareOf } = tally;
  const pattern = patternOf(row, width);
  const picked = pattern === null ? undefined : patterns.get(pattern);
  if (picked !== undefined) addRow(shareOf?.(0) ?? sums, scores, picked);
  else for (const j of columns) if (Math.abs((row[j] as number) / width) === Infinity) tally.overflow(j);
}
