import { Fit } from "./fit.js";

/** A fit without whatever its terms never score. The two share their other totals, so neither is added to again. */
export function pruned(fit: Fit): Fit {
  const { spec, columns, terms, labels, summary, calibration } = fit;
  const totals = [...summary.totals];
  for (const [t, { prune, positions }] of terms.list.entries()) {
    if (prune && !terms.shares(t)) for (const i of positions) totals[i] = prune(totals[i]);
  }
  const smaller = new Fit(spec, columns, terms, labels, { ...summary, totals });
  fit.freeze();
  smaller.freeze();
  return smaller.calibrate(calibration);
}
