// Linear parameters over a text's tokens of one kind, whose sum is scaled by how many of them a row has.

import { indicesWhere } from "../../data/take.js";
import { engine } from "../../engine/backend.js";
import { type Derive, tableOf } from "../counts/derived.js";
import { type Feature, RunningTotal, type Scorer } from "../scorer.js";
import type { WordBatch, WordRow } from "./encoder.js";
import { type WordParameters, wordScorer } from "./scorer.js";
import type { TokenKind } from "./tokens.js";

export interface TokenParameters extends Omit<WordParameters, "absence"> {
  readonly kind: TokenKind;
  /** What multiplies the sum, in a row with this many known tokens of the kind. */
  scale(known: number): number;
}

const ones: Derive = (codes, out) => {
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) out[i] = 1;
};

/** In an explanation, the tokens are the parts of one `feature`. */
export function tokenScorer(parameters: TokenParameters, feature: Feature): Scorer<WordBatch, WordRow> {
  const { classes, totals, kept, weights, kind, scale } = parameters;

  function ofKind(derive: Derive): Derive {
    const keep = (code: number): number => (code >= 0 && kind(totals.vocabulary, code) ? code : -1);
    return (codes, out) => derive(codes.map(keep), out);
  }

  const featureOf = (code: number): number => (totals.has(code) && kept?.[code] !== 0 ? code : -1);
  const summer = wordScorer({ classes, totals, kept, weights: ofKind(weights) }, undefined);
  const counter = wordScorer({ classes: 1, totals, kept, weights: ofKind(ones) }, undefined);

  return {
    bind(batch) {
      const { scratch } = engine();
      const addSums = summer.bind(batch);
      const addKnown = counter.bind(batch);
      return (block, picks, count, joint) =>
        scratch.frame(() => {
          const sums = scratch.zeros(joint.length);
          const known = scratch.zeros(joint.length / classes);
          addSums(block, picks, count, sums);
          addKnown(block, picks, count, known);
          const [from, to] = [sums.array, joint.array];
          for (const r of picks.array.subarray(0, count)) {
            const factor = scale(known.array[r]);
            for (let at = r * classes, end = at + classes; at < end; at++) to[at] += factor * from[at];
          }
        });
    },

    scoreRow({ document, vocabulary }, contributions) {
      if (document === null) return contributions.skip(feature, null);
      const parts = contributions.within(feature, document);
      const tokens = indicesWhere(vocabulary.size, (token) => kind(vocabulary, token));
      const codes = tokens.map(totals.vocabulary.translator(vocabulary)).map(featureOf);
      const table = tableOf(weights, codes, classes);
      const factor = scale(codes.reduce((known, code) => known + Number(code >= 0), 0));
      for (let i = 0; i < tokens.length; i++) {
        // A mere total has no use for the tokens as strings.
        const token = parts instanceof RunningTotal ? i : vocabulary.word(tokens[i]);
        if (codes[i] < 0) parts.skip(token, 1);
        else {
          const sums = parts.add(token, 1);
          for (let c = 0; c < classes; c++) sums[c] += factor * table[i * classes + c];
        }
      }
    },
  };
}
