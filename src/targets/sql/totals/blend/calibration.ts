// The blend's weights, from a sample of the rows.

import type { Label } from "../../../../data/labels.js";
import { type Calibration, UNCALIBRATED } from "../../../../models/calibration/calibration.js";
import { Calibrator } from "../../../../models/calibration/calibrator.js";
import { weightsToLeaveOut } from "../../../../models/calibration/copies.js";
import { INNER_FOLDS } from "../../../../models/calibration/inner-folds.js";
import { Fit } from "../../../../models/fit.js";
import { joinRows } from "../../../../models/rows/kept-rows.js";
import type { Summary } from "../../../../models/terms.js";
import { countWords } from "../../../../parameters/tokens.js";
import type { WordCounts } from "../../../../terms/text/word-counts.js";
import { sum } from "../../../../validation/metrics/metrics.js";
import type { SampledRow } from "../sample.js";

export interface Training {
  readonly sample: readonly SampledRow[];
  /** The fold that the model has not learned, if there is one. */
  readonly tested?: number;
  /** Each fold's own totals, where folds keep groups together. A row is then scored without the folds of its group. */
  readonly grouped?: readonly Summary[];
}

export function calibrationOf(fit: Fit, { sample, tested, grouped }: Training): Calibration {
  const { spec, columns, terms, labels, summary } = fit;
  const rows = sample.filter(({ fold }) => fold !== tested);
  if (rows.length === 0) return UNCALIBRATED;
  const batch = fit.encode(joinRows(rows, spec, columns));
  const weights = Float64Array.from(rows, ({ weight }) => weight);
  const codesOf = (test: (row: SampledRow) => boolean): Int32Array =>
    Int32Array.from(rows, (row) => (test(row) ? row.own : -1));
  const calibrator = new Calibrator(fit);
  if (grouped) {
    for (const inner of new Set(rows.map(({ fold }) => fold % INNER_FOLDS))) {
      const others = terms.empty(labels.length);
      for (const [fold, part] of grouped.entries())
        if (fold !== tested && fold % INNER_FOLDS !== inner) terms.merge(others, part);
      if (others.rows === 0) continue;
      const codes = codesOf(({ fold }) => fold % INNER_FOLDS === inner);
      calibrator.addOutOfFold(new Fit(spec, columns, terms, labels, others).freeClassifier, batch, { codes, weights });
    }
  } else {
    const copied = rows.map((row) => ({ ...row, copies: sum(row.copies.filter((_, fold) => fold !== tested)) }));
    const codes = codesOf(({ cells, own }) => wasCounted(fit, cells, own));
    calibrator.addHeldOut(
      fit.freeClassifier,
      batch,
      { codes, weights },
      weightsToLeaveOut(copied, summary.rows, spec, columns),
    );
  }
  return calibrator.finish();
}

/** An engine may normalise a text otherwise than we do. Words that it did not count cannot be taken out again. */
function wasCounted({ spec, columns, terms, summary }: Fit, cells: readonly (Label | null)[], own: number): boolean {
  return terms.list.every(({ encoding, positions: [j] }, t) => {
    if (terms.shares(t) || spec.holds(columns, j) !== "text") return true;
    const words = cells[j] === null ? [] : countWords(String(cells[j]), encoding?.tokenizing ?? {}).keys();
    const { counts, classes, vocabulary: known } = summary.totals[j] as WordCounts;
    const codes = Array.from(words, (word) => known.codeOf(word));
    return codes.every((code) => code >= 0 && counts[code * classes + own] > 0);
  });
}
