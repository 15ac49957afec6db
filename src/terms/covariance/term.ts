import type { Matrix } from "../../data/matrix.js";
import { denseEncoder } from "../batches/dense.js";
import { type Term, term } from "../term.js";
import { coMoments } from "./co-moments.js";
import { discriminantScorers } from "./discriminant-scorer.js";
import { linear } from "./linear.js";
import { pooledCoMoments } from "./pooled.js";
import { student } from "./student.js";
import { studentScorers } from "./student-scorer.js";

/** A Student t for each class, over some numeric columns. With more than `mostClasses`, it is silent. */
export function jointTerm(names: readonly string[], mostClasses?: number): Term<Matrix> {
  return term(names, denseEncoder(), coMoments(names, mostClasses), student, studentScorers);
}

/** A linear discriminant over some numeric columns. With up to `mostClasses`, it shares a joint term's counting. */
export function linearTerm(names: readonly string[], mostClasses?: number): Term<Matrix> {
  return term(names, denseEncoder(), pooledCoMoments(names, mostClasses), linear, discriminantScorers);
}
