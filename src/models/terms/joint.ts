import { student } from "../../likelihoods/blend/student.js";
import { whitenedScorer } from "../../scoring/blend/whitened.js";
import { coMoments } from "../../statistics/blend/co-moments.js";
import { denseEncoder } from "../../statistics/encoders/dense.js";
import { type NumericTerm, term } from "./term.js";

/** A Student t over one block of a blend's numeric columns. `ids` are their ascending positions among the model's. */
export function jointTerm(names: readonly string[], ids: readonly number[]): NumericTerm {
  return term(names, denseEncoder(names), coMoments(names, ids), student, whitenedScorer);
}
