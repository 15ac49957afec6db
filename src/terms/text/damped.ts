// A text's tokens repeat one another's evidence, so their sum is damped: it is multiplied by 3 / sqrt(known tokens).

import type { WordLimits } from "../../data/text/options.js";
import type { HeldFeatures } from "../counts/feature-counts.js";
import type { FeatureLikelihood, Likelihood, Shortcut } from "../likelihood.js";
import type { TokenParameters } from "./token-scorer.js";
import { heldTokens, type TokenKind, tokenFeatures } from "./tokens.js";
import { chooseWords } from "./word-choice.js";
import type { WordCounts } from "./word-counts.js";

function scale(known: number): number {
  return 3 / Math.sqrt(Math.max(known, 1));
}

/**
 * Over the tokens of one kind, among those that `limits` choose from all kinds. As one term among several, it never has
 * the priors left out.
 */
export function damped(
  likelihood: FeatureLikelihood,
  kind: TokenKind,
  limits: WordLimits,
  { describes = false } = {},
): Likelihood<readonly WordCounts[], TokenParameters, HeldFeatures> {
  return ([totals], context) => {
    const choice = chooseWords(totals, limits);
    const counts = tokenFeatures(totals, kind, choice?.kept);
    const estimate = likelihood(counts, context);

    function dampedShortcut(shortcut: Shortcut<HeldFeatures>): Shortcut<HeldFeatures> {
      const sums = new Float64Array(totals.classes);
      return (row, own, weight, joint) => {
        const held = choice ? choice.without(row, weight) : row;
        if (!held) return false;
        const tokens = heldTokens(held, totals.vocabulary, kind);
        if (!shortcut(tokens, own, weight, sums.fill(0))) return false;
        const factor = scale(tokens.indices.length);
        for (let c = 0; c < sums.length; c++) joint[c] += factor * sums[c];
        return true;
      };
    }

    return {
      parameters: () => ({ ...estimate.parameters(), totals, kept: choice?.kept, kind, scale }),
      leaveOneOut() {
        const shortcut = estimate.leaveOneOut?.();
        return shortcut && dampedShortcut(shortcut);
      },
      describe: () => (describes ? [{ kind: "terms", ...totals.extract(Array.from(counts.list())) }] : []),
    };
  };
}
