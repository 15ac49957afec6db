import { counted, fail } from "../errors.js";
import { flag, isList, nonNegative, type Rule } from "../options.js";
import type { ModelSpec, Settings } from "./spec.js";

/** Fixed priors in the order of `classes`, or equal ones. With `null` they follow the class frequencies. */
export type Priors = readonly number[] | "uniform" | null;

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
  expected: 'an array of probabilities that sum to 1, or "uniform"',
  accepts: (value) => value === null || value === "uniform" || Math.abs(sumOf(value) - 1) <= 1e-5,
};

/** @internal */
export const priorRules: Record<keyof PriorOptions, Rule> = {
  fitPrior: flag,
  classPrior: { expected: "an array of probabilities", accepts: (value) => value === null || sumOf(value) > 0 },
};

/** @internal */
export function priorsOf(options: PriorOptions & { readonly priors?: Priors }): ModelSpec["priors"] {
  return options.priors ?? options.classPrior ?? (options.fitPrior ? undefined : "uniform");
}

/**
 * The options that give a model these priors. Some models have only scikit-learn's names for them.
 * @internal
 */
export function priorSettings({ deriveOnly }: ModelSpec, priors: NonNullable<Priors>): Settings {
  if (deriveOnly.includes("priors")) return { priors };
  return priors === "uniform" ? { fitPrior: false, classPrior: undefined } : { classPrior: priors };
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
