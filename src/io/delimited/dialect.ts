// How delimited text is laid out, decided from its first lines: separator, quotes, title lines, header and width.

import { endsLine } from "../../engine/delimited/line-ends.js";
import { DEFAULT_NA } from "../../parameters/cells.js";
import { CellReader, looksNumeric } from "../columns/cells.js";
import type { ModelHints } from "../columns/names.js";
import type { ReadOptions } from "../options.js";
import { hasHeader } from "./header.js";
import { QUOTE, quotesEnclose, quotesInDoubt } from "./quotes.js";
import { type Punctuation, type Row, splitRows } from "./records.js";

export interface Dialect extends Punctuation {
  /** Of the lines given, how many stand above the table. */
  readonly titleLines: number;
  readonly header: string[] | undefined;
  readonly width: number;
  /** The header's cells, or a row's, with the empty ones at its end. */
  readonly writtenWidth: number;
  /** Some of the lines above the table look more like rows than like a title. */
  readonly skipsData: boolean;
  /** Where the data begins, in bytes and in lines. */
  readonly start: number;
  readonly startLine: number;
}

/** In order of preference. Commas come after semicolons because they may be decimal marks. */
const SEPARATORS = ["\t", ";", ",", "|"];

export function inferDialect(sample: Uint8Array, options: ReadOptions, hints: ModelHints): Dialect {
  const head = headOf(sample);
  const splitBy = (separator: string): Candidate =>
    candidateFor(head, {
      separator,
      quotes: quotesInDoubt(separator, options) ? quotesEnclose(sample) : (options.quotes ?? true),
      ...(options.escape && options.escape !== separator && { escape: options.escape }),
    });
  const chosen = options.separator ? splitBy(options.separator) : choose(head, splitBy, hints);
  const { punctuation, all, rows, width } = chosen;
  const reader = new CellReader({ decimal: ".", na: options.na ?? DEFAULT_NA });
  const headed = (from: number): boolean =>
    hasHeader(
      rows.slice(from).map(({ cells }) => cells),
      reader,
      hints,
    );
  if (options.header !== false) alignHeader(chosen, head, () => headed(1));

  // The table starts at the first row that is wide and mostly filled. What is above must look like a title.
  const wide = ({ cells }: Row): boolean => cells.length >= width && 2 * cells.filter(Boolean).length > width;
  const firstWide = options.skipLines === undefined ? Math.max(0, rows.findIndex(wide)) : 0;
  const isRemark = ({ cells }: Row): boolean => (cells.length === 1 && !looksNumeric(cells[0])) || cells[0][0] === "#";
  const first =
    rows.slice(0, firstWide).every(isRemark) || (options.header !== false && headed(firstWide)) ? firstWide : 0;
  const header = (options.header ?? headed(first)) ? rows[first]?.cells : undefined;

  const top = Math.max(0, all.indexOf(rows[first]));
  const above = all.slice(0, header ? top + 1 : top);
  const linesOf = (some: Row[]): number => some.reduce((sum, { lines }) => sum + lines, 0);
  const columns = widthOf(rows.slice(first), header?.length ?? width, hints);
  return {
    ...punctuation,
    titleLines: linesOf(all.slice(0, top)),
    header: header?.slice(0, columns),
    width: columns,
    writtenWidth: header?.length ?? width,
    skipsData: lookLikeData(rows.slice(0, first), columns),
    start: above.at(-1)?.end ?? 0,
    startLine: linesOf(above),
  };
}

/** Several rows of cells do, and so does one with a number that is nearly as wide as the table. */
function lookLikeData(above: readonly Row[], width: number): boolean {
  const rows = above
    .map(({ cells }) => cells.filter(Boolean))
    .filter((cells) => !cells[0]?.startsWith("#") && (cells.length > 1 || cells.some(looksNumeric)));
  return rows.length > 1 || rows.some((cells) => cells.length >= width - 1 && cells.some(looksNumeric));
}

/** R gives its column of row names no name, and NumPy starts a header with "#". */
function alignHeader(
  { rows: [top, ...body], width, punctuation }: Candidate,
  head: Uint8Array,
  isTitle: () => boolean,
): void {
  if (body.length < 2 || top.cells.some(looksNumeric)) return;
  if (top.cells.length === width + 1 && top.cells[0] === "#") top.cells.shift();
  if (top.cells.length !== width - 1 || width <= 2) return;
  const names = body.map(({ cells }) => (cells[width - 1] ? cells[0] : ""));
  if (names.includes("") || new Set(names).size < names.length) return;
  // Words could as well be a column whose header lacks its last name, so they must be written as R writes them.
  const likeR = head[0] === QUOTE || /\s/.test(punctuation.separator);
  const areWords = likeR && !names.some(looksNumeric) && !isTitle();
  if (areWords || names.every((name) => Number.isInteger(Number(name)))) top.cells.unshift("");
}

/** About 16 kB of whole lines, and more where lines are long. */
function headOf(sample: Uint8Array): Uint8Array {
  for (let at = 0, lines = 0; at < sample.length; at++) {
    if (!endsLine(sample, at)) continue;
    lines++;
    if ((at > 2 ** 14 && lines > 30) || (at > 2 ** 19 && lines > 3)) return sample.subarray(0, at + 1);
  }
  return sample;
}

/** The first lines, split one way. */
interface Candidate {
  readonly punctuation: Punctuation;
  readonly all: Row[];
  /** Those that are not blank. */
  readonly rows: Row[];
  /** The commonest, the first row that has it, and the share of the rows from there on that do. */
  readonly width: number;
  readonly first: number;
  readonly agreement: number;
  /** Some quote does not enclose a whole cell. */
  readonly strayQuotes: boolean;
}

function candidateFor(head: Uint8Array, punctuation: Punctuation): Candidate {
  const { rows: all, fault } = splitRows(head, 0, punctuation);
  const rows = all.filter(({ cells }) => cells.length > 0);
  const counts = new Map<number, number>();
  for (const { cells } of rows) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, count] = [...counts].reduce((a, b) => (b[1] > a[1] ? b : a), [0, 0]);
  const first = rows.findIndex(({ cells }) => cells.length === width);
  const agreement = count / Math.max(1, rows.length - first);
  const strayQuotes = fault === "misplaced" || rows.some(({ loose }) => loose);
  return { punctuation, all, rows, width, first, agreement, strayQuotes };
}

function choose(head: Uint8Array, splitBy: (separator: string) => Candidate, hints: ModelHints): Candidate {
  const occurs = (separator: string): boolean => head.includes(separator.charCodeAt(0));
  const candidates = SEPARATORS.filter(occurs).map(splitBy);
  const single = (): Candidate => {
    const commas = splitBy(",");
    return commas.rows.every(({ cells }) => cells.length === 1) ? commas : splitBy("\t");
  };
  // Documents hold spaces and commas of their own, so a line is one unless the model recognizes its cells.
  if (
    hints.readsDocuments &&
    !candidates.some(({ rows }) => rows.some(({ cells }) => cells.length > 1 && hints.recognizes(cells)))
  ) {
    return single();
  }
  const most = Math.max(0.5, ...candidates.map(({ width, agreement }) => (width > 1 ? agreement : 0)));
  // Under the wrong separator, a header looks like a title.
  const [best, ...rest] = candidates
    .filter(({ width, agreement }) => width > 1 && agreement >= 0.8 * most)
    .sort((a, b) => a.first - b.first);
  const separator = best?.punctuation.separator;
  if (separator === "\t" && best.agreement < 1) {
    const blanks = splitBy(" ");
    return blanks.agreement > best.agreement && blanks.width === best.width ? blanks : best;
  }
  if (best && separator !== ",") return best;
  const rivals = [...rest, ...(occurs(" ") ? [splitBy(" ")] : [])];
  const rival = rivals.find((each) => each.width > 1 && each.agreement >= 0.8 && (!best || explainsCommas(each, best)));
  return rival ?? best ?? candidates.find(({ rows }) => rows[0]?.cells.length > 1) ?? single();
}

/** Whether, split another way, the commas turn out to be decimal marks or to lie within quotes. */
function explainsCommas(rival: Candidate, commas: Candidate): boolean {
  const innocent = (cell: string): boolean => !cell.includes(",") || /^-?\d+,\d+(?:e[-+]?\d+)?$/i.test(cell);
  return (commas.strayQuotes && !rival.strayQuotes) || rival.rows.every(({ cells }) => cells.every(innocent));
}

/** A separator at the end of every line makes no column. */
function widthOf(rows: readonly Row[], written: number, hints: ModelHints): number {
  let width = written;
  while (width > 1 && !hints.expectsWidth(width) && rows.every(({ cells }) => !cells[width - 1])) width--;
  return width;
}
