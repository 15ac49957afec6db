// Whole lines of delimited text to columns. The kernel takes the plain records, and the library the others.
// Arguments and results are plain data, so a block may be parsed on another thread.

import type { Column } from "../../data/table.js";
import { engine } from "../../engine/backend.js";
import { CURSOR, delimitedKernels, KIND, WORD_SLOTS } from "../../engine/delimited.js";
import type { Bytes, Floats, Ints } from "../../engine/scratch.js";
import { counted } from "../../errors.js";
import { decoderFor } from "../bytes.js";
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
  readonly problem: string;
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
}

export const UNCLOSED =
  "A quote opens here and is never closed. Close it, or pass --no-quotes if quotes are only text.";
const MISPLACED =
  'A quoted cell does not end at a separator. Close its quote, write "" for a quote inside it, or pass --no-quotes.';

function wrongWidth(cells: number, { roles: { length }, separator, quotes }: Layout): string {
  const mark = separator === " " ? "a space" : JSON.stringify(separator);
  const remedy =
    cells < length
      ? "Add the missing cells, or remove the line."
      : `Put quotes round any cell that holds ${mark}, or set --separator.`;
  const hint = quotes ? "" : " If quotes enclose cells, pass --quotes.";
  return `The row has ${counted(cells, "cell")}, but the table has ${counted(length, "column")}. ${remedy}${hint}`;
}

export function parseBlock(block: Block): ParsedBlock {
  return engine().scratch.frame(() => new BlockParser(block).parse());
}

class BlockParser {
  readonly #block: Block;
  readonly #reader: CellReader;
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #words: string[] = [];
  readonly #capacity: number;
  // These are as `splitRecords` describes them.
  readonly #text: Bytes;
  readonly #kinds: Ints;
  readonly #cells: Floats;
  readonly #lines: Ints;
  readonly #spans: Ints;
  readonly #slots: Ints;
  readonly #odd: Ints;
  readonly #cursor: Ints;

  constructor(block: Block) {
    const { scratch } = engine();
    const { bytes, layout } = block;
    const cols = layout.roles.length;
    this.#block = block;
    this.#reader = new CellReader(layout.notation);
    this.#text = scratch.bytes(bytes.length + 32);
    this.#text.array.set(bytes);
    this.#text.array.fill(0, bytes.length);
    const lines = delimitedKernels().countLines(this.#text, bytes.length);
    if (lines < 0) decoderFor(layout.file)(bytes);
    this.#text.array[bytes.length] = 10;
    // A row takes a line, and at least a byte for each cell.
    this.#capacity = 1 + Math.min(lines < 0 ? ~lines : lines, Math.floor(bytes.length / cols));
    const cells = this.#capacity * cols;
    this.#kinds = scratch.ints(cols);
    this.#cursor = scratch.ints(Object.keys(CURSOR).length);
    this.#slots = scratch.ints(WORD_SLOTS);
    this.#lines = scratch.ints(this.#capacity);
    this.#cells = scratch.floats(cells);
    this.#odd = scratch.ints(2 * cells);
    // A record that the kernel gives up on leaves its words behind, and the library adds them again.
    this.#spans = scratch.ints(4 * (cells + cols));
    this.#kinds.array.set(layout.roles.map((role) => (role === "number" || role === "skip" ? KIND[role] : KIND.word)));
    this.#cursor.array.fill(0)[CURSOR.blank] = -1;
    this.#slots.array.fill(-1);
  }

  parse(): ParsedBlock {
    const { bytes, last } = this.#block;
    const cursor = this.#cursor.array;
    let fault: Fault | undefined;
    let unfinished = false;
    // The less the kernel achieves, the longer the library's turns.
    for (let turn = 1; !fault && !unfinished && cursor[CURSOR.position] < bytes.length; ) {
      const before = cursor[CURSOR.rows];
      unfinished = this.#runKernel() && !last;
      fault = this.#readOddCells();
      if (fault || unfinished || cursor[CURSOR.position] >= bytes.length) break;
      turn = cursor[CURSOR.rows] > before ? 1 : Math.min(2 * turn, 1024);
      fault = this.#runLibrary(turn);
      unfinished = fault?.problem === UNCLOSED && !last;
    }
    const rows = cursor[CURSOR.rows];
    const lines = this.#lines.array;
    return {
      rows,
      columns: this.#columns(rows),
      lines: rows === 0 || lines[rows - 1] === rows - 1 ? undefined : lines.slice(0, rows),
      bytesRead: Math.min(cursor[CURSOR.position], bytes.length),
      linesRead: cursor[CURSOR.line],
      firstBlank: cursor[CURSOR.blank],
      fault: unfinished && fault?.problem === UNCLOSED ? undefined : fault,
    };
  }

  /** Returns whether it stopped at a quote that the block does not close. */
  #runKernel(): boolean {
    const { separator, quotes, notation, roles } = this.#block.layout;
    const cursor = this.#cursor.array;
    cursor[CURSOR.words] = this.#words.length;
    const unclosed = delimitedKernels().splitRecords(
      this.#text,
      this.#block.bytes.length,
      separator.charCodeAt(0),
      // Where commas are both, a decimal comma can only be in quotes, and such cells come back as odd ones.
      notation.decimal === separator ? 0xff : notation.decimal.charCodeAt(0),
      Number(quotes),
      this.#kinds,
      roles.length,
      this.#capacity,
      this.#cells,
      this.#lines,
      this.#spans,
      this.#slots,
      this.#odd,
      this.#cursor,
    );
    const spans = this.#spans.array;
    for (let word = this.#words.length; word < cursor[CURSOR.words]; word++) {
      const text = this.#decoder.decode(this.#block.bytes.subarray(spans[2 * word], spans[2 * word + 1]));
      this.#words.push(quotes ? text.replaceAll('""', '"') : text);
    }
    return unclosed !== 0;
  }

  /** The cells of number columns that the kernel declined. Most are the same few marks for a gap. */
  #readOddCells(): Fault | undefined {
    const odd = this.#odd.array;
    const cells = this.#cells.array;
    const known = new Map<number, number | undefined>();
    for (let i = 0; i < 2 * this.#cursor.array[CURSOR.odd]; i += 2) {
      const [cell, word] = [odd[i], odd[i + 1]];
      const value = known.get(word) ?? this.#reader.number(this.#words[word]);
      if (value === undefined) {
        const line = this.#lines.array[cell % this.#capacity];
        return this.#notNumber(line, Math.floor(cell / this.#capacity), this.#words[word]);
      }
      if (Number.isNaN(value)) known.set(word, value);
      cells[cell] = value;
    }
    return undefined;
  }

  #runLibrary(most: number): Fault | undefined {
    const { bytes, layout } = this.#block;
    const cursor = this.#cursor.array;
    const { rows, fault } = splitRows(bytes, cursor[CURSOR.position], layout, most);
    for (const { cells, end, lines } of rows) {
      const problem = cells.length > 0 ? this.#addRow(cells) : undefined;
      if (problem) return problem;
      if (cells.length === 0 && cursor[CURSOR.blank] < 0) cursor[CURSOR.blank] = cursor[CURSOR.rows];
      cursor[CURSOR.position] = end;
      cursor[CURSOR.line] += lines;
    }
    return fault && { line: cursor[CURSOR.line], problem: fault === "unclosed" ? UNCLOSED : MISPLACED };
  }

  #addRow(record: readonly string[]): Fault | undefined {
    const { layout } = this.#block;
    const { roles } = layout;
    const cursor = this.#cursor.array;
    const cells = this.#cells.array;
    const [row, line] = [cursor[CURSOR.rows], cursor[CURSOR.line]];
    if (record.length < roles.length || record.slice(roles.length).some((cell) => cell !== "")) {
      return { line, problem: wrongWidth(record.length, layout) };
    }
    for (const [j, role] of roles.entries()) {
      if (role === "skip") continue;
      const value = role === "number" ? this.#reader.number(record[j]) : this.#words.push(record[j]) - 1;
      if (value === undefined) return this.#notNumber(line, j, record[j]);
      cells[j * this.#capacity + row] = value;
    }
    this.#lines.array[cursor[CURSOR.rows]++] = line;
    return undefined;
  }

  #notNumber(line: number, j: number, cell: string): Fault {
    const column = this.#block.layout.names[j];
    return { line, column, problem: this.#reader.complaint(cell, column) };
  }

  #columns(rows: number): Column[] {
    const { names, roles } = this.#block.layout;
    const { missingNumbers } = this.#reader;
    const coder = new WordCoder(this.#words, this.#reader);
    // One allocation for all the numbers is much cheaper to make, and to pass between threads, than one for each column.
    let room = new Float64Array(rows * roles.filter((role) => role === "number").length);
    return roles.flatMap((type, j): Column[] => {
      if (type === "skip") return [];
      const cells = this.#cells.array.subarray(j * this.#capacity, j * this.#capacity + rows);
      if (type !== "number") return [coder.column(names[j], type, cells)];
      const values = room.subarray(0, rows);
      room = room.subarray(rows);
      values.set(missingNumbers.length > 0 ? cells.map((x) => (missingNumbers.includes(x) ? Number.NaN : x)) : cells);
      return [{ name: names[j], type, values }];
    });
  }
}
