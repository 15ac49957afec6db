// The blend's totals: each text's tokens, the cells with their pairs, and the co-moments.

import { fail } from "../../../../errors.js";
import { Fit } from "../../../../models/fit.js";
import type { ModelSpec } from "../../../../models/spec.js";
import { countCategories } from "../categories.js";
import { type ColumnChoice, chosenColumns } from "../columns.js";
import type { Feature, Saved } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { countWords } from "../words.js";
import { calibrationOf } from "./calibration.js";
import { countCoMoments } from "./co-moments.js";
import { findGrids } from "./grids.js";
import { countCells } from "./pairs.js";

/** A query has an expression for each pair of them. They also make one joint term. */
const MAX_BLEND_COLUMNS = 64;

/** Calibrated. The scanner has one fold. */
export async function fitBlend(
  scanner: Scanner,
  spec: ModelSpec,
  choice: ColumnChoice,
  features: readonly Feature[],
): Promise<Fit> {
  if (features.length > MAX_BLEND_COLUMNS) {
    const problem = `In a database, BlendNB takes at most ${MAX_BLEND_COLUMNS} columns, but there are ${features.length}.`;
    fail("LIMIT_EXCEEDED", `${problem} Select fewer, or use NaiveBayes.`);
  }
  /** A result for each of the columns that hold one kind of cell, by position. */
  async function each<T>(
    kind: string,
    count: (scanner: Scanner, some: Feature[]) => Promise<T[]>,
  ): Promise<Map<number, T>> {
    const positions = [...features.keys()].filter((j) => spec.holds(choice.columns, j) === kind);
    const results =
      positions.length > 0
        ? await count(
            scanner,
            positions.map((j) => features[j]),
          )
        : [];
    return new Map(positions.map((j, at) => [j, results[at]]));
  }
  const numbers = await each("number", findGrids);
  const categories = await each("categorical", countCategories);
  const texts = await each("text", countWords);

  // As in a local fit, a column with no value has no type, unless it was given one.
  const chosen = chosenColumns(spec);
  const isTyped = (j: number): boolean =>
    chosen.has(features[j].name) || Boolean(numbers.get(j)?.grid.edges.length || categories.get(j)?.[0].keys.length);
  const columns = { ...choice.columns, types: choice.columns.types?.map((type, j) => (isTyped(j) ? type : null)) };
  const joint = [...numbers]
    .filter(([j]) => isTyped(j))
    .map(([j, { hasGaps }]) => ({ feature: features[j], position: j, hasGaps }));
  const saved: Saved[] = [
    ...features.map((_, j) => texts.get(j)?.[0] ?? {}),
    await countCells(
      scanner,
      features.map((feature, j) => ({ feature, grid: numbers.get(j)?.grid, categories: categories.get(j)?.[0] })),
    ),
    joint.length > 0 ? await countCoMoments(scanner, joint) : {},
  ];

  const { labels, weights } = await scanner.strata();
  const terms = spec.terms(columns);
  const totals = terms.algebras.map((algebra, i) => algebra.load(saved[i], labels.length));
  const fit = new Fit(spec, columns, terms, labels, { weights, totals }).check();
  return fit.calibrate(await calibrationOf(scanner, fit, features));
}
