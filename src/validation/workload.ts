// The cost of a validation is known before it starts, so one that could never finish is refused at once.

import { checkLimit, MAX_FITS, MAX_ROW_VISITS } from "../limits.js";

const REMEDY = "Use fewer folds, repeats or candidates.";

/** `visits` counts each row once for each time that it is gone over. */
export function checkWorkload(fits: number, visits = 0): void {
  checkLimit(fits, MAX_FITS, "models to fit", REMEDY);
  checkLimit(visits, MAX_ROW_VISITS, "rows to go over, counting every turn", REMEDY);
}
