// A text as one bag of words.

import type { WordOptions } from "../../data/text/options.js";
import { tokenizingOf } from "../../data/text/tokenizer.js";
import { FEWER_WORDS, SHORTER_NGRAMS } from "../../data/text/vocabulary.js";
import type { FeatureLikelihood } from "../counts/feature-likelihood.js";
import { type Term, term } from "../term.js";
import { type Document, wordEncoder } from "./encoder.js";
import { KnownWords, wordsShape } from "./known-words.js";
import { wordScorers } from "./scorer.js";
import { chooseWords, pruneWords } from "./word-choice.js";
import { someWords, type WordCounts, wordCounts, wordFeatures } from "./word-counts.js";

/** With `presence`, the likelihood asks only which words a document has. `name` is for one column among others. */
export function wordsTerm(
  { name, presence = false, ...options }: WordOptions & { name?: string; presence?: boolean },
  likelihood: FeatureLikelihood,
): Term<readonly Document[]> {
  const remedy = (options.ngramRange?.[1] ?? 1) > 1 ? SHORTER_NGRAMS : FEWER_WORDS;
  const statistic = wordCounts(remedy, presence ? "each once" : "any");
  const tokenizing = tokenizingOf(options, presence || options.binary);
  const parts = term(
    name === undefined ? undefined : [name],
    wordEncoder(tokenizing, { countsGaps: presence, remedy }),
    options.minCount || options.maxFeatures ? prunable(statistic) : statistic,
    ([totals], context) => {
      const choice = chooseWords(totals, options);
      const isKept = choice && ((code: number): boolean => choice.kept[code] === 1);
      const counts = isKept ? someWords(totals, isKept) : wordFeatures(totals);
      const estimate = likelihood(counts, context);
      return {
        ...estimate,
        parameters: () => wordsShape(estimate.parameters(), new KnownWords(totals, isKept), tokenizing, context),
        basis: choice ? { kind: "chosen words", counts: estimate.basis, choice } : estimate.basis,
        describe: () => [{ kind: "terms", ...totals.extract(Array.from(counts.list())) }],
      };
    },
    wordScorers,
  );
  const prune = (totals: WordCounts): WordCounts => pruneWords(totals, options);
  return {
    ...parts,
    title: name ?? "text",
    indivisible: true,
    prune,
    encoding: { tokenizing, countsGaps: presence },
  };
}

/** Counts do not tell whether they were pruned, so a refusal to unlearn names that cause too. */
function prunable(statistic: ReturnType<typeof wordCounts>): ReturnType<typeof wordCounts> {
  const note = "If the model was pruned, it has lost words of theirs: unlearn from the model as it was before.";
  return { ...statistic, remove: (whole, part, removal) => statistic.remove(whole, part, removal.noting(note)) };
}
