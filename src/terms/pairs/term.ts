// The blend's terms over cells, which share one encoder and one statistic.

import type { Column } from "../../data/column.js";
import { type Term, term } from "../term.js";
import { additive } from "./additive.js";
import { cellEncoder, type Holds } from "./encoder.js";
import type { Pairing } from "./pairing.js";
import { pairs } from "./pairs.js";
import { cellScorers, pairScorers } from "./scorer.js";
import { single } from "./single.js";
import { cellCounts } from "./statistic.js";

type CellTerm = Term<readonly (Column | undefined)[]>;

/** Everything is by position among all the model's columns. Those that hold neither numbers nor categories are not read. */
export function cellTerms(
  names: readonly string[],
  holds: Holds,
  pairing: Pairing,
): Record<"single" | "pairs" | "additive", CellTerm> {
  const encode = cellEncoder(holds);
  const statistic = cellCounts(names, holds, pairing);
  return {
    single: term(names, encode, statistic, single, cellScorers),
    pairs: term(names, encode, statistic, pairs, pairScorers),
    additive: term(names, encode, statistic, additive, cellScorers),
  };
}
