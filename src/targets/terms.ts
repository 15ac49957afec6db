// From the parameters that scorers take, which are laid out for kernels or derived on demand, to plain tables.

import { BOOLEAN_SPELLINGS, booleanAmong } from "../data/booleans.js";
import type { Key, KnownKeys } from "../data/dictionary.js";
import { indicesWhere, range } from "../data/take.js";
import { TABLE } from "../engine/cells/contract.js";
import { MAX_MAGNITUDE } from "../limits.js";
import type { Axis, Domain, TermShape } from "../parameters/shapes.js";
import { triangle } from "../parameters/student.js";
import type { Lookup } from "../terms/categories/scorer.js";
import { type Derived, tabulate } from "../terms/counts/derived.js";
import type { Linear } from "../terms/counts/scorer.js";
import type { Whitened } from "../terms/covariance/scorer.js";
import type { Quadratic } from "../terms/gaussian/scorer.js";
import type { CellLookup } from "../terms/pairs/scorer.js";
import { gatherRows } from "../terms/scoring/entries.js";
import type { Encoding, Term } from "../terms/term.js";
import type { WordParameters } from "../terms/text/scorer.js";
import type { TokenParameters } from "../terms/text/token-scorer.js";

type Parameters = Lookup | Linear | Quadratic | Whitened | CellLookup | WordParameters | TokenParameters | Derived;
type Positions = readonly number[];

/** `columns` are the term's, among the model's. Nothing, if the term scores 0 for every row. */
export function shapeOf(given: unknown, { encoding = {} }: Term, columns: Positions): TermShape | undefined {
  const parameters = given as Parameters;
  if ("totals" in parameters) return words(parameters, encoding, columns[0]);
  if ("scores" in parameters) return cells(parameters);
  if (!("shape" in parameters)) return linear(tabulate(parameters, range(columns.length)), encoding, columns);
  if (parameters.shape === "linear") return linear(parameters, encoding, columns);
  if ("byClass" in parameters) return student(parameters, columns);
  if (parameters.shape === "quadratic") return quadratic(parameters, columns);
  return encoding.width ? patterns(parameters, encoding.width, columns) : lookup(parameters, columns);
}

/** The numbers that a term takes. */
export function domainOf(given: unknown, { encoding = {} }: Term): Domain {
  const parameters = given as Parameters;
  const finite = { least: -Number.MAX_VALUE, most: Number.MAX_VALUE, whole: false };
  if ("by" in parameters && parameters.by === "code") return { ...finite, least: 0, whole: true };
  if (!("weights" in parameters)) return finite;
  const { binarize } = encoding;
  const least = typeof binarize === "number" ? -MAX_MAGNITUDE : 0;
  return { least, most: binarize === null ? 1 : MAX_MAGNITUDE, whole: false };
}

function rowsOf(table: Float64Array, classes: number, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length * classes);
  gatherRows(table, classes, rows, picked);
  return picked;
}

function knownCodes({ known }: KnownKeys): Int32Array {
  return indicesWhere(known.length, (code) => known[code] === 1);
}

function keyAxis(column: number, keys: readonly Key[]): Axis {
  const known = new Map(keys.map((key, row) => [String(key), row]));
  const rows = new Map(known);
  for (const word of BOOLEAN_SPELLINGS.flat()) {
    const other = booleanAmong(word, (spelling) => known.has(spelling));
    if (other !== undefined) rows.set(word, known.get(other) as number);
  }
  return { by: "key", column, size: keys.length, rows };
}

function binAxis(column: number, edges: readonly number[]): Axis {
  return { by: "bin", column, size: edges.length, edges: edges.slice(0, -1) };
}

function lookup(parameters: Lookup, columns: Positions): TermShape | undefined {
  const { classes } = parameters;
  const tables = parameters.tables.flatMap((scores, j): { axis: Axis; scores: Float64Array }[] => {
    const column = columns[j];
    if (scores.length === 0) return [];
    if (parameters.by === "code") return [{ axis: { by: "code", column, size: scores.length / classes }, scores }];
    if (parameters.by === "bin") return [{ axis: binAxis(column, parameters.edges[j]), scores }];
    const codes = knownCodes(parameters.keys[j]);
    const keys = Array.from(codes, (code) => parameters.keys[j].dictionary.keys[code]);
    return [{ axis: keyAxis(column, keys), scores: rowsOf(scores, classes, codes) }];
  });
  return tables.length > 0 ? { shape: "lookup", tables } : undefined;
}

function patterns(parameters: Lookup, width: number, columns: Positions): TermShape | undefined {
  const { classes, tables, keys } = parameters as Lookup & { by: "key" };
  const codes = knownCodes(keys[0]);
  if (codes.length === 0) return undefined;
  const steps = Array.from(codes, (code) => String(keys[0].dictionary.keys[code]).split(",").map(Number));
  return { shape: "patterns", columns, width, patterns: steps, scores: rowsOf(tables[0], classes, codes) };
}

/** The tables are all of single columns, or all of pairs. */
function cells({ classes, columns, tables: layout, scores: all }: CellLookup): TermShape | undefined {
  if (layout.length === 0) return undefined;
  const axes = columns.map(({ grid, counts: { keys } }, j) => (keys ? keyAxis(j, keys.keys) : binAxis(j, grid.edges)));
  const tables = Array.from({ length: layout.length / TABLE }, (_, t) => {
    const [i, j, start] = layout.subarray(t * TABLE, (t + 1) * TABLE);
    const end = start + axes[i].size * (i === j ? 1 : axes[j].size);
    return { first: axes[i], second: axes[j], scores: all.subarray(start * classes, end * classes) };
  });
  if (layout[0] !== layout[1]) return { shape: "pairs", tables };
  return { shape: "lookup", tables: tables.map(({ first, scores }) => ({ axis: first, scores })) };
}

function linear({ weights, offsets }: Linear, { binarize }: Encoding, columns: Positions): TermShape {
  return { shape: "linear", columns, threshold: binarize ?? undefined, weights, offsets };
}

function quadratic(parameters: Quadratic, columns: Positions): TermShape | undefined {
  const { classes, skipped } = parameters;
  const used = indicesWhere(skipped.length, (j) => !skipped[j]);
  if (used.length === 0) return undefined;
  const [means, scales, offsets] = [parameters.means, parameters.scales, parameters.offsets].map((table) =>
    rowsOf(table, classes, used),
  );
  return { shape: "quadratic", columns: Array.from(used, (j) => columns[j]), means, scales, offsets };
}

function student({ freedom, used: flags, byClass }: Whitened, columns: Positions): TermShape | undefined {
  const used = Array.from(indicesWhere(flags.length, (j) => flags[j] === 1));
  if (used.length === 0) return undefined;
  return {
    shape: "student",
    columns: used.map((j) => columns[j]),
    freedom,
    byClass: byClass.map(({ offset, means, whitening }) => ({
      offset,
      means: Float64Array.from(used, (j) => means[j]),
      whitening: Float64Array.from(used.flatMap((j) => used.map((k) => (k <= j ? whitening[triangle(j) + k] : 0)))),
    })),
  };
}

function words(parameters: WordParameters | TokenParameters, encoding: Encoding, column: number): TermShape {
  const { totals, kept, unknown } = parameters;
  const { vocabulary, size, gap } = totals;
  const blended = "kind" in parameters ? parameters : undefined;
  const codes = indicesWhere(
    size,
    (code) => (kept ? kept[code] === 1 : totals.has(code) && code !== gap) && (blended?.kind(vocabulary, code) ?? true),
  );
  const { weights, offsets } = tabulate(parameters, codes);
  const { analyzer, ngramRange, tokenizer, stopWords, verbatim } = encoding.tokenizing ?? {};
  return {
    shape: "words",
    column,
    tokenizing: { analyzer, ngramRange, tokenizer, stopWords, verbatim },
    once: encoding.once ?? false,
    words: Array.from(codes, (code) => vocabulary.word(code)),
    weights,
    offsets,
    unknown,
    damping: blended?.scale(1),
  };
}
