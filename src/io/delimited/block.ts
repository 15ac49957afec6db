// Whole lines of delimited text to columns. The kernel takes the plain records, and the library the others.
// Arguments and results are plain data, so a block may be parsed on another thread. So are faults, since an error
// would lose its class on the way back.

import type { Column } from "../../data/table.js";
import { RecordSplitter, type RefusedCell } from "../../engine/record-splitter.js";
import { counted } from "../../errors.js";
import { advice, type Message, option } from "../../messages.js";
import { isUtf8 } from "../bytes.js";
import { WordCoder } from "../columns/build.js";
import { CellReader, type Notation } from "../columns/cells.js";
import type { Role } from "../columns/schema.js";
import { type Punctuation, splitRows } from "./records.js";

export interface Layout extends Punctuation {
  readonly file: string;
  readonly notation: Notation;
  readonly names: readonly string[];
  readonly roles: readonly Role[];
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
  readonly column?: string;
  readonly problem: Message;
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
  readonly validUtf8: boolean;
}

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
  return advice`The row has ${counted(cells, "cell")}, but the table has ${counted(length, "column")}. ${remedy}${hint}`;
}

export function parseBlock(block: Block): ParsedBlock {
  const { separator, quotes, notation, roles } = block.layout;
  const kinds = roles.map((role) => (role === "number" || role === "skip" ? role : "word"));
  return RecordSplitter.run(block.bytes, { separator, decimal: notation.decimal, quotes, kinds }, (splitter) =>
    new BlockParser(block, splitter).parse(),
  );
}

class BlockParser {
  readonly #block: Block;
  readonly #splitter: RecordSplitter;
  readonly #reader: CellReader;
  readonly #readNumber = (text: string): number | undefined => this.#reader.number(text);

  constructor(block: Block, splitter: RecordSplitter) {
    this.#block = block;
    this.#splitter = splitter;
    this.#reader = new CellReader(block.layout.notation);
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
      validUtf8: splitter.isAscii || isUtf8(bytes),
    };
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
    if (cells.length < width || cells.slice(width).some((cell) => cell !== "")) {
      return { line: this.#splitter.line, problem: wrongWidth(cells.length, layout) };
    }
    return this.#faultOf(this.#splitter.addRow(cells, this.#readNumber));
  }

  #faultOf(cell: RefusedCell | undefined): Fault | undefined {
    if (!cell) return undefined;
    const column = this.#block.layout.names[cell.column];
    return { line: cell.line, column, problem: this.#reader.whyNotNumber(cell.text, column) };
  }

  #columns(): Column[] {
    const { names, roles } = this.#block.layout;
    const { rows, words } = this.#splitter;
    const { missingNumbers } = this.#reader;
    const coder = new WordCoder(words, this.#reader);
    // One allocation for all the numbers is much cheaper to make, and to pass between threads, than one for each column.
    let room = new Float64Array(rows * roles.filter((role) => role === "number").length);
    return roles.flatMap((type, j): Column[] => {
      if (type === "skip") return [];
      const cells = this.#splitter.column(j);
      if (type !== "number") return [coder.column(names[j], type, cells)];
      const values = room.subarray(0, rows);
      room = room.subarray(rows);
      values.set(missingNumbers.length > 0 ? cells.map((x) => (missingNumbers.includes(x) ? Number.NaN : x)) : cells);
      return [{ name: names[j], type, values }];
    });
  }
}
