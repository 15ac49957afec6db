// From a caller's row to one value for each column.

import { GENERAL } from "./general.js";
import type { CellRule, Input, Label } from "./shapes.js";

/** Throws. `problem` is a sentence. */
export type Refuse = (problem: string) => never;

/** The start of a message about one cell. */
export function aboutCell({ names }: Input, column: number, value: unknown): string {
  const shown = typeof value === "string" ? JSON.stringify(value.slice(0, 60)) : Object(value) === value ? "it" : value;
  return `The row, column ${JSON.stringify(names?.[column] ?? column)}: ${String(shown)}`;
}

/** Checks a record, a list of numbers or a document, and writes its values to `row`. */
export function readRow(input: Input, given: unknown, row: Label[] | Float64Array, refuse: Refuse): void {
  const { form, count, names, rules } = input;
  const typed = GENERAL && form === "typed";
  const isList = Array.isArray(given) || ArrayBuffer.isView(given);
  const keys = Object(given) === given && !isList ? names : undefined;
  const isDocument = GENERAL && count === 1 && !keys && rules[0].holds === "text";
  const cells = (isDocument ? [given] : given) as Record<string | number, unknown>;
  if (!keys && !isDocument && (typed || !isList || cells.length !== count)) {
    refuse(`The row must be ${typed ? "a record of named cells" : `an array of ${count} numbers`}.`);
  }
  if (GENERAL && keys && hasOnlyOtherKeys(cells, keys)) refuse("The row has keys, but none of the model's columns.");
  for (let j = 0; j < count; j++) {
    const rule = rules[typed ? j : 0];
    const cell = keys ? (rule.holds && Object.hasOwn(cells, keys[j]) ? cells[keys[j]] : null) : cells[j];
    const wanted = cell == null || Number.isNaN(cell) ? "" : unmet(cell, rule, isDocument);
    if (wanted) refuse(`${aboutCell(input, j, cell)} is not ${wanted}.`);
    row[j] = (cell ?? Number.NaN) as Label;
  }
}

/** Whether a record has keys, but none of `names`. Scoring it as a row of gaps would hide a mistake. */
export function hasOnlyOtherKeys(record: object, names: readonly string[]): boolean {
  return !names.some((name) => Object.hasOwn(record, name)) && Object.keys(record).length > 0;
}

/** What a filled cell should have been, or the empty string if it meets its rule. */
function unmet(cell: unknown, { holds, domain, refusesNumbers }: CellRule, isDocument: boolean): string {
  if (GENERAL && holds !== "number") {
    if (typeof cell === "string") return "";
    if (isDocument) return "a string";
    return typeof cell === "boolean" || (Number.isFinite(cell) && !refusesNumbers) ? "" : `a ${holds} value`;
  }
  if (typeof cell !== "number") return "a number";
  if (!GENERAL || !domain) return Number.isFinite(cell) ? "" : "finite";
  const { least, most, whole } = domain;
  if (cell >= least && cell <= most && (!whole || cell % 1 === 0)) return "";
  return whole ? "a category code" : `from ${least} to ${most}`;
}
