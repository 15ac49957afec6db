import type { Label } from "../data/labels.js";
import { isMissing } from "../data/records.js";
import { weigh } from "../parameters/posterior.js";
import type { Contributions, Feature, ModelContributions } from "../terms/scorer.js";

/** What one feature of a row says about each class. */
export interface Contribution {
  /** A column's name, `x0`, `x1`, ... for unnamed columns, or a word. */
  name: string;
  /** The cell, or how often the word occurs. */
  value: Label | null;
  /** The cell is missing, or holds something that the model never saw. Its contributions are 0. */
  skipped: boolean;
  /** Log-likelihoods, in the order of `classes`. */
  contributions: number[];
  /** In a text column, the words that `contributions` sums. */
  words?: Contribution[];
}

/** Per class, `baseline` plus every feature's contribution is the joint log probability. */
export interface Explanation<L extends Label = Label> {
  predicted: L;
  classes: L[];
  baseline: number[];
  features: Contribution[];
}

/** @internal */
export function featureName(feature: Feature): string {
  return typeof feature === "number" ? `x${feature}` : feature;
}

/**
 * Keeps each feature apart.
 * @internal
 */
export class Itemized implements ModelContributions {
  readonly #classes: number;
  readonly #items: { feature: Feature; value: unknown; sums?: Float64Array; parts?: Itemized }[] = [];

  constructor(classes: number) {
    this.#classes = classes;
  }

  add(feature: Feature, value: unknown): Float64Array {
    const sums = new Float64Array(this.#classes);
    this.#items.push({ feature, value, sums });
    return sums;
  }

  skip(feature: Feature, value: unknown): void {
    this.#items.push({ feature, value });
  }

  within(feature: Feature, value: unknown): Contributions {
    const parts = new Itemized(this.#classes);
    this.#items.push({ feature, value, parts });
    return parts;
  }

  weigh(weight: number, score: (contributions: Contributions) => void): void {
    const first = this.#items.length;
    score(this);
    this.#scale(weight, first);
  }

  #scale(weight: number, first: number): void {
    for (const { sums, parts } of this.#items.slice(first)) {
      sums?.set(sums.map((sum) => weigh(sum, weight)));
      if (parts) parts.#scale(weight, 0);
    }
  }

  contributions(): Contribution[] {
    return this.#items.map(({ feature, value, sums, parts }) => {
      const words = parts?.contributions();
      const sumOfWords = (c: number): number => (words ?? []).reduce((sum, word) => sum + word.contributions[c], 0);
      return {
        name: featureName(feature),
        value: isMissing(value) ? null : (value as Label),
        skipped: !sums && (words ?? []).every((word) => word.skipped),
        contributions: Array.from({ length: this.#classes }, (_, c) => sums?.[c] ?? sumOfWords(c)),
        ...(words && { words }),
      };
    });
  }
}
