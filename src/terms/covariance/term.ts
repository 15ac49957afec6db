import type { Matrix } from "../../data/matrix.js";
import { denseEncoder } from "../batches/dense.js";
import type { Term } from "../term.js";
import { term } from "../term.js";
import { coMoments } from "./co-moments.js";
import { studentScorers } from "./scorer.js";
import { student } from "./student.js";

/** A Student t over one block of a blend's numeric columns. `ids` are their ascending positions among the model's. */
export function jointTerm(names: readonly string[], ids: readonly number[]): Term<Matrix> {
  return term(names, denseEncoder(), coMoments(names, ids), student, studentScorers);
}
