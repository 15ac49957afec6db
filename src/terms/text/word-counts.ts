// How often each class has each word.

import { indicesWhere, range } from "../../data/take.js";
import { FEWER_WORDS, Vocabulary } from "../../data/text/vocabulary.js";
import { MAX_WORDS } from "../../limits.js";
import { Counts, countsByPosition, keyLimit, subtractTotals, sumEntries } from "../counts/counts.js";
import { type FeatureCounts, type HeldFeatures, heldFeatures } from "../counts/feature-counts.js";
import { type RowCounts, removeCounts } from "../counts/removal.js";
import { checkSaved, listOf, savedNumbers } from "../saved.js";
import type { Statistic } from "../statistic.js";
import { NO_DOCUMENT, type WordBatch } from "./encoder.js";

/** Counts by the codes of a vocabulary, which may also list words that only other rows have met. */
export class WordCounts extends Counts {
  vocabulary: Vocabulary;

  constructor(classes: number, counts?: Float64Array, vocabulary = new Vocabulary()) {
    super(classes, counts);
    this.vocabulary = vocabulary;
  }

  /** The index that counts missing documents, or `size` if there were none. */
  get gap(): number {
    const code = this.vocabulary.codeOf(NO_DOCUMENT);
    return this.has(code) ? code : this.size;
  }

  /** Whether a code, which may be -1, has any count. */
  has(code: number): boolean {
    return code >= 0 && code < this.size && this.total(code) > 0;
  }

  override keyOf(code: number): string {
    return this.vocabulary.word(code);
  }
}

export function wordFeatures(totals: WordCounts): FeatureCounts {
  const { gap, size } = totals;
  return {
    totals,
    features: totals.margins().seen - Number(gap < size),
    list: () => indicesWhere(size, (code) => code !== gap && totals.has(code)),
    areWords: true,
    gapOf: () => gap,
  };
}

/** The words that pass `test`, as if no others had been counted. */
export function someWords(totals: WordCounts, test: (code: number) => boolean): FeatureCounts {
  const { classes, counts, gap, size } = totals;
  const codes = indicesWhere(size, test);
  const classTotals = new Float64Array(classes);
  for (const code of codes) for (let c = 0; c < classes; c++) classTotals[c] += counts[code * classes + c];
  return { totals, features: codes.length, classTotals, list: () => codes, areWords: true, gapOf: () => gap };
}

/** `remedy` is what to do about too many words. */
export function wordCounts(
  remedy = FEWER_WORDS,
  row: RowCounts = "any",
): Statistic<WordBatch, WordCounts, HeldFeatures> {
  const { isEmpty, width } = countsByPosition();
  return {
    kind: "words",
    length: 1,
    footprint: ({ features }) => features,
    limit: keyLimit(MAX_WORDS, () => "different words", remedy),
    empty: (classes) => new WordCounts(classes),
    merge,
    remove: (whole, part, removal) =>
      removeCounts(whole, part, removal, whole.vocabulary.translator(part.vocabulary), row),
    isEmpty,
    width,

    accumulate: (batch, strata) =>
      sumEntries(batch, strata, batch.features, (sums) => [
        new WordCounts(strata.classes, sums.slice(), batch.vocabulary),
      ]) as WordCounts[][],

    heldRows: ({ vocabulary, features }, [totals]) =>
      heldFeatures(totals, range(features).map(totals.vocabulary.translator(vocabulary))),

    subtract(whole, part) {
      if (part.vocabulary !== whole.vocabulary) {
        const aligned = new WordCounts(whole.classes, undefined, whole.vocabulary);
        merge(aligned, part, range(whole.classes));
        Object.assign(part, aligned);
      }
      return subtractTotals(whole, part);
    },

    save(totals) {
      const { values, counts } = totals.extract(totals.seen());
      return { keys: values, counts: listOf(counts) };
    },

    load(saved, classes) {
      const vocabulary = new Vocabulary();
      checkSaved(Array.isArray(saved.keys), "keys");
      for (const [code, word] of saved.keys.entries()) {
        checkSaved(typeof word === "string" && vocabulary.codeOf(word, true) === code, "keys");
      }
      return new WordCounts(classes, savedNumbers(saved, "counts", vocabulary.size * classes), vocabulary);
    },
  };
}

function merge(into: WordCounts, from: WordCounts, positions: ArrayLike<number>): void {
  if (into.vocabulary.size === 0) into.vocabulary = from.vocabulary;
  const { vocabulary } = into;
  // Counts without keys are placed by their indices.
  const place = vocabulary.translator(from.vocabulary, true) as (code: unknown) => number;
  into.absorb(from, positions, vocabulary === from.vocabulary ? undefined : place);
}
