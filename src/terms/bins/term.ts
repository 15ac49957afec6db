import type { Matrix } from "../../data/matrix.js";
import { checkFinite, denseEncoder } from "../batches/dense.js";
import { numberScorers } from "../categories/scorer.js";
import type { PerColumn } from "../likelihood.js";
import { type Term, type TermColumns, term } from "../term.js";
import { binned } from "./binned.js";
import { sketches } from "./sketch.js";

export function binnedTerm({ count, names }: TermColumns, bins: PerColumn, alpha: PerColumn): Term<Matrix> {
  return term(names, denseEncoder(checkFinite), sketches(count), binned(bins, alpha), numberScorers("bin"));
}
