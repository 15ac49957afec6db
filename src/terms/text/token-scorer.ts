// Scores a term of words whose sum is damped by how many of them a row has.

import { engine } from "../../engine/backend.js";
import type { Derive } from "../../parameters/shapes.js";
import { dampedBy, scoreWords } from "../../parameters/words.js";
import type { Scorers } from "../scorer.js";
import type { WordBatch } from "./encoder.js";
import type { KnownWordsTerm } from "./known-words.js";
import { bindWords } from "./scorer.js";

const ones: Derive = (codes, out) => {
  for (let i = 0; i < codes.length; i++) if (codes[i] >= 0) out[i] = 1;
};

export const dampedScorers: Scorers<KnownWordsTerm, WordBatch> = {
  row: scoreWords,
  block: (term, { classes }) => ({
    bind(batch) {
      const { scratch } = engine();
      const addSums = bindWords(term, classes, batch);
      const addKnown = bindWords({ ...term, weights: ones }, 1, batch);
      return (block, picks, count, joint) =>
        scratch.frame(() => {
          const sums = scratch.zeros(joint.length);
          const known = scratch.zeros(joint.length / classes);
          addSums(block, picks, count, sums);
          addKnown(block, picks, count, known);
          const [from, to] = [sums.array, joint.array];
          for (const r of picks.array.subarray(0, count)) {
            const factor = dampedBy(term.damping as number, known.array[r]);
            for (let at = r * classes, end = at + classes; at < end; at++) to[at] += factor * from[at];
          }
        });
    },
  }),
};
