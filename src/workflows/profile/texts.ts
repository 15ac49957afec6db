// A column of text, of which a bounded sample is kept.

import { TextNB } from "../../models/estimators/text-nb.js";
import type { FrequencyDistribution } from "../../terms/likelihood.js";
import { Crosstab, Evidence } from "./crosstab.js";

const MOST_CHARACTERS = 10_000;
/** In characters, of which each document is charged some more for being kept at all. */
const ROOM = 4_000_000;
const OVERHEAD = 200;
const FOLDS = 5;

interface Document {
  readonly text: string;
  readonly c: number;
  readonly weight: number;
  /** Between 0 and 1. It is kept while that is below its class's rate. */
  readonly draw: number;
}

interface ClassSample {
  documents: Document[];
  seen: number;
  rate: number;
  weight: number;
}

/** Multiples of the golden ratio, which spread evenly over [0, 1) and follow no period of the rows. */
const spread = (index: number): number => (Math.imul(index, 2654435769) >>> 0) / 2 ** 32;
const sizeOf = (documents: readonly Document[]): number =>
  documents.reduce((size, { text }) => size + text.length + OVERHEAD, 0);

/** When it is full, the class that has most documents gives up half, so a rare class keeps all of its own. */
export class TextSample {
  readonly #classes = new Map<number, ClassSample>();
  #size = 0;
  #room = ROOM;

  add(text: string, c: number, weight: number): void {
    const sample = this.#classes.get(c) ?? { documents: [], seen: 0, rate: 1, weight: 0 };
    this.#classes.set(c, sample);
    sample.weight += weight;
    const draw = spread(sample.seen++);
    if (draw >= sample.rate) return;
    // A slice of a string would keep all of it alive.
    const kept = { text: structuredClone(text.slice(0, MOST_CHARACTERS)), c, weight, draw };
    sample.documents.push(kept);
    this.#size += sizeOf([kept]);
    while (this.#size > this.#room) this.#thin();
  }

  #thin(): void {
    const largest = [...this.#classes.values()].reduce((a, b) => (b.documents.length > a.documents.length ? b : a));
    if (largest.documents.length === 1) {
      this.#room *= 2;
      return;
    }
    largest.rate /= 2;
    this.#size -= sizeOf(largest.documents.filter(({ draw }) => draw >= largest.rate));
    largest.documents = largest.documents.filter(({ draw }) => draw < largest.rate);
  }

  /** The sample, weighted so that each class has the weight of all its documents. */
  #documents(): Document[] {
    return [...this.#classes.values()].flatMap(({ documents, rate, weight: whole }) => {
      const scale = rate === 1 ? 1 : whole / documents.reduce((sum, { weight }) => sum + weight, 0);
      return documents.map((document) => ({ ...document, weight: document.weight * scale }));
    });
  }

  /**
   * Counts the class that each document is given by a model that has not learned it. If the sample is not the whole
   * column, `rows` says how many rows it is the evidence of.
   */
  outOfFold(): { crosstab: Crosstab<number>; rows?: number } {
    const documents = this.#documents();
    const crosstab = new Crosstab<number>();
    const evidence = new Evidence();
    for (let fold = 0; fold < FOLDS; fold++) {
      const isHeld = (_: Document, i: number): boolean => Math.floor(spread(i) * FOLDS) === fold;
      const [held, others] = [documents.filter(isHeld), documents.filter((document, i) => !isHeld(document, i))];
      const predicted = held.length > 0 && others.length > 0 ? learn(others).predict(held.map(({ text }) => text)) : [];
      for (const [i, { c, weight }] of held.entries()) {
        crosstab.add(predicted[i] ?? -1, c, weight);
        evidence.add(weight);
      }
    }
    const thinned = [...this.#classes.values()].some(({ rate }) => rate < 1);
    return { crosstab, rows: thinned ? Math.min(evidence.rows, documents.length) : undefined };
  }

  /** The counts of its words, and the classes that they follow. */
  words(): { distribution: FrequencyDistribution; classes: number[] } {
    const model = learn(this.#documents());
    return { distribution: model.fitted.describe()[0] as FrequencyDistribution, classes: model.classes };
  }
}

/** With equal priors, since a model that always names the commonest class would hide what the words say. */
function learn(documents: readonly Document[]): TextNB<number> {
  const mean = documents.reduce((sum, { weight }) => sum + weight, 0) / documents.length;
  return new TextNB({ binary: true, alpha: 0.1, priors: "uniform" }).fit(
    documents.map(({ text }) => text),
    documents.map(({ c }) => c),
    { sampleWeight: documents.map(({ weight }) => weight / mean) },
  );
}
