// Only the tables from which a row takes one score for each class are rounded, because no row can magnify their error.
// A weight that a count multiplies, a mean, a scale or a bin's edge stays exact.

import type { Exported } from "../parameters.js";
import { pack } from "./pack.js";

type Term = Exported["terms"][number];

/** The most by which rounding moves a class's score. A probability moves by at most half as much. */
const MOST_ERROR = 1.9e-4;
/** A term with no more scores than this has little to save, and keeps its ties exactly. */
const FEW_SCORES = 256;

export function rounded({ terms, classes }: Exported): Term[] {
  const large = terms.filter((term) => tablesOf(term).reduce((sum, { scores }) => sum + scores.length, 0) > FEW_SCORES);
  return terms.map((term) => {
    if (!large.includes(term)) return term;
    const weight = Math.max(Math.abs(term.weight), Math.abs(term.gapWeight ?? 0));
    const allowed = MOST_ERROR / (large.length * tablesOf(term).length * weight);
    const unit = Math.min(1, 2 ** Math.floor(Math.log2(2 * allowed)));
    const tables = tablesOf(term).map((table) => ({ ...table, scores: inUnits(table.scores, classes.length, unit) }));
    return Object.assign({}, term, { tables });
  });
}

function tablesOf(term: Term): readonly { readonly scores: Float64Array }[] {
  return "tables" in term ? term.tables : [];
}

/**
 * Only the differences between classes count, so a row may be less its first score. That makes zeros of one class, but
 * spoils repeats in the others, and so it is done where it packs smaller.
 */
function inUnits(scores: Float64Array, classes: number, unit: number): Float64Array {
  const round = (score: number): number => Math.round(score / unit) * unit;
  const plain = scores.map(round);
  const relative = scores.map((score, at) => {
    const first = scores[at - (at % classes)];
    return round(first === -Infinity ? score : score - first);
  });
  return pack(relative, classes)[0].length < pack(plain, classes)[0].length ? relative : plain;
}
