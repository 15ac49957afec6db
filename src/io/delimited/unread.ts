// Identifiers that a batch leaves out are never made into strings. A few runs of them are, to check that they are such.

import type { CodedColumn } from "../../data/column.js";
import { endsLine, lineEndsIn } from "../../engine/delimited/line-ends.js";
import type { RawRole } from "../columns/schema.js";
import type { TypeChecker } from "../columns/type-checker.js";
import { type Layout, type ParsedBlock, parseBlock } from "./block.js";

const RUNS = 8;

/** The start of the first line that does not begin before `from`. */
function lineStart(text: Uint8Array, from: number): number {
  let at = Math.ceil(from);
  while (at > 0 && at < text.length && !endsLine(text, at - 1)) at++;
  return at;
}

/** `parsed` is what came of `bytes`, which start on line `first`. */
export function showUnread(
  checker: TypeChecker,
  layout: Layout,
  bytes: Uint8Array,
  parsed: ParsedBlock,
  first: number,
): void {
  const roles = layout.names.map((name): RawRole => (checker.isUnread(name) ? "identifier" : "skip"));
  if (!roles.includes("identifier") || parsed.rows === 0) return;
  const records = bytes.subarray(0, parsed.bytesRead);
  const share = checker.shareToShow(parsed.rows);
  // Where a cell may hold a line end, only the block's first line is sure to start a record.
  const count = parsed.linesRead > parsed.rows ? 1 : RUNS;
  const runs = Array.from({ length: count }, (_, i) => {
    const [from, to] = [i, i + share].map((part) => lineStart(records, (part * records.length) / count));
    return { from, to };
  });
  const shown = new Uint8Array(runs.reduce((sum, { from, to }) => sum + to - from, 0));
  let length = 0;
  for (const { from, to } of runs) {
    shown.set(records.subarray(from, to), length);
    length += to - from;
  }

  const { columns, lines } = parseBlock({ bytes: shown, last: false, layout: { ...layout, roles } });
  function where(row: number): string {
    let line = lines ? lines[row] : row;
    let end = 0;
    for (const { from, to } of runs) {
      if (lineEndsIn(records, 0, end) > line) break;
      line += lineEndsIn(records, end, from);
      end = to;
    }
    return `${layout.file} line ${first + line}`;
  }
  for (const column of columns) checker.addUnread(column as CodedColumn, where, parsed.rows);
}
