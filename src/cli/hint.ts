import { MAX_REFITTED_ROWS } from "../limits.js";
import type { DatasetSummary } from "../workflows/results.js";
import type { Flags } from "./flags.js";
import { notify } from "./terminal.js";

/** Tells a user who chose no model of the blend, unless it would have to fill in sparse rows or refuse the folds. */
export function suggestBlend(
  { rows, sparseColumns }: Pick<DatasetSummary, "rows" | "sparseColumns">,
  { model, folds }: Flags,
): void {
  if (model !== undefined || sparseColumns !== undefined || (folds === "loo" && rows > MAX_REFITTED_ROWS)) return;
  notify("hint: --model blend is usually more accurate, with calibrated probabilities.");
}
