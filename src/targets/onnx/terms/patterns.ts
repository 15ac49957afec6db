// Whole rounded rows, looked up in a trie: a step for each column, however many patterns there are.

import { Dictionary } from "../../../data/dictionary.js";
import { fail } from "../../../errors.js";
import { advice, option } from "../../../messages.js";
import type { PatternsTerm } from "../../../parameters/shapes.js";
import { patternSteps } from "../../parameters.js";
import type { Graph, Value } from "../graph.js";
import type { Scope } from "./scope.js";

/** Stands for a gap, and for any step that is too large for a pattern. */
const NO_STEP = 2 ** 53;

export function patterns({ g, inputs, classes }: Scope, term: PatternsTerm): Value {
  const { columns, width, scores } = term;
  const known = patternSteps(term);
  if (!known.every((pattern) => pattern.every(Number.isSafeInteger))) {
    fail("INVALID_OPTION", advice`ONNX cannot hold a pattern beyond 2^53 steps. Fit with a larger ${option("width")}.`);
  }
  const cells = inputs.numbers(columns);
  const sizes = g.op("Floor", g.op("Add", g.op("Abs", g.op("Div", cells, width)), 0.5));
  g.refuse(g.op("Greater", sizes, Number.MAX_VALUE), "A number is infinite, or too large to round");
  const signed = g.op("Where", g.op("Less", cells, 0), g.op("Sub", 0, sizes), sizes);
  const steps = g.cast(g.op("Where", g.op("Less", sizes, NO_STEP), signed, NO_STEP), "int64");

  const stepsIn = (j: number): Numbered =>
    numbered(
      g,
      g.columns(steps, columns.length, [j]),
      known.map((pattern) => pattern[j]),
    );
  let prefixes = stepsIn(0);
  for (let j = 1; j < columns.length; j++) prefixes = extended(g, prefixes, stepsIn(j));

  // Whole patterns all differ, so they are numbered in their own order.
  const table = new Float64Array(classes + scores.length);
  table.set(scores, classes);
  return g.sum(g.op("Gather", g.floats(table, [known.length + 1, classes]), prefixes.ofRows), 1);
}

/** A number from 1 for each distinct key among the patterns, and for each row that of its key, or 0. */
interface Numbered {
  readonly ofPatterns: readonly number[];
  readonly ofRows: Value;
}

function numbered(g: Graph, rowKeys: Value, patternKeys: readonly number[]): Numbered {
  const distinct = new Dictionary<number>();
  const ofPatterns = patternKeys.map((key) => distinct.add(key) + 1);
  const ofRows = g.encode(rowKeys, {
    keys_int64s: { ints: distinct.keys },
    values_int64s: { ints: distinct.keys.map((_, code) => code + 1) },
    default_int64: { int: 0 },
  });
  return { ofPatterns, ofRows };
}

function extended(g: Graph, prefixes: Numbered, next: Numbered): Numbered {
  const base = next.ofPatterns.length + 1;
  const rowKeys = g.op("Add", g.op("Mul", prefixes.ofRows, g.ints([base])), next.ofRows);
  const patternKeys = prefixes.ofPatterns.map((prefix, p) => prefix * base + next.ofPatterns[p]);
  return numbered(g, rowKeys, patternKeys);
}
