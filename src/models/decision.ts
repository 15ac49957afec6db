// From probabilities to what is predicted, where that is not simply the likeliest class.

import { booleanAmong } from "../data/booleans.js";
import type { Label } from "../data/labels.js";
import { fail, show, showSome } from "../errors.js";
import { advice, option } from "../messages.js";
import { isRecord, type Rule } from "../options.js";
import { choose, isSure } from "../parameters/decide.js";
import type { Threshold } from "../parameters/shapes.js";
import { entriesIn } from "../realms.js";
import { checkSaved } from "../terms/saved.js";
import type { Scored } from "../terms/scoring/posterior.js";

/** A probability for each of some classes. */
export type ByLabel = Readonly<Record<string, number>> | ReadonlyMap<Label, number>;

export interface DecisionOptions {
  /**
   * One class, such as `{ spam: 0.9 }`. It is predicted once its probability reaches that, and otherwise the best of
   * the rest is. `false` drops a model's own threshold.
   */
  readonly threshold?: ByLabel | false;
  /** A row gets no answer if the class that it would get is less likely than this. `false` drops a model's own. */
  readonly minConfidence?: number | false;
}

/** What a model keeps of those options. */
export interface Decision {
  readonly threshold?: { readonly label: string; readonly probability: number };
  readonly minConfidence?: number;
}

/** @internal */
export const probability: Rule = {
  expected: "a number from 0 to 1",
  accepts: (value) => typeof value === "number" && value >= 0 && value <= 1,
};

/** @internal */
export function entriesOf(byLabel: object): [label: Label, probability: number][] {
  return entriesIn(byLabel as ByLabel);
}

/** @internal */
export const decisionRules: Record<keyof DecisionOptions, Rule> = {
  threshold: {
    expected: "one label with a number from 0 to 1, such as { spam: 0.9 }",
    accepts: (value) =>
      value === false ||
      (isRecord(value) && entriesOf(value).length === 1 && probability.accepts(entriesOf(value)[0][1])),
  },
  minConfidence: { ...probability, accepts: (value) => value === false || probability.accepts(value) },
};

/**
 * `own`, with each part that the options give in its place. Nothing, if that leaves no part.
 * @internal
 */
export function overridden(own: Decision | undefined, options: DecisionOptions): Decision | undefined {
  const { threshold: given, minConfidence: least = own?.minConfidence } = options;
  const minConfidence = least === false ? undefined : least;
  const [entry] = given ? entriesOf(given) : [];
  const threshold =
    given === undefined ? own?.threshold : entry && Object.freeze({ label: String(entry[0]), probability: entry[1] });
  if (!threshold && minConfidence === undefined) return undefined;
  return Object.freeze({ ...(threshold && { threshold }), ...(minConfidence !== undefined && { minConfidence }) });
}

/** @internal */
export function loadDecision(saved: unknown): Decision | undefined {
  if (saved === undefined) return undefined;
  checkSaved(isRecord(saved), "decision");
  const { threshold, minConfidence } = saved;
  const whole =
    isRecord(threshold) && typeof threshold.label === "string" && probability.accepts(threshold.probability);
  checkSaved(threshold === undefined || whole, "threshold");
  checkSaved(minConfidence === undefined || probability.accepts(minConfidence), "minConfidence");
  return overridden(structuredClone(saved), {});
}

/**
 * Finds the class that an option names. Flags and keys are text, so a number or a boolean goes by its spelling.
 * @internal
 */
export function classNamer(classes: readonly Label[]): (label: Label) => number | undefined {
  const places = new Map(classes.map((label, c) => [String(label), c]));
  return (label) => {
    const word = String(label).trim();
    const number = word !== "" && typeof classes[0] === "number" ? String(Number(word)) : undefined;
    return places.get(String(label)) ?? places.get(number ?? booleanAmong(word, (other) => places.has(other)) ?? word);
  };
}

/**
 * As `classNamer`, but throws for a label that names no class, and blames the option that it came `under`.
 * @internal
 */
export function classFinder(classes: readonly Label[], under: string): (label: Label) => number {
  const named = classNamer(classes);
  return (label) =>
    named(label) ??
    fail(
      "INVALID_OPTION",
      advice`${option(under)} names ${show(label)}, but the classes are ${showSome(classes, 12)}.`,
    );
}

/**
 * A decision, for some classes.
 * @internal
 */
export class Decider {
  readonly threshold: Threshold | undefined;
  readonly minConfidence: number | undefined;
  readonly #classes: number;

  /** Throws if the threshold's label is none of the classes. */
  constructor({ threshold, minConfidence }: Decision, classes: readonly Label[]) {
    this.threshold = threshold && {
      chosen: classFinder(classes, "threshold")(threshold.label),
      probability: threshold.probability,
    };
    this.minConfidence = minConfidence;
    this.#classes = classes.length;
  }

  /** Puts each row's chosen class in place of its likeliest. */
  apply({ best, probabilities }: Scored): void {
    const { threshold } = this;
    const classes = this.#classes;
    if (threshold)
      for (let i = 0; i < best.length; i++) best[i] = choose(threshold, best[i], probabilities, i * classes, classes);
  }

  /** Whether a block's row is sure enough of its chosen class to get an answer. */
  answers({ best, probabilities }: Scored, index: number): boolean {
    return isSure(probabilities[index * this.#classes + best[index]], this.minConfidence);
  }
}
