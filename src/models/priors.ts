import { counted, fail } from "../errors.js";
import { flag, isList, nonNegative, type Rule } from "../options.js";
import type { ModelSpec } from "./spec.js";

export interface PriorOptions {
  /** Whether the priors follow the class frequencies (the default) or are uniform. */
  readonly fitPrior?: boolean;
  /** Fixed priors, in the order of `classes`. */
  readonly classPrior?: readonly number[] | null;
}

function sumOf(value: unknown): number {
  const list = isList(value) ? Array.from(value) : [];
  return list.every(nonNegative.accepts) ? (list as number[]).reduce((sum, prior) => sum + prior, 0) : 0;
}

/** @internal */
export const probabilities: Rule = {
  expected: "an array of probabilities that sum to 1",
  accepts: (value) => value === null || Math.abs(sumOf(value) - 1) <= 1e-5,
};

/** @internal */
export const priorRules: Record<keyof PriorOptions, Rule> = {
  fitPrior: flag,
  classPrior: { expected: "an array of probabilities", accepts: (value) => value === null || sumOf(value) > 0 },
};

/** @internal */
export function priorsOf({ fitPrior, classPrior }: PriorOptions): ModelSpec["priors"] {
  return classPrior ?? (fitPrior ? undefined : "uniform");
}

/**
 * Fixed priors need a class each, though some of those may be yet to come.
 * @internal
 */
export function checkPriorCount({ name, priors }: ModelSpec, classes: number, when: "so far" | "in all"): void {
  if (!Array.isArray(priors) || priors.length === classes || (priors.length > classes && when === "so far")) return;
  const found = counted(classes, "class", "classes");
  fail("INVALID_OPTION", `${name} has ${counted(priors.length, "prior")}, but the data has ${found}.`);
}

/**
 * Each class's prior, given its total weight. A class of weight 0 is impossible, whatever prior is set for it.
 * @internal
 */
export function priorsFor(spec: ModelSpec, weights: Float64Array): Float64Array {
  const { priors } = spec;
  checkPriorCount(spec, weights.length, "in all");
  const present = weights.map((weight) => (weight > 0 ? 1 : 0));
  const fixed = Array.isArray(priors) ? present.map((one, c) => one * priors[c]) : present;
  const shares = priors === undefined ? weights : fixed.some((share) => share > 0) ? fixed : present;
  const total = shares.reduce((sum, share) => sum + share, 0);
  return shares.map((share) => share / total);
}
