// Whole lines of delimited text to columns. The kernel takes the plain records, and the library the others.
// Arguments and results are plain data, so a block may be parsed on another thread. So are faults, since an error
// would lose its class on the way back.

import type { CodedColumn, Column } from "../../data/column.js";
import { Dictionary } from "../../data/dictionary.js";
import type { Label } from "../../data/labels.js";
import { type NumberReader, RecordSplitter, type RefusedCell } from "../../engine/delimited/record-splitter.js";
import { counted } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import { OFFER_TO_SKIP } from "../bad-rows.js";
import { CellReader, type ColumnRule, isLongInteger, type Notation } from "../columns/cells.js";
import { isPadded } from "../columns/infer.js";
import type { RawRole } from "../columns/schema.js";
import { isPercent } from "../columns/units.js";
import { type Punctuation, splitRows } from "./records.js";
import { totalsLineIn } from "./totals.js";

export interface Layout extends Punctuation {
  readonly file: string;
  readonly notation: Notation;
  readonly names: readonly string[];
  readonly roles: readonly RawRole[];
  readonly rules?: readonly ColumnRule[];
  readonly skipBadRows?: boolean;
  /** The columns whose numbers have all been plain whole ones. */
  readonly whole?: readonly boolean[];
  /** How many columns the table began with, and how many it may reach: a separator at each line's end leaves room. */
  readonly widths: { readonly least: number; readonly most: number };
}

/** Whole lines of text. Once parsed, they make one batch of rows. */
export interface Block {
  readonly bytes: Uint8Array;
  /** The file ends with it. */
  readonly last: boolean;
  readonly layout: Layout;
}

/** Lines count from 0, at the start of the block. */
export interface Fault {
  readonly line: number;
  /** What is wrong with the record, unless it is only that a `cell` is not a number. */
  readonly problem?: Message;
  readonly cell?: RefusedCell;
  /** The row would be sound if the table had this many columns, which it has room for. */
  readonly width?: number;
}

/** The cells of a whole column that have a leading zero, a fraction or too many digits: the first few, and their lines. */
export interface Numerals {
  readonly cells: string[];
  readonly lines: number[];
}

export interface ParsedBlock {
  readonly rows: number;
  /** Those that are not skipped. */
  readonly columns: Column[];
  /** Each row's line, unless it is the row's own index. */
  readonly lines: Int32Array | undefined;
  /** How far it got. The rest is a record that goes on in the next block, or has a fault. */
  readonly bytesRead: number;
  readonly linesRead: number;
  /** How many rows came before the first blank line, or -1. */
  readonly firstBlank: number;
  readonly fault: Fault | undefined;
  /** The lines of the bad rows that were left out. */
  readonly skipped: readonly number[];
  /** By column. */
  readonly numerals: ReadonlyMap<number, Numerals>;
  readonly validUtf8: boolean;
}

const MOST_NUMERALS = 100;
const NO_QUOTES = option("quotes", false);
export const UNCLOSED = advice`A quote opens here and is never closed. Close it, or pass ${NO_QUOTES} if quotes are only text.`;
const MISPLACED = advice`A quoted cell does not end at a separator. Close its quote, write "" for a quote inside it, or pass ${NO_QUOTES}.`;

function wrongWidth(cells: number, { roles: { length }, separator, quotes }: Layout): Message {
  const mark = separator === " " ? "a space" : JSON.stringify(separator);
  const remedy =
    cells < length
      ? "Add the missing cells, or remove the line."
      : advice`Put quotes round any cell that holds ${mark}, or set ${option("separator")}.`;
  const hint = quotes ? "" : advice` If quotes enclose cells, pass ${option("quotes", true)}.`;
  return advice`The row has ${counted(cells, "cell")}, but the table has ${counted(length, "column")}. ${remedy}${hint} ${OFFER_TO_SKIP}`;
}

export function parseBlock(block: Block): ParsedBlock {
  const { layout, last } = block;
  const totals = last && layout.skipBadRows ? totalsLineIn(block.bytes) : undefined;
  const bytes = block.bytes.subarray(0, totals);
  const units = layout.roles.map((_, j) => {
    const unit = layout.rules?.[j].unit;
    return unit && { ...unit, hundredths: isPercent(unit) };
  });
  const kinds = layout.roles.map((role, j) => {
    if (role === "number" && units[j]) return "amount";
    if (role === "number") return layout.whole?.[j] ? "whole" : role;
    return role === "skip" ? role : "word";
  });
  const parsed = RecordSplitter.run(bytes, { ...layout, ...layout.notation, kinds, units }, (splitter) =>
    new BlockParser({ ...block, bytes }, splitter).parse(),
  );
  return totals === undefined ? parsed : { ...parsed, skipped: [...parsed.skipped, parsed.linesRead] };
}

class BlockParser {
  readonly #block: Block;
  readonly #splitter: RecordSplitter;
  /** By column. */
  readonly #readers: readonly CellReader[];
  readonly #skipped: number[] = [];
  readonly #numerals = new Map<number, Numerals>();
  readonly #readNumber: NumberReader = (text, column, line) => {
    const value = this.#readers[column].number(text);
    if (this.#block.layout.whole?.[column] && Number.isFinite(value)) this.#noteNumeral(text.trim(), column, line);
    return value;
  };

  constructor(block: Block, splitter: RecordSplitter) {
    this.#block = block;
    this.#splitter = splitter;
    const { notation, roles, rules } = block.layout;
    const reader = new CellReader(notation);
    this.#readers = roles.map((_, j) => reader.under(rules?.[j]));
  }

  parse(): ParsedBlock {
    const { bytes, last } = this.#block;
    const splitter = this.#splitter;
    let fault: Fault | undefined;
    let unfinished = false;
    // The less the kernel achieves, the longer the library's turns.
    for (let turn = 1; !fault && !unfinished && splitter.position < bytes.length; ) {
      const before = splitter.rows;
      unfinished = splitter.splitPlainRecords() && !last;
      fault = this.#faultOf(splitter.readOddCells(this.#readNumber));
      if (fault || unfinished || splitter.position === bytes.length) break;
      turn = splitter.rows > before ? 1 : Math.min(2 * turn, 1024);
      fault = this.#runLibrary(turn);
      unfinished = fault?.problem === UNCLOSED && !last;
    }
    return {
      rows: splitter.rows,
      columns: this.#columns(),
      lines: splitter.rowLines(),
      bytesRead: splitter.position,
      linesRead: splitter.line,
      firstBlank: splitter.firstBlank,
      fault: unfinished && fault?.problem === UNCLOSED ? undefined : fault,
      skipped: this.#skipped,
      numerals: this.#numerals,
      validUtf8: splitter.isUtf8,
    };
  }

  #noteNumeral(text: string, column: number, line: number): void {
    const isFraction = text.includes(this.#block.layout.notation.decimal);
    if (!isFraction && !isPadded(text) && !isLongInteger(text)) return;
    const numerals = this.#numerals.get(column) ?? { cells: [], lines: [] };
    if (numerals.cells.length >= (isFraction ? 2 : 1) * MOST_NUMERALS) return;
    this.#numerals.set(column, numerals);
    numerals.cells.push(text);
    numerals.lines.push(line);
  }

  #runLibrary(most: number): Fault | undefined {
    const { bytes, layout } = this.#block;
    const splitter = this.#splitter;
    const { rows, fault } = splitRows(bytes, splitter.position, layout, most);
    for (const { cells, end, lines } of rows) {
      const refusal = this.#add(cells);
      if (refusal) return refusal;
      splitter.advance(end, lines);
    }
    return fault && { line: splitter.line, problem: fault === "unclosed" ? UNCLOSED : MISPLACED };
  }

  #add(cells: readonly string[]): Fault | undefined {
    const { layout } = this.#block;
    const width = layout.roles.length;
    if (cells.length === 0) {
      this.#splitter.addBlank();
      return undefined;
    }
    const filled = cells.findLastIndex((cell) => cell !== "") + 1;
    const { least, most } = layout.widths;
    if (cells.length < least || filled > width) {
      const fits = filled > width && cells.length <= most;
      if (layout.skipBadRows && !fits) {
        this.#skipped.push(this.#splitter.line);
        return undefined;
      }
      return { line: this.#splitter.line, problem: wrongWidth(cells.length, layout), ...(fits && { width: filled }) };
    }
    const record = cells.length < width ? layout.roles.map((_, j) => cells[j] ?? "") : cells;
    return this.#faultOf(this.#splitter.addRow(record, this.#readNumber));
  }

  #faultOf(cell: RefusedCell | undefined): Fault | undefined {
    return cell && { line: cell.line, cell };
  }

  #columns(): Column[] {
    const { names, roles } = this.#block.layout;
    const { rows } = this.#splitter;
    // One allocation for all the numbers is much cheaper to make, and to pass between threads, than one for each column.
    let room = new Float64Array(rows * roles.filter((role) => role === "number").length);
    return roles.flatMap((type, j): Column[] => {
      if (type === "skip") return [];
      if (type !== "number") return [this.#codedColumn(j, type)];
      const { missingNumbers } = this.#readers[j];
      const cells = this.#splitter.column(j);
      const values = room.subarray(0, rows);
      room = room.subarray(rows);
      values.set(missingNumbers.length > 0 ? cells.map((x) => (missingNumbers.includes(x) ? Number.NaN : x)) : cells);
      return [{ name: names[j], type, values }];
    });
  }

  #codedColumn(index: number, type: CodedColumn["type"]): CodedColumn {
    const dictionary = new Dictionary<Label>();
    const codes = new Int32Array(this.#splitter.rows);
    const code = (word: string): number => {
      const value = this.#readers[index].word(word, type);
      return value === null ? -1 : dictionary.add(value);
    };
    this.#splitter.codeColumn(index, code, codes);
    return { name: this.#block.layout.names[index], type, codes, dictionary: dictionary.keys };
  }
}
