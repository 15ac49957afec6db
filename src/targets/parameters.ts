// The one place where exporters reach into a model.

import { Dictionary } from "../data/dictionary.js";
import { countTo } from "../data/take.js";
import { fail, show } from "../errors.js";
import type { TrainingSource } from "../io/columns/names.js";
import { readingsOf } from "../models/columns/readings.js";
import { type AnyModel, Estimator } from "../models/estimator.js";
import { parametersOfFit } from "../models/parameters.js";
import type { CellReading } from "../parameters/cells.js";
import { DATE_PARTS, type DatePart, partName } from "../parameters/dates.js";
import { featureName } from "../parameters/explain.js";
import type {
  CellRule,
  Domain,
  EmptyRow,
  Index,
  ModelParameters,
  PatternsTerm,
  Shape,
  TermParameters,
  WordsTerm,
} from "../parameters/shapes.js";
import { rowsOf } from "../parameters/tables.js";

export type * from "../parameters/shapes.js";

/** A model's parameters with every table written out, and with no term that scores 0 for every row. */
export interface Exported extends ModelParameters {
  /** The estimator's class, for messages. */
  readonly name: string;
  /** The input again, column by column. */
  readonly columns: readonly InputColumn[];
  /** How its training file was read, if it had one. */
  readonly source?: TrainingSource;
  readonly terms: readonly (Tabulated & Pick<TermParameters, "weight" | "gapWeight">)[];
}

/** An unnamed column goes by the name that `explain` gives it. */
export interface InputColumn extends CellRule, CellReading {
  /** The date column that it is a part of, if any. */
  readonly date?: { readonly name: string; readonly part: DatePart };
}

export type Tabulated = Exclude<Shape, WordsTerm> | TabulatedWords;

export interface TabulatedWords extends WordsTerm {
  readonly weights: Float64Array;
  readonly absence?: EmptyRow & { readonly offsets: Float64Array };
}

export const FINITE: Domain = { least: -Number.MAX_VALUE, most: Number.MAX_VALUE, whole: false };

/** Throws if it is no model, or is not fitted. The tables may be the model's own, and must not be written to. */
export function parametersOf(model: unknown): Exported {
  if (!(model instanceof Estimator)) fail("INVALID_OPTION", `Expected a fitted model, but got ${show(model)}.`);
  const { fitted, spec } = model as AnyModel;
  const parameters = parametersOfFit(fitted);
  const { classes, input } = parameters;
  const source = model.source as TrainingSource | undefined;
  const readings = readingsOf(fitted, source?.na);
  const parts = new Map(
    input.dates?.flatMap((name) => DATE_PARTS.map((part) => [partName(name, part), { name, part }])),
  );
  const columns = countTo(input.count).map((j) => {
    const rule = input.rules[input.form === "typed" ? j : 0];
    const domain = rule.holds === "number" ? (rule.domain ?? FINITE) : undefined;
    const name = featureName(input.names?.[j] ?? j);
    return {
      ...rule,
      ...(readings[j] ?? { tidies: false, gaps: [] }),
      domain,
      name,
      ...(parts.has(name) && { date: parts.get(name) }),
    };
  });
  const terms = parameters.terms
    .filter(scoresAny)
    .map((term) => ({ ...tabulated(term, classes.length), weight: term.weight, gapWeight: term.gapWeight }));
  return { ...parameters, name: spec.name, columns, source, terms };
}

/** The name of the column that a caller gives for this one. */
export function givenName({ name, date }: InputColumn): string {
  return date?.name ?? name;
}

/** An index's keys, in order. Those of patterns and words pick the rows 0, 1, 2, ... */
export function keysIn(index: Index): string[] {
  return Array.from(index.entries(), ([key]) => key);
}

function scoresAny(term: Shape): boolean {
  if (term.shape === "lookup" || term.shape === "pairs") return term.tables.length > 0;
  if (term.shape === "patterns") return term.scores.length > 0;
  return term.shape === "words" || term.columns.length > 0;
}

function tabulated(term: Shape, classes: number): Tabulated {
  switch (term.shape) {
    case "lookup": {
      const tables = term.tables.map(({ axis, scores }) => {
        if (axis.by !== "key") return { axis, scores };
        const { index, rows, gap } = compact(axis.rows, axis.gap);
        return { axis: { ...axis, size: rows.length, gap, rows: index }, scores: rowsOf(scores, rows, classes) };
      });
      return { ...term, tables };
    }
    case "patterns": {
      // The lone step 1 is no boolean, so it has no other spelling.
      const { index, rows } = compact(new Map([...term.patterns.entries()].filter(([key]) => /\d/.test(key))));
      return { ...term, patterns: index, scores: rowsOf(term.scores, rows, classes) };
    }
    case "words": {
      const { index, rows } = compact(term.words);
      const absence = term.absence && { ...term.absence, offsets: rowsOf(term.absence.offsets, rows, classes) };
      return { ...term, words: index, weights: rowsOf(term.weights, rows, classes), absence };
    }
    default:
      return term;
  }
}

/**
 * Renumbers the rows that some key or a gap picks. A table may have others, for keys that only other folds or shards have
 * met.
 */
function compact(keys: Index, gapRow?: number): { index: Map<string, number>; rows: Int32Array; gap?: number } {
  const picked = new Dictionary<number>();
  const index = new Map(Array.from(keys.entries(), ([key, row]) => [key, picked.add(row)]));
  const gap = gapRow === undefined ? gapRow : picked.add(gapRow);
  return { index, rows: Int32Array.from(picked.keys), gap };
}

/** Each pattern's step in every column. */
export function patternSteps({ patterns }: PatternsTerm): number[][] {
  return keysIn(patterns).map((pattern) => pattern.split(",").map(Number));
}
