import type { Matrix } from "../../data/matrix.js";
import { denseEncoder } from "../batches/dense.js";
import { type Term, type TermColumns, term } from "../term.js";
import { type GaussianSettings, gaussian } from "./gaussian.js";
import { moments } from "./moments.js";
import { quadraticScorers } from "./scorer.js";

export function gaussianTerm({ count, names }: TermColumns, settings: GaussianSettings): Term<Matrix> {
  return term(names, denseEncoder(), moments(count), gaussian(settings), quadraticScorers);
}
