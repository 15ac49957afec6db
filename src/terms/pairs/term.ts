// The blend's two terms over cells, which share one encoder and one statistic.

import type { Column } from "../../data/column.js";
import { type Term, term } from "../term.js";
import { cellEncoder, type Holds } from "./encoder.js";
import { pairs } from "./pairs.js";
import { cellScorers, pairScorers } from "./scorer.js";
import { single } from "./single.js";
import { cellCounts } from "./statistic.js";

export type CellTerm = Term<readonly (Column | undefined)[]>;

/** Everything is by position among all the model's columns. Those that hold neither numbers nor categories are not read. */
export function cellTerms(names: readonly string[], holds: Holds): { single: CellTerm; pairs: CellTerm } {
  const encoder = cellEncoder(holds);
  const statistic = cellCounts(names, holds);
  return {
    single: term(names, encoder, statistic, single, cellScorers),
    pairs: term(names, encoder, statistic, pairs, pairScorers),
  };
}
