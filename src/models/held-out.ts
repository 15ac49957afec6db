// Scores training rows as if each in turn had not been learned. Only validation and calibration import this.

import { countTo } from "../data/take.js";
import { fail } from "../errors.js";
import type { Row } from "../parameters/tally.js";
import type { Batch } from "../terms/batches/batch.js";
import { countShortcut } from "../terms/counts/held-out.js";
import { bindNormals } from "../terms/gaussian/held-out.js";
import { TOO_LARGE } from "../terms/gaussian/moments.js";
import type { CountBasis, Shortcut, WordBasis } from "../terms/likelihood.js";
import type { HeldOutScorer } from "../terms/scorer.js";
import { rowByRow } from "../terms/scoring/held-out.js";
import { asTheyAre } from "../terms/scoring/members.js";
import { wordShortcut } from "../terms/text/held-out.js";
import type { Classifier, TermEstimate } from "./classifier.js";
import type { ModelBatch, ModelBlock } from "./terms.js";

/** For a batch of training rows. Returns nothing if some term must be counted again for every row. */
export function bindHeldOut({ estimates }: Classifier, { byTerm }: ModelBatch): HeldOutScorer<ModelBlock> | undefined {
  const bound = estimates.map((estimate, t) => bindTerm(estimate, byTerm[t]));
  if (!bound.every((score) => score !== undefined)) return undefined;
  return (block, own, weights, joint) => {
    for (let t = 0; t < bound.length; t++) bound[t](block.byTerm[t], own, weights, joint);
  };
}

/**
 * Each member's own scores, unweighed. Rows that the classifier has `learned` are taken out. Returns nothing if some term
 * cannot do that.
 */
export function bindMembers(
  { terms, estimates }: Classifier,
  { byTerm }: ModelBatch,
  learned: boolean,
): HeldOutScorer<ModelBlock>[] | undefined {
  const bound = estimates.map((fitted, t): HeldOutScorer | undefined => {
    if (fitted.estimate.silent) return () => {};
    return learned
      ? bindTerm(fitted, byTerm[t])
      : asTheyAre(fitted.scorer.bind(byTerm[t]), fitted.estimate.constant?.());
  });
  if (!bound.every((score) => score !== undefined)) return undefined;
  return terms.members.map((_, m) => (block, own, weights, joint) => {
    for (const [t, score] of bound.entries()) if (terms.memberOf[t] === m) score(block.byTerm[t], own, weights, joint);
  });
}

/** A shortcut can take as long to make as a table, and serves every batch. */
const shortcuts = /* @__PURE__ */ new WeakMap<TermEstimate, Shortcut | undefined>();

function bindTerm(fitted: TermEstimate, batch: Batch): HeldOutScorer | undefined {
  const { estimate, term, totals, context } = fitted;
  const classes = context.weights.length;
  const { basis } = estimate;
  if (basis?.kind === "normals") return bindNormals(basis, classes) as HeldOutScorer;
  if (estimate.bindHeldOut) return estimate.bindHeldOut(batch, fitted.scorer);
  if (!shortcuts.has(fitted))
    shortcuts.set(fitted, (basis ? shortcutOf(basis) : estimate.leaveOneOut?.()) ?? bySubtracting(fitted));
  const shortcut = shortcuts.get(fitted);
  if (!shortcut) return undefined;
  const read = term.statistic.heldRows(batch, totals);
  return rowByRow(classes, (block, index, own, weight, sums) =>
    shortcut(read(block, index, own, weight), own, weight, sums),
  );
}

function shortcutOf(basis: CountBasis | WordBasis): Shortcut | undefined {
  return (basis.kind === "chosen words" ? wordShortcut(basis) : countShortcut(basis)) as Shortcut | undefined;
}

/** Any likelihood of a small statistic can take the row out of the totals, and estimate again. */
function bySubtracting({ term, totals, context }: TermEstimate): Shortcut | undefined {
  const { totalsOf, subtract } = term.statistic;
  if (!(totalsOf && subtract)) return undefined;
  const { weights } = context;
  // The held row has only the term's own columns.
  const columns = countTo(term.columns.length);
  return (row, own, weight, sums) => {
    const rest = totalsOf(row, own, weight, weights.length);
    if (rest.some((part, j) => subtract(totals[j], part) === "lost")) return false;
    const estimate = term.likelihood(rest, { ...context, columns, weights: weights.with(own, weights[own] - weight) });
    term.scorers.row(estimate.parameters(), { row: row as Row, sums, overflow: () => fail("INVALID_DATA", TOO_LARGE) });
    return true;
  };
}
