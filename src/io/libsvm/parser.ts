// Lines of the form `label [qid:n] index:value ... [# comment]`, which LIBSVM, SVMlight and scikit-learn write.

import type { SparseRows } from "../../data/sparse.js";
import { counted, fail, show } from "../../errors.js";
import { MAX_SPARSE_COLUMNS } from "../../limits.js";
import { DECIMAL, failLine, LINE_END, type Line } from "../lines.js";

/** Some rows as they are written: `sparse` has the file's own indices, and is one wider than the highest. */
export interface LibsvmRows {
  readonly labels: readonly (string | null)[];
  readonly queries: readonly (string | null)[];
  readonly lines: readonly number[];
  readonly sparse: SparseRows;
}

const LABELS = `${DECIMAL}(?:, ?${DECIMAL})*`;
const PAIR = String.raw`(?:qid|\d+):(?:${DECIMAL}|nan)(?![^\s#])`;
const LONE_LABEL = new RegExp(String.raw`^\s*${LABELS}\s*(?:#|$)`);
const LABELLED = new RegExp(String.raw`^\s*${LABELS}\s+${PAIR}`, "i");
const UNLABELLED = new RegExp(String.raw`^\s*${PAIR}`, "i");

/** Whether text starts as LIBSVM does. Times of day look alike, so it takes no header, and labels unless `expected`. */
export function isLibsvm(start: string, expected: boolean): boolean {
  const lines = start.split(LINE_END).filter((line) => /^\s*[^\s#]/.test(line));
  const count = (pattern: RegExp): number => lines.filter((line) => pattern.test(line)).length;
  const [labelled, unlabelled] = [count(LABELLED), count(UNLABELLED)];
  const fitting = labelled + unlabelled + count(LONE_LABEL);
  const headed = /^\s*\p{L}/u.test(lines[0] ?? "");
  return !headed && labelled + (expected ? unlabelled : 0) > 0 && 2 * fitting >= lines.length;
}

const START = /^\s*(?:([^\s:]+)(?!\S))?\s*(?:qid:(\S+)\s*)?/;
const ENTRY = new RegExp(String.raw`\d+:(?:${DECIMAL}|nan)(?:\s+|$)`, "iy");

export function parseRows(block: readonly Line[], file: string): LibsvmRows {
  const labels: (string | null)[] = [];
  const queries: (string | null)[] = [];
  const lines: number[] = [];
  // An entry takes three characters and a blank, at the least.
  const room = block.reduce((sum, { text }) => sum + Math.ceil(text.length / 4), 0);
  const data = new Float64Array(room);
  const indices = new Int32Array(room);
  let count = 0;
  const indptr = [0];
  let cols = 0;

  for (const line of block) {
    const text = line.text.split("#", 1)[0].trimEnd();
    if (text === "") continue;
    const [start, label = null, query = null] = START.exec(text) as RegExpExecArray;
    if (label?.includes(",")) {
      const problem = `${show(label)} lists several labels, and multi-label data is not supported`;
      failLine(file, line, `${problem}. Give each row one label.`);
    }
    let ascending = true;
    for (let at = start.length, previous = -1; at < text.length; at = ENTRY.lastIndex) {
      ENTRY.lastIndex = at;
      if (!ENTRY.test(text)) failEntry(file, line, text.slice(at));
      const colon = text.indexOf(":", at);
      const index = numberAt(text, at, colon);
      const value = numberAt(text, colon + 1, ENTRY.lastIndex);
      if (Math.abs(value) === Infinity) failEntry(file, line, text.slice(at));
      if (index > MAX_SPARSE_COLUMNS) failIndex(file, line, text.slice(at, colon));
      ascending &&= index > previous;
      previous = index;
      cols = Math.max(cols, index + 1);
      indices[count] = index;
      data[count++] = value;
    }
    if (!ascending) refuseRepeats(indices.slice(indptr[lines.length], count), file, line);
    labels.push(label);
    queries.push(query);
    lines.push(line.number);
    indptr.push(count);
  }
  const arrays = { data: data.slice(0, count), indices: indices.slice(0, count), indptr: new Int32Array(indptr) };
  return { labels, queries, lines, sparse: { ...arrays, rows: lines.length, cols } };
}

/** Up to this many digits, and a power of ten with as many zeros, are exact as floats. Their quotient rounds once. */
const EXACT_DIGITS = 15;
const [SPACE, POINT, ZERO] = [32, 46, 48];

/** Most are short and have no sign, and are read in place: making a string of each would take most of the time. */
function numberAt(text: string, start: number, end: number): number {
  let digits = 0;
  let scale = 0;
  for (let at = start; at < end; at++) {
    const code = text.charCodeAt(at);
    if (code === SPACE) break;
    if (code === POINT) scale = 1;
    else if (code < ZERO || code > ZERO + 9 || at - start >= EXACT_DIGITS) return Number(text.slice(start, end));
    else {
      digits = 10 * digits + (code - ZERO);
      scale *= 10;
    }
  }
  return scale === 0 ? digits : digits / scale;
}

function failEntry(file: string, line: Line, rest: string): never {
  const [entry] = rest.split(/\s/, 1);
  return failLine(
    file,
    line,
    `${show(entry)} is not a LIBSVM entry. Write INDEX:VALUE, a whole number and a finite one.`,
  );
}

function failIndex(file: string, line: Line, index: string): never {
  const problem = `The index ${show(index)} is past the limit of ${counted(MAX_SPARSE_COLUMNS, "column")}`;
  return fail("LIMIT_EXCEEDED", `${file} line ${line.number}: ${problem}. Renumber or hash the features into fewer.`);
}

function refuseRepeats(indices: Int32Array, file: string, line: Line): void {
  const repeated = indices.sort().find((index, e) => index === indices[e + 1]);
  if (repeated !== undefined) failLine(file, line, `The index ${repeated} comes twice. Give it one value.`);
}
