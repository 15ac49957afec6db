import type { DiscriminantTerm } from "./shapes.js";
import { addRow, type Tally } from "./tally.js";

export function scoreDiscriminant({ columns, centres, weights }: DiscriminantTerm, tally: Tally): void {
  const { row, sums, shareOf } = tally;
  for (let i = 0; i < columns.length; i++) {
    const z = (row[columns[i]] as number) - centres[i];
    if (Number.isNaN(z)) continue;
    const into = shareOf?.(columns[i]) ?? sums;
    addRow(into, weights, i, z);
    for (let c = 0; c < into.length; c++) if (!Number.isFinite(into[c])) tally.overflow(columns[i]);
  }
}
