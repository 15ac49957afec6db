import type { Matrix } from "../../data/matrix.js";
import { range } from "../../data/take.js";
import type { Derive, LinearTerm } from "../../parameters/shapes.js";
import { rowsOf } from "../../parameters/tables.js";
import { type Term, type TermColumns, term } from "../term.js";
import { type Binarize, countDomain, countEncoder, encodeFilledCounts } from "./encoder.js";
import { columnCounts, columnFeatures } from "./feature-counts.js";
import type { Derived, FeatureLikelihood } from "./feature-likelihood.js";
import { poisson } from "./poisson.js";
import { linearScorers } from "./scorer.js";
import { columnSums } from "./sums.js";

export function poissonTerm({ count, names }: TermColumns, alpha: readonly number[]): Term<Matrix> {
  return {
    ...term(names, encodeFilledCounts, columnSums(count), poisson(alpha), linearScorers),
    domain: countDomain(),
  };
}

export function countsTerm(
  { count, names }: TermColumns,
  binarize: Binarize,
  likelihood: FeatureLikelihood,
): Term<Matrix> {
  const parts = term(
    names,
    countEncoder(binarize),
    binarize === undefined ? columnCounts(count, "any") : columnCounts(2 * count, "each once"),
    ([totals], context) => {
      const { classes } = totals;
      const estimate = likelihood(columnFeatures(totals, count), context);
      return {
        ...estimate,
        parameters: () => linearOf(estimate.parameters(), context.columns, classes, binarize ?? undefined),
        describe: () => [
          { kind: "terms", values: names ?? context.columns, counts: totals.counts.slice(0, count * classes) },
        ],
      };
    },
    linearScorers,
  );
  return { ...parts, title: "columns", encoding: { binarize }, domain: countDomain(binarize) };
}

function linearOf(
  { weights, absence }: Derived,
  columns: readonly number[],
  classes: number,
  threshold?: number,
): LinearTerm {
  const tableOf = (derive: Derive): Float64Array => rowsOf(derive, range(columns.length), classes);
  let table: Float64Array | undefined;
  return {
    shape: "linear",
    columns,
    threshold,
    get weights() {
      table ??= tableOf(weights);
      return table;
    },
    ...(absence ? { offsets: tableOf(absence.offsets) } : { derive: weights }),
  };
}
