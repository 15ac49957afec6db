// The blend's totals: each text's tokens, the cells with their pairs, and the co-moments by class and pooled.

import { countTo } from "../../../../data/take.js";
import { fail, show } from "../../../../errors.js";
import type { ModelSpec } from "../../../../models/spec.js";
import { once } from "../../../../once.js";
import type { CoMoments } from "../../../../terms/covariance/co-moments.js";
import type { CellCounts } from "../../../../terms/pairs/cell-counts.js";
import type { Algebra } from "../../../../terms/statistic.js";
import { countCategories } from "../categories.js";
import { type ColumnChoice, chosenColumns } from "../columns.js";
import type { Counted, Feature } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { countWords } from "../words.js";
import { countCoMoments, pool } from "./co-moments.js";
import { findGrids } from "./grids.js";
import { countCells } from "./pairs.js";

/** A query has an expression for each pair of them. The numbers also make one linear term and one joint term. */
const MAX_BLEND_COLUMNS = 64;

/** The columns, and for each fold its totals, in the order of a summary. */
export async function countBlend(
  scanner: Scanner,
  spec: ModelSpec,
  choice: ColumnChoice,
  features: readonly Feature[],
): Promise<Counted> {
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
    chosen.has(features[j].name) ||
    Boolean(
      numbers.get(j)?.grids.some(({ edges }) => edges.length > 0) ||
        categories.get(j)?.some(({ keys }) => keys.length > 0),
    );
  const columns = { ...choice.columns, types: choice.columns.types?.map((type, j) => (isTyped(j) ? type : null)) };
  const terms = spec.terms(columns);
  const { classes, folds } = await scanner.strata();
  const joint = [...numbers].filter(([j]) => isTyped(j)).map(([j, { hasGaps }]) => ({ feature: features[j], hasGaps }));
  const coMoments = once(() => countCoMoments(scanner, joint));

  const byFold = <T>(make: (fold: number) => T): T[] => countTo(folds).map(make);

  async function countShared(name: string, algebra: Algebra): Promise<unknown[]> {
    const empty = algebra.empty(classes);
    // No term reads these totals, or else a blend of too many classes goes without them.
    if (empty === null || (name === "joint 0" && (empty as CoMoments).byClass.length === 0))
      return byFold(() => algebra.empty(classes));
    if (name === "joint 0") return coMoments();
    if (name === "linear 0") return (await coMoments()).map(pool);
    if (name !== "cells") {
      fail("INVALID_OPTION", `A database cannot count the totals ${show(name)} of a blend. Fit it on an extract.`);
    }
    const sources = features.map((feature, j) => ({
      feature,
      grids: numbers.get(j)?.grids,
      categories: categories.get(j),
    }));
    return countCells(scanner, sources, empty as CellCounts);
  }

  const all = features.map((_, j) => byFold((fold) => terms.algebras[j].load(texts.get(j)?.[fold] ?? {}, classes)));
  for (const name of terms.shared) all.push(await countShared(name, terms.algebras[all.length]));
  return { columns, totals: byFold((fold) => all.map((each) => each[fold])) };
}
