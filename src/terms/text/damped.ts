// A text's tokens repeat one another's evidence, so their sum is damped: it is multiplied by 3 / sqrt(known tokens).

import type { WordLimits } from "../../data/text/options.js";
import type { Tokenizing } from "../../parameters/shapes.js";
import { dampedBy } from "../../parameters/words.js";
import type { HeldFeatures } from "../counts/feature-counts.js";
import type { FeatureLikelihood } from "../counts/feature-likelihood.js";
import { countShortcut } from "../counts/held-out.js";
import type { Likelihood, Shortcut } from "../likelihood.js";
import { choosingAgain } from "./held-out.js";
import { KnownWords, type KnownWordsTerm, wordsShape } from "./known-words.js";
import { heldTokens, type TokenKind, tokenFeatures } from "./tokens.js";
import { chooseWords } from "./word-choice.js";
import type { WordCounts } from "./word-counts.js";

const DAMPING = 3;

/**
 * Over the tokens of one kind, among those that `limits` choose from all kinds. As one term among several, it never has
 * the priors left out.
 */
export function damped(
  likelihood: FeatureLikelihood,
  kind: TokenKind,
  tokenizing: Tokenizing,
  limits: WordLimits,
  { describes = false } = {},
): Likelihood<readonly WordCounts[], KnownWordsTerm, HeldFeatures> {
  return ([totals], context) => {
    const choice = chooseWords(totals, limits);
    const counts = tokenFeatures(totals, kind, choice?.kept);
    const estimate = likelihood(counts, context);

    function dampedShortcut(shortcut: Shortcut<HeldFeatures>): Shortcut<HeldFeatures> {
      const sums = new Float64Array(totals.classes);
      return (row, own, weight, joint) => {
        const tokens = heldTokens(row, totals.vocabulary, kind);
        if (!shortcut(tokens, own, weight, sums.fill(0))) return false;
        const factor = dampedBy(DAMPING, tokens.indices.length);
        for (let c = 0; c < sums.length; c++) joint[c] += factor * sums[c];
        return true;
      };
    }

    return {
      parameters() {
        const isKept = (code: number): boolean => (choice ? choice.kept[code] === 1 : totals.has(code));
        const words = new KnownWords(totals, (code) => isKept(code) && kind(totals.vocabulary, code));
        return { ...wordsShape(estimate.parameters(), words, tokenizing, context), damping: DAMPING };
      },
      leaveOneOut() {
        const shortcut = countShortcut(estimate.basis);
        if (!shortcut) return undefined;
        return choice ? choosingAgain(dampedShortcut(shortcut), choice) : dampedShortcut(shortcut);
      },
      describe: () => (describes ? [{ kind: "terms", ...totals.extract(Array.from(counts.list())) }] : []),
    };
  };
}
