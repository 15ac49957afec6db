// The rows below an ARFF file's @data, dense or sparse, checked against the attributes.

import { counted, fail, show, showSome } from "../../errors.js";
import type { BadRows } from "../bad-rows.js";
import { isLongInteger } from "../columns/cells.js";
import { DECIMAL, failLine, type Line } from "../lines.js";
import type { Attribute } from "./header.js";
import { CLOSE, MISSING, OPEN, type Token, textOf, tokensOf } from "./tokens.js";

const NUMBER = new RegExp(`^${DECIMAL}$`);

type Value = string | number | null;

export interface Rows {
  /** Those that were not skipped. */
  readonly lines: number[];
  /** The cells of each attribute. */
  readonly columns: Value[][];
  readonly weights: number[];
}

/** For lines that each hold a row. */
export function parseRows(
  lines: readonly Line[],
  attributes: readonly Attribute[],
  file: string,
  badRows: BadRows,
): Rows {
  const columns = attributes.map((attribute) => new Array<Value>(lines.length).fill(omitted(attribute)));
  const rows: Rows = { lines: [], columns, weights: [] };
  const width = attributes.length;
  for (const line of lines) {
    const tokens = tokensOf(line, file);
    const weight = takeWeight(tokens, line, file);
    const isSparse = tokens[0] === OPEN;
    if (!isSparse && tokens.length !== width) {
      badRows.reject(line.number, wrongWidth(tokens.length, width));
      continue;
    }
    const r = rows.lines.push(line.number) - 1;
    rows.weights.push(weight);
    const cells = isSparse ? sparseCells(tokens, width, line, file) : tokens.entries();
    for (const [j, token] of cells) columns[j][r] = cellOf(token, attributes[j], line, file);
  }
  for (const column of columns) column.length = rows.lines.length;
  return rows;
}

/** A sparse row leaves out zeros, and a nominal attribute's zero is its first value. Strings and dates have none. */
function omitted(attribute: Attribute): Value {
  if (attribute.type === "nominal") return attribute.values.values().next().value ?? null;
  return attribute.type === "numeric" ? 0 : null;
}

/** A row may end with its weight in braces, which this removes from `tokens`. */
function takeWeight(tokens: Token[], line: Line, file: string): number {
  if (tokens.length <= 3 || tokens.at(-3) !== OPEN || tokens.at(-1) !== CLOSE) return 1;
  const text = textOf(tokens.splice(-3)[1]);
  const weight = Number(text);
  if (NUMBER.test(text) && weight >= 0 && weight < Infinity) return weight;
  return failLine(file, line, `${show(text)} is no weight. Write a number that is 0 or more.`);
}

function wrongWidth(values: number, width: number): string {
  const problem = `The row has ${counted(values, "value")}, but the file declares ${counted(width, "attribute")}`;
  return `${problem}. ${values < width ? "Write ? for a gap." : "Put quotes round any value with a space or a comma."}`;
}

function sparseCells(tokens: Token[], width: number, line: Line, file: string): Iterable<[number, Token]> {
  if (tokens.at(-1) !== CLOSE || tokens.length % 2 !== 0) {
    failLine(file, line, "A sparse row must be {INDEX VALUE, ...}, with quotes round any value that has a space.");
  }
  const cells = new Map<number, Token>();
  for (let at = 1; at < tokens.length - 1; at += 2) {
    const index = textOf(tokens[at]);
    const j = /^\d+$/.test(index) ? Number(index) : width;
    if (j >= width) failLine(file, line, `${show(index)} is no attribute's index. They run from 0 to ${width - 1}.`);
    if (cells.has(j)) failLine(file, line, `The index ${j} comes twice. Give it one value.`);
    cells.set(j, tokens[at + 1]);
  }
  return cells;
}

function cellOf(token: Token, attribute: Attribute, line: Line, file: string): Value {
  if (token === MISSING) return null;
  const text = textOf(token).trim();
  let problem = "is out of place. Put quotes round a value that has braces.";
  if (attribute.type === "numeric") {
    // A label or a group needs all the digits of a long whole number.
    if (NUMBER.test(text) && Number.isFinite(Number(text))) return isLongInteger(text) ? text : Number(text);
    if (text === "?" || text === "NaN") return null;
    problem = "is not a finite number, but the attribute is numeric. Write ? for a gap.";
  } else if (attribute.type === "nominal") {
    if (attribute.values.has(text)) return text;
    problem = `is not among the declared values ${showSome([...attribute.values])}. Declare it, or write ? for a gap.`;
  } else if (typeof token === "string") return text;
  return fail("INVALID_FILE", `${file} line ${line.number}, column ${show(attribute.name)}: ${show(text)} ${problem}`);
}
