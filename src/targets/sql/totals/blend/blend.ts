// The blend's totals: each text's tokens, the cells with their pairs, and the co-moments by class and pooled.

import { fail, show } from "../../../../errors.js";
import { Fit } from "../../../../models/fit.js";
import type { ModelSpec } from "../../../../models/spec.js";
import { once } from "../../../../once.js";
import type { CoMoments } from "../../../../terms/covariance/co-moments.js";
import type { CellCounts } from "../../../../terms/pairs/cell-counts.js";
import type { Algebra } from "../../../../terms/statistic.js";
import { countCategories } from "../categories.js";
import { type ColumnChoice, chosenColumns } from "../columns.js";
import type { Feature } from "../counter.js";
import type { Scanner } from "../scanner.js";
import { countWords } from "../words.js";
import { calibrationOf } from "./calibration.js";
import { countCoMoments, pool } from "./co-moments.js";
import { findGrids } from "./grids.js";
import { countCells } from "./pairs.js";

/** A query has an expression for each pair of them. The numbers also make one linear term and one joint term. */
export const MAX_BLEND_COLUMNS = 64;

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
  const terms = spec.terms(columns);
  const { labels, classes, weights, used } = await scanner.strata();
  const joint = [...numbers].filter(([j]) => isTyped(j)).map(([j, { hasGaps }]) => ({ feature: features[j], hasGaps }));
  const coMoments = once(() => countCoMoments(scanner, joint));

  async function countShared(name: string, algebra: Algebra): Promise<unknown> {
    const empty = algebra.empty(classes);
    // No term reads these totals.
    if (empty === null) return empty;
    switch (name) {
      case "cells": {
        const sources = features.map((feature, j) => ({
          feature,
          grid: numbers.get(j)?.grid,
          categories: categories.get(j)?.[0],
        }));
        return algebra.load(await countCells(scanner, sources, (empty as CellCounts).pairing), classes);
      }
      case "linear 0":
        return pool(await coMoments());
      case "joint 0":
        // A blend of too many classes goes without them.
        return (empty as CoMoments).byClass.length > 0 ? coMoments() : empty;
      default:
        return fail(
          "INVALID_OPTION",
          `A database cannot count the totals ${show(name)} of a blend. Fit it on an extract.`,
        );
    }
  }

  const totals = features.map((_, j) => terms.algebras[j].load(texts.get(j)?.[0] ?? {}, classes));
  for (const name of terms.shared) totals.push(await countShared(name, terms.algebras[totals.length]));
  const rows = used.reduce((sum, count) => sum + count, 0);
  const fit = new Fit(spec, columns, terms, labels, { weights, rows, totals }).check();
  return fit.calibrate(await calibrationOf(scanner, fit, features));
}
