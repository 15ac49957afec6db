import { kernelsOf } from "../backend.js";
import { BINARY } from "../generated/tables.js";
import type { TablesKernels } from "./contract.js";

export function tablesKernels(): TablesKernels {
  return kernelsOf(BINARY, reference);
}

export const reference: TablesKernels = {
  addMargins({ array: counts }, things, classes, { array: totals }) {
    let whole = true;
    let seen = 0;
    for (let i = 0, at = 0; i < things; i++) {
      let total = 0;
      for (let c = 0; c < classes; c++, at++) {
        total += counts[at];
        totals[c] += counts[at];
        whole &&= Math.floor(counts[at]) === counts[at];
      }
      seen += Number(total > 0);
    }
    return whole ? seen : ~seen;
  },

  subtractWhole({ array: whole }, { array: part }, pairs) {
    let exact = true;
    for (let at = 0; at < 2 * pairs; at++) {
      const all = whole[at];
      const some = part[at];
      exact &&= Math.floor(all) === all && Math.floor(some) === some && some <= all && all < 2 ** 31;
      part[at] = all - some;
    }
    return Number(exact);
  },
};
