// Tells a row that was copied from one that chance repeats, as it does in a table of few categories.

import { roughWordCount } from "../../data/text/recognition.js";
import { once } from "../../once.js";
import { DATE_PARTS, partName } from "../../parameters/dates.js";
import type { Label } from "../../parameters/shapes.js";
import type { Columns } from "../columns/columns.js";
import type { ModelSpec } from "../spec.js";
import type { KeptRow } from "./kept-rows.js";

/** Copies of a row that is expected this often are put down to chance, since a new row would have them too. */
export const CHANCE = 0.1;
/** A text is taken to be as likely as this to the power of its words. */
const WORD_FREQUENCY = 0.01;

/** How often a row of `sample` is expected among `rows` rows: their number times the product of its values' frequencies. */
export function copiesByChance(
  sample: readonly KeptRow[],
  rows: number,
  spec: ModelSpec,
  columns: Columns,
): (row: KeptRow) => number {
  const texts = new Set(columns.names?.filter((_, j) => spec.holds(columns, j) === "text"));
  const isText = (key: string | number): boolean => typeof key === "number" || texts.has(key);
  // A date's other parts follow from its time, so they make no row rarer.
  const cycles = DATE_PARTS.filter((part) => part !== "time");
  const implied = new Set<unknown>(columns.dates?.flatMap((date) => cycles.map((part) => partName(date, part))));
  const frequencies = once(() => countValues(sample));
  return ({ keys, cells }) =>
    cells.reduce<number>((product, cell, e) => {
      if (implied.has(keys[e])) return product;
      if (typeof cell === "string" && isText(keys[e])) return product * WORD_FREQUENCY ** roughWordCount(cell);
      return (product * (frequencies().get(keys[e])?.get(cell)?.count as number)) / sample.length;
    }, rows);
}

type Frequencies = Map<Label | null, { count: number }>;

function countValues(sample: readonly KeptRow[]): Map<string | number, Frequencies> {
  const byKey = new Map<string | number, Frequencies>();
  let latest: KeptRow["keys"] | undefined;
  let columns: Frequencies[] = [];
  for (const { keys, cells } of sample) {
    // Most rows share one list of keys.
    if (keys !== latest)
      columns = keys.map((key) => byKey.get(key) ?? (byKey.set(key, new Map()).get(key) as Frequencies));
    latest = keys;
    for (let e = 0; e < cells.length; e++) {
      const known = columns[e].get(cells[e]);
      if (known) known.count++;
      else columns[e].set(cells[e], { count: 1 });
    }
  }
  return byKey;
}
