// The words of a text as terms. The vocabulary is whatever the training rows have counted.

import { Dictionary } from "../data/dictionary.js";
import type { Label } from "../data/labels.js";
import { analyzerFor, type TokenOptions } from "../data/tokenizer.js";
import { checkLimit, MAX_WORDS } from "../limits.js";
import { copyEntries } from "./count-columns.js";
import type { CountInput, Terms } from "./counts.js";
import { type Key, keyedTally, type Tally } from "./tally.js";

export type Document = string | null;

export function documentOf(cell: Label | null): Document {
  return cell === null ? null : String(cell);
}

export interface WordSettings extends TokenOptions {
  /** The column's name, where the text is one column among others. */
  readonly name?: string;
  /** Counts a word once per document, and counts missing documents. */
  readonly presence?: boolean;
}

/** The key that counts missing documents. No word is empty. */
const MISSING = "";

export function words(settings: WordSettings): Terms<readonly Document[], Document> {
  const { name, presence } = settings;
  const analyze = analyzerFor(settings);
  const features = (tally: Tally): number[] => tally.seen().filter((index) => tally.keys?.keys[index] !== MISSING);
  const gapOf = (tally: Tally): number => (tally.find(MISSING) < 0 ? tally.size : tally.find(MISSING));

  function encode(documents: readonly Document[]): CountInput {
    const keys = new Dictionary<Key>();
    const indptr = new Int32Array(documents.length + 1);
    const indices: number[] = [];
    const counts: number[] = [];
    /** Per word, its latest entry. */
    const latest: number[] = [];
    for (const [r, document] of documents.entries()) {
      for (const term of document !== null ? analyze(document) : presence ? [MISSING] : []) {
        const code = keys.add(term);
        if (code === latest.length || latest[code] < indptr[r]) {
          latest[code] = indices.push(code) - 1;
          counts.push(1);
        } else if (!presence) counts[latest[code]]++;
      }
      indptr[r + 1] = indices.length;
      checkLimit(keys.size, MAX_WORDS, "different words", "Use shorter n-grams, or leave the column out.");
    }
    const sparse = { indptr, indices: new Int32Array(indices), data: new Float64Array(counts) };
    return {
      keys,
      features: keys.size,
      stored: indices.length,
      rows: documents.length,
      width: 2 + (2 * indices.length) / Math.max(1, documents.length),
      footprint: keys.size,
      stage: (rows) => copyEntries(sparse, rows),
    };
  }

  return {
    statistic: keyedTally,
    encode,
    features,

    gaps(tally) {
      const gap = gapOf(tally);
      return () => gap;
    },

    locate(input, tally) {
      const keys = input.keys as Dictionary<Key>;
      const located = tally.locate(keys, input.features);
      if (keys.find(MISSING) >= 0) located[keys.find(MISSING)] = gapOf(tally);
      return located;
    },

    read(document, tally, contributions, visit) {
      if (document === null) {
        if (name !== undefined) contributions.skip(name, null);
        return undefined;
      }
      const counts = new Map<string, number>();
      for (const term of analyze(document)) counts.set(term, presence ? 1 : (counts.get(term) ?? 0) + 1);
      const inner = name === undefined ? contributions : contributions.within(name, document);
      for (const [term, count] of counts) {
        const index = tally.find(term);
        if (index < 0) inner.skip(term, count);
        else visit(index, count, inner.add(term, count));
      }
      return inner;
    },

    describe: (tally) => ({ kind: "terms", feature: name ?? "text", ...tally.extract(features(tally)) }),
  };
}
