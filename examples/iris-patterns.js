// Iris as rounded patterns, and how a slip in building the folds inflates the score.

import { createReadStream } from "node:fs";
import { crossValidate, GaussianNB, holdout, kFold, PatternNB } from "bayesfold";
import { readTable } from "bayesfold/io";

const SEEDS = 200;

const table = await readTable(createReadStream(new URL("data/iris.csv", import.meta.url)));
const [X, y] = [table.drop("species"), table.column("species")];
console.log(`${new PatternNB().fit(X, y).patterns} patterns in ${X.rows} rows`);

/** Folds 1 to 9 all train on the last 135 shuffled rows, and fold 10 on its own 15. */
function slipped(seed) {
  const [{ test: first, train: rest }] = holdout(15, { seed }).split(y);
  const shuffled = [...first, ...rest];
  return Array.from({ length: 10 }, (_, f) => {
    const test = shuffled.slice(15 * f, 15 * (f + 1));
    return { train: f < 9 ? rest : test, test };
  });
}

function study(name, model, foldsFor) {
  const results = Array.from({ length: SEEDS }, (_, seed) => crossValidate(model, X, y, { cv: foldsFor(seed) }));
  const mean = results.reduce((sum, { accuracy }) => sum + accuracy.mean, 0) / SEEDS;
  const sizes = new Set(results[0].folds.map(({ trainSize }) => trainSize));
  console.log(`${name}: ${mean.toFixed(2)} over ${SEEDS} seeds, training on ${[...sizes].join(" or ")} rows`);
  for (const warning of results[0].warnings) console.log(`  warning: ${warning}`);
}

const honest = (seed) => kFold(10, { seed });
study("Patterns, honest folds", new PatternNB(), honest);
study("Patterns, slipped folds", new PatternNB(), slipped);
study("Gaussian, honest folds", new GaussianNB(), honest);
