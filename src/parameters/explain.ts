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

/** One row's weighed scores by class, over all the terms. What no term scored is absent. */
interface Shares {
  readonly byColumn: (number[] | undefined)[];
  /** By column, and then by word. */
  readonly byWord: (Map<string, number[]> | undefined)[];
}

/** What one term gives a column, or one of its words, before it is weighed. */
interface Part {
  readonly column: number;
  readonly word?: string;
  readonly sums: Float64Array;
  /** The last turn of a term that added to `sums`. */
  turn: number;
}

/** Gives a function from a row to a contribution for each column, or for each word if the model reads only a document. */
export function explainerOf(model: ModelParameters, scorers: readonly RowScorer[]): (tally: Tally) => Contribution[] {
  const { input, classes, terms } = model;
  const sharesOf = sharerOf(model, scorers);

  function contribution(name: string, value: Label | null, share: number[] | undefined): Contribution {
    const contributions = share ?? classes.map(() => 0);
    return { name, value: Number.isNaN(value) ? null : value, skipped: !share, contributions };
  }

  function wordsOf(column: number, { counted }: Tally, { byWord }: Shares): Contribution[] | undefined {
    const term = terms.find(
      (each): each is WordsTerm & TermParameters => each.shape === "words" && each.column === column,
    );
    const counts = term && counted?.get(term.tokenizing);
    if (!counts) return undefined;
    const words: Contribution[] = [];
    for (const [word, count] of counts) words.push(contribution(word, count, byWord[column]?.get(word)));
    if (term.absence) words.push(contribution(ABSENT_WORDS, null, byWord[column]?.get(ABSENT_WORDS)));
    return words;
  }

  return (tally) => {
    const { row } = tally;
    tally.counted ??= new Map();
    const shares = sharesOf(tally);
    const [first] = terms;
    if (first?.shape === "patterns") return [contribution("pattern", patternOf(row, first.width), shares.byColumn[0])];
    if (input.form !== "typed" && input.rules[0].holds === "text") return wordsOf(0, tally, shares) ?? [];
    const features: Contribution[] = [];
    for (let j = 0; j < row.length; j++) {
      const { holds } = input.rules[input.form === "typed" ? j : 0];
      if (!holds) continue;
      const feature = contribution(featureName(input.names?.[j] ?? j), row[j], shares.byColumn[j]);
      const words = holds === "text" && wordsOf(j, tally, shares);
      features.push(words ? { ...feature, words } : feature);
    }
    return features;
  };
}

/** A column's part serves every term and row, because making a typed array costs more than scoring a cell. */
function sharerOf(model: ModelParameters, scorers: readonly RowScorer[]): (tally: Tally) => Shares {
  const { input, classes, terms } = model;
  // A copy of these is already an array of floats.
  const floats = classes.map(() => 0.5);
  const ofColumns = new Array<Part | undefined>(input.count);
  let parts: Part[] = [];
  let turn = 0;

  function newPart(column: number, word?: string): Part {
    const part = { column, word, sums: new Float64Array(classes.length), turn: 0 };
    if (word === undefined) ofColumns[column] = part;
    return part;
  }

  function shareOf(column: number, word?: string): Float64Array {
    const part = (word === undefined && ofColumns[column]) || newPart(column, word);
    if (part.turn !== turn) {
      part.turn = turn;
      for (let c = 0; c < classes.length; c++) part.sums[c] = 0;
      parts.push(part);
    }
    return part.sums;
  }

  function withPart(share: number[] | undefined, { sums }: Part, weight: number): number[] {
    const total = share ?? floats.slice();
    for (let c = 0; c < sums.length; c++) total[c] = (share ? share[c] : 0) + weigh(sums[c], weight);
    return total;
  }

  return ({ row, sums, counted, overflow }) => {
    const { byColumn, byWord }: Shares = { byColumn: new Array(input.count), byWord: [] };
    const tally = { row, sums, counted, overflow, shareOf };
    const gaps = gapsOf(model, row);
    for (let t = 0; t < terms.length; t++) {
      const weight = gaps ? terms[t].gapWeight : terms[t].weight;
      if (!weight) continue;
      turn++;
      parts = [];
      scorers[t](terms[t], tally);
      for (const part of parts) {
        const { column, word } = part;
        byColumn[column] = withPart(byColumn[column], part, weight);
        if (word === undefined) continue;
        byWord[column] ??= new Map();
        byWord[column].set(word, withPart(byWord[column].get(word), part, weight));
      }
    }
    return { byColumn, byWord };
  };
}
