import { pickOn } from "./axis.js";
import type { LookupTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

export function scoreLookup({ tables }: LookupTerm, tally: Tally): void {
  const { sums, shareOf } = tally;
  for (const { axis, scores } of tables) {
    const picked = pickOn(axis, tally);
    if (picked >= 0) addRow(shareOf?.(axis.column) ?? sums, scores, picked);
  }
}
