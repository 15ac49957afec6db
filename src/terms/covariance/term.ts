import { denseEncoder } from "../batches/dense.js";
import { type NumericTerm, term } from "../term.js";
import { coMoments } from "./co-moments.js";
import { whitenedScorer } from "./scorer.js";
import { student } from "./student.js";

/** A Student t over one block of a blend's numeric columns. `ids` are their ascending positions among the model's. */
export function jointTerm(names: readonly string[], ids: readonly number[]): NumericTerm {
  return term(names, denseEncoder(names), coMoments(names, ids), student, whitenedScorer);
}
