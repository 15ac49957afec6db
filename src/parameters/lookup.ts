import { rowOn } from "./axis.js";
import type { LookupTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

export function scoreLookup({ tables }: LookupTerm, { row, sums, shareOf }: Tally): void {
  for (const { axis, scores } of tables) {
    const picked = rowOn(axis, row[axis.column]);
    if (picked >= 0) addRow(shareOf?.(axis.column) ?? sums, scores, picked);
  }
}
