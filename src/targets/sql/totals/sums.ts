// Sums of columns of counts, for rates and for the models of count matrices.

import { type Binarize, countOf } from "../../../terms/counts/encoder.js";
import { byFold, type Counter, type Feature, originOf } from "./counter.js";
import type { Measured, Measures, Scanner } from "./scanner.js";

/** Each column's sum, and the weight of its filled cells. */
export const countSums: Counter = async (scanner, features) => {
  const measured = await measure(scanner, features, undefined, (x) => ({
    total: scanner.sum(x),
    filled: scanner.filled(x),
  }));
  const strata = await scanner.strata();
  return measured.map(({ total, filled }) => byFold(strata, (of) => ({ sums: of(total), counts: of(filled) })));
};

/** One table: each column's sum and then, where only presence counts, the weight of each one's missing cells. */
export const countColumns: Counter = async (scanner, features) => {
  const { binarize } = features[0].encoding;
  const measured = await measure(scanner, features, binarize, (x) => ({
    total:
      typeof binarize === "number" ? scanner.weightWhere(`${x} > ${scanner.dialect.double(binarize)}`) : scanner.sum(x),
    missing: scanner.weightWhere(`${x} IS NULL`),
  }));
  const rows = [
    ...measured.map(({ total }) => total),
    ...(binarize === undefined ? [] : measured.map(({ missing }) => missing)),
  ];
  return [byFold(await scanner.strata(), (of) => ({ counts: rows.flatMap(of) }))];
};

/** Also refuses the cells that a local fit would, by each column's extremes. */
async function measure<Name extends string>(
  scanner: Scanner,
  features: readonly Feature[],
  binarize: Binarize,
  measures: Measures<Name>,
): Promise<Measured<Name>[]> {
  const measured = await scanner.measure<Name | "low" | "high">(
    features.map((feature) => scanner.relation.number(feature)),
    (x) => ({ ...measures(x), low: `min(${scanner.used(x)})`, high: `max(${scanner.used(x)})` }),
  );
  for (const [j, { low, high }] of measured.entries()) {
    for (const x of [...low, ...high]) countOf(x, binarize, originOf(features[j]), 0, 0);
  }
  return measured;
}
