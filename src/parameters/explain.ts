import { patternOf } from "./patterns.js";
import { weigh } from "./posterior.js";
import type { Label, ModelParameters, TermParameters, WordsTerm } from "./shapes.js";
import { gapsOf, type RowScorer, type Tally } from "./tally.js";
import { ABSENT_WORDS } from "./words.js";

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

/** A column's name, or what an unnamed one is called. */
export function featureName(feature: string | number): string {
  return typeof feature === "number" ? `x${feature}` : feature;
}

/** By word, and under `undefined` for a column as a whole: the sums by class. */
type Shares = Map<string | undefined, Float64Array>;

/** One contribution for each column, or for each word if the model reads nothing but a document. */
export function contributionsOf(model: ModelParameters, scorers: readonly RowScorer[], tally: Tally): Contribution[] {
  const { input, classes, terms } = model;
  const { row } = tally;
  tally.counted ??= new Map();
  const shares = sharesOf(model, scorers, tally);

  function contribution(name: string, value: Label | null, parts: readonly (Float64Array | undefined)[]): Contribution {
    const contributions = classes.map((_, c) => parts.reduce((sum, part) => sum + (part?.[c] ?? 0), 0));
    return { name, value: Number.isNaN(value) ? null : value, skipped: !parts.some(Boolean), contributions };
  }

  function wordsOf(column: number): Contribution[] | undefined {
    const term = terms.find(
      (each): each is WordsTerm & TermParameters => each.shape === "words" && each.column === column,
    );
    const counts = term && tally.counted?.get(term.tokenizing);
    if (!counts) return undefined;
    const listed: [string, number | null][] = term.absence ? [...counts, [ABSENT_WORDS, null]] : [...counts];
    return listed.map(([word, count]) => contribution(word, count, [shares.get(column)?.get(word)]));
  }

  const ofColumn = (j: number, name: string, value: Label | null): Contribution =>
    contribution(name, value, [...(shares.get(j)?.values() ?? [])]);

  if (terms[0]?.shape === "patterns") return [ofColumn(0, "pattern", patternOf(row, terms[0].width))];
  if (input.form !== "typed" && input.rules[0].holds === "text") return wordsOf(0) ?? [];
  return Array.from(row).flatMap((value, j) => {
    const { holds } = input.rules[input.form === "typed" ? j : 0];
    const words = holds === "text" && wordsOf(j);
    return holds ? { ...ofColumn(j, featureName(input.names?.[j] ?? j), value), ...(words && { words }) } : [];
  });
}

/** Each column's weighed shares, over all the terms. */
function sharesOf(model: ModelParameters, scorers: readonly RowScorer[], tally: Tally): Map<number, Shares> {
  function shareIn(shares: Map<number, Shares>, column: number, word?: string): Float64Array {
    const own: Shares = shares.get(column) ?? new Map();
    const sums = own.get(word) ?? new Float64Array(model.classes.length);
    shares.set(column, own.set(word, sums));
    return sums;
  }

  const all = new Map<number, Shares>();
  const gaps = gapsOf(model, tally.row);
  for (const [t, term] of model.terms.entries()) {
    const weight = gaps ? term.gapWeight : term.weight;
    if (!weight) continue;
    const found = new Map<number, Shares>();
    scorers[t](term, { ...tally, shareOf: (column, word) => shareIn(found, column, word) });
    for (const [column, own] of found) {
      for (const [word, sums] of own) {
        const total = shareIn(all, column, word);
        for (let c = 0; c < sums.length; c++) total[c] += weigh(sums[c], weight);
      }
    }
  }
  return all;
}
