// A model's columns as a graph's inputs.

import { showSome } from "../../errors.js";
import { pad } from "../../io/delimited/padding.js";
import type { Domain, Index } from "../../parameters/shapes.js";
import { type KeyAxis, keyAxesOf, withSpellings } from "../categories.js";
import { type Exported, givenName, type InputColumn } from "../parameters.js";
import { categoryOfDate } from "./dates.js";
import type { Graph, Value } from "./graph.js";
import { OUTPUTS } from "./outputs.js";
import type { Precision } from "./precision.js";

/** Each column's input, or one for them all. A date's parts share its input. A column that never had a value has none in a table. */
export function inputNames({ input, columns }: Exported): string[] {
  if (input.form !== "typed") return ["X"];
  const reserved = new Set<string>(["", ...OUTPUTS]);
  const taken = new Set([...reserved, ...columns.map(givenName)]);
  return columns.map(givenName).map((name) => {
    if (!reserved.has(name)) return name;
    let other = name;
    while (taken.has(other)) other = `input_${other}`;
    return other;
  });
}

/** Declares the inputs, checks them, and gives terms their cells. */
export class Inputs {
  readonly #graph: Graph;
  /** By column, the value that holds its categories. */
  readonly #names: readonly Value[];
  readonly #precisions: readonly Precision[];
  /** Every numeric column, in float64. */
  readonly #matrix: Value | undefined;
  /** From a column's position in the model to that in the matrix. */
  readonly #places: ReadonlyMap<number, number>;
  /** By column, the ways in which a text may be written: as it is, and padded as the training file had it. */
  readonly #spell: readonly ((text: string) => string[])[];
  /** By column, the strings that stand for a gap among its categories. */
  readonly #gapTexts: readonly (readonly string[])[];

  constructor(graph: Graph, parameters: Exported, precision: Precision) {
    const { input, columns, source } = parameters;
    const names = inputNames(parameters);
    const numeric = [...columns.keys()].filter((j) => input.form !== "typed" || columns[j].holds === "number");
    if (input.form !== "typed") graph.input(names[0], precision, columns.length);
    else {
      for (const [j, { holds, date }] of columns.entries()) {
        if (!holds || graph.inputs.some(({ name }) => date && name === names[j])) continue;
        graph.input(names[j], date ? "float64" : holds === "number" ? precision : "string", 1);
      }
    }
    const parts = input.form === "typed" ? numeric.map((j) => names[j]) : names;
    const widened = (cells: Value): Value => graph.cast(cells, "float64");
    this.#graph = graph;
    this.#names = columns.map(({ holds, date }, j) =>
      holds && date && date.part !== "time" ? categoryOfDate(graph, date.part, names[j]) : names[j],
    );
    // A date is float64 whatever the precision, and only inputs of one type can be joined.
    const given =
      parts.length > 0 && (input.dates ? graph.concat(parts.map(widened), 1) : widened(graph.concat(parts, 1)));
    this.#precisions = columns.map(({ date }) => (date ? "float64" : precision));
    this.#places = new Map(numeric.map((j, place) => [j, place]));
    if (given)
      this.#matrix = withoutMarks(
        graph,
        given,
        numeric.map((j) => columns[j]),
        precision,
      );
    const paddings = new Map(Object.entries(source?.padding ?? {}));
    this.#spell = columns.map(({ name }) => {
      const padding = paddings.get(name);
      return (text) => (padding ? [text, pad(text, padding)] : [text]);
    });
    const known = new Map(keyAxesOf(parameters).map(({ column, rows }) => [column, rows]));
    this.#gapTexts = columns.map(({ gaps }, j) => [
      ...new Set([gapText(known.get(j)), ...gaps.map(String).flatMap(this.#spell[j])]),
    ]);
    for (const { domain, positions } of byDomain(columns)) {
      const where = input.form === "typed" ? showSome(positions.map((j) => names[j])) : "X";
      graph.refuse(outside(graph, this.numbers(positions), domain), `${where} must hold ${describe(domain)}, or NaN`);
    }
  }

  /** Rows x columns, with NaN for a gap. */
  numbers(columns: readonly number[]): Value {
    const places = columns.map((j) => this.#places.get(j) as number);
    return this.#graph.columns(this.#matrix as Value, this.#places.size, places);
  }

  /** Rows x 1, of strings. */
  categories(column: number): Value {
    return this.#names[column];
  }

  /** Whether each cell is a gap: rows x columns, with those of numbers first. */
  gaps(columns: readonly number[]): Value {
    const g = this.#graph;
    const numeric = columns.filter((j) => this.#places.has(j));
    const marked = columns
      .filter((j) => !this.#places.has(j))
      .map((j) => {
        const marks = {
          keys_strings: { strings: this.#gapTexts[j] },
          values_floats: { floats: this.#gapTexts[j].map(() => Number.NaN) },
          default_float: { float: 0 },
        };
        return g.op("IsNaN", g.encode(this.categories(j), marks));
      });
    return g.concat(numeric.length > 0 ? [g.op("IsNaN", this.numbers(numeric)), ...marked] : marked, 1);
  }

  /** What a column's numbers arrive in. */
  precision(column: number): Precision {
    return this.#precisions[column];
  }

  /** The row that each string picks on an axis. */
  rowsOn(axis: KeyAxis): Map<string, number> {
    const rows = withSpellings(axis, this.#spell[axis.column]);
    if (axis.gap !== undefined) for (const text of this.#gapTexts[axis.column]) rows.set(text, axis.gap);
    return rows;
  }
}

/** ONNX has no missing string. The empty one stands in, or else the shortest run of spaces that is no category. */
function gapText(categories: Index | undefined): string {
  let text = "";
  while (categories?.get(text) !== undefined) text += " ";
  return text;
}

/** Turns the numbers that mark a gap, such as -999, into NaN. */
function withoutMarks(g: Graph, matrix: Value, columns: readonly InputColumn[], precision: Precision): Value {
  const marks = new Set(columns.flatMap(({ gaps }) => gaps as number[]));
  return [...marks].reduce((cells, mark) => {
    const given = precision === "float32" ? Math.fround(mark) : mark;
    const byColumn = g.floats(columns.map(({ gaps }) => (gaps.includes(mark) ? given : Number.NaN)));
    return g.op("Where", g.op("Equal", cells, byColumn), Number.NaN, cells);
  }, matrix);
}

function byDomain(columns: readonly InputColumn[]): Iterable<{ domain: Domain; positions: number[] }> {
  const groups = new Map<string, { domain: Domain; positions: number[] }>();
  for (const [j, { domain }] of columns.entries()) {
    if (!domain) continue;
    const key = describe(domain);
    const group = groups.get(key) ?? { domain, positions: [] };
    group.positions.push(j);
    groups.set(key, group);
  }
  return groups.values();
}

/** Every comparison with NaN is false, so a gap is never outside. */
function outside(g: Graph, cells: Value, { least, most, whole }: Domain): Value {
  const beyond = g.op("Or", g.op("Less", cells, least), g.op("Greater", cells, most));
  return whole ? g.op("Or", beyond, g.op("Greater", cells, g.op("Floor", cells))) : beyond;
}

function describe({ least, most, whole }: Domain): string {
  const from = least > -Number.MAX_VALUE ? ` from ${least}` : "";
  const to = most < Number.MAX_VALUE ? ` to ${most}` : "";
  return `${whole ? "whole" : "finite"} numbers${from}${to}`;
}
