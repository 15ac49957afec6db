// The scratch memory of the delimited-text kernels, laid out as `splitRecords` describes it.

import { engine } from "../backend.js";
import type { Bytes, Floats, Ints } from "../scratch.js";
import { AFFIX_BYTES, CURSOR, KIND, UNIT, WORD_SLOTS } from "./contract.js";
import { delimitedKernels } from "./kernels.js";

export interface RecordFormat {
  /** A space stands for any run of spaces and tabs. */
  readonly separator: string;
  readonly decimal: string;
  readonly thousands?: string;
  readonly quotes: boolean;
  /** What comes before a quote inside a quoted cell, if not another quote. */
  readonly escape?: string;
  /** For each column. */
  readonly kinds: readonly (keyof typeof KIND)[];
  /** For each column of amounts. */
  readonly units?: readonly ({ prefix: string; suffix: string; hundredths: boolean } | undefined)[];
}

/** A cell of a number column that is not a number. */
export interface RefusedCell {
  readonly line: number;
  readonly column: number;
  readonly text: string;
}

/** A cell's number, NaN for a gap, or nothing if it is neither. */
export type NumberReader = (text: string, column: number, line: number) => number | undefined;

/** No byte of UTF-8 has this value. */
const NO_BYTE = 0xff;
const LINE_FEED = 10;

function describeUnits({ units = [], decimal, thousands }: RecordFormat, out: Uint8Array): void {
  for (const [j, unit] of units.entries()) {
    if (!unit) continue;
    const entry = out.subarray(j * UNIT.bytes);
    entry[UNIT.decimal] = decimal.charCodeAt(0);
    entry[UNIT.thousands] = thousands?.charCodeAt(0) ?? NO_BYTE;
    entry[UNIT.places] = unit.hundredths ? 2 : 0;
    for (const side of ["prefix", "suffix"] as const) {
      const affix = new TextEncoder().encode(unit[side]);
      // An affix that is too long becomes one that no text has, so that the kernel declines every cell.
      entry.set(affix.length > AFFIX_BYTES ? [1, NO_BYTE] : [affix.length, ...affix], UNIT[side]);
    }
  }
}

/**
 * Gathers whole lines of delimited text into columns. The kernel takes the plain records, and the caller adds the others
 * in their turn. Lines count from 0.
 */
export class RecordSplitter {
  readonly isUtf8: boolean;
  /** A word's cell holds its index in this list. */
  readonly words: string[] = [];
  readonly #bytes: Uint8Array;
  readonly #format: RecordFormat;
  readonly #decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  readonly #capacity: number;
  readonly #text: Bytes;
  readonly #kinds: Ints;
  readonly #units: Bytes;
  readonly #cells: Floats;
  readonly #lines: Ints;
  readonly #spans: Ints;
  readonly #slots: Ints;
  readonly #odd: Ints;
  readonly #cursor: Ints;
  /** By word, the last column that was found to hold it. */
  #metBy: Ints | undefined;

  /** The splitter, and the columns that it gives, are valid only during `work`. */
  static run<T>(bytes: Uint8Array, format: RecordFormat, work: (splitter: RecordSplitter) => T): T {
    return engine().scratch.frame(() => work(new RecordSplitter(bytes, format)));
  }

  private constructor(bytes: Uint8Array, format: RecordFormat) {
    const { scratch } = engine();
    const cols = format.kinds.length;
    this.#bytes = bytes;
    this.#format = format;
    this.#text = scratch.bytes(bytes.length + 32);
    this.#text.array.set(bytes);
    this.#text.array.fill(0, bytes.length);
    const lines = delimitedKernels().countLines(this.#text, bytes.length);
    const isAscii = lines >= 0;
    this.isUtf8 = isAscii || delimitedKernels().isUtf8(this.#text, bytes.length) !== 0;
    this.#text.array[bytes.length] = LINE_FEED;
    // A row takes a line, and at least a byte for each cell.
    this.#capacity = 1 + Math.min(isAscii ? lines : ~lines, Math.floor(bytes.length / cols));
    const cells = this.#capacity * cols;
    this.#kinds = scratch.ints(cols);
    this.#cursor = scratch.ints(Object.keys(CURSOR).length);
    this.#slots = scratch.ints(WORD_SLOTS);
    this.#lines = scratch.ints(this.#capacity);
    this.#cells = scratch.floats(cells);
    this.#odd = scratch.ints(2 * cells);
    // A record that the kernel gives up on leaves its words behind, and the caller adds them again.
    this.#spans = scratch.ints(4 * (cells + cols));
    this.#units = scratch.bytes(UNIT.bytes * cols);
    describeUnits(format, this.#units.array);
    this.#kinds.array.set(format.kinds.map((kind) => KIND[kind]));
    this.#cursor.array.fill(0)[CURSOR.blank] = -1;
    this.#slots.array.fill(-1);
  }

  /** The byte at which the next record starts. */
  get position(): number {
    return Math.min(this.#cursor.array[CURSOR.position], this.#bytes.length);
  }

  /** The line on which the next record starts. */
  get line(): number {
    return this.#cursor.array[CURSOR.line];
  }

  get rows(): number {
    return this.#cursor.array[CURSOR.rows];
  }

  /** How many rows came before the first blank line, or -1. */
  get firstBlank(): number {
    return this.#cursor.array[CURSOR.blank];
  }

  /** Takes records until one is not plain. Tells whether it stopped at a quote that the text does not close. */
  splitPlainRecords(): boolean {
    const { separator, decimal, quotes, kinds } = this.#format;
    const mark = this.#format.escape ?? '"';
    const cursor = this.#cursor.array;
    cursor[CURSOR.words] = this.words.length;
    const unclosed = delimitedKernels().splitRecords(
      this.#text,
      this.#bytes.length,
      separator.charCodeAt(0),
      // Where commas are both, a decimal comma can only be in quotes, and such cells come back as odd ones.
      decimal === separator ? NO_BYTE : decimal.charCodeAt(0),
      quotes ? mark.charCodeAt(0) : 0,
      this.#kinds,
      kinds.length,
      this.#capacity,
      this.#cells,
      this.#lines,
      this.#spans,
      this.#slots,
      this.#odd,
      this.#cursor,
      this.#units,
    );
    const spans = this.#spans.array;
    const escapes = new RegExp(`\\${mark}(.)`, "gs");
    for (let word = this.words.length; word < cursor[CURSOR.words]; word++) {
      const text = this.#decoder.decode(this.#bytes.subarray(spans[2 * word], spans[2 * word + 1]));
      this.words.push(quotes && text[0] === '"' ? text.slice(1).replace(escapes, "$1") : text);
    }
    return unclosed !== 0;
  }

  /** Fills the number cells that the kernel's last run declined, as far as the first that `read` refuses too. */
  readOddCells(read: NumberReader): RefusedCell | undefined {
    const odd = this.#odd.array;
    const cells = this.#cells.array;
    // Most are the same few marks for a gap.
    const gaps = new Set<number>();
    for (let i = 0; i < 2 * this.#cursor.array[CURSOR.odd]; i += 2) {
      const [cell, word] = [odd[i], odd[i + 1]];
      const column = Math.floor(cell / this.#capacity);
      const line = this.#lines.array[cell - column * this.#capacity];
      const value = gaps.has(word) ? Number.NaN : read(this.words[word], column, line);
      if (value === undefined) return { line, column, text: this.words[word] };
      if (Number.isNaN(value)) gaps.add(word);
      cells[cell] = value;
    }
    return undefined;
  }

  /** Adds the next record, as the caller has split it, unless `read` refuses one of its numbers. */
  addRow(record: readonly string[], read: NumberReader): RefusedCell | undefined {
    const { rows, line } = this;
    const cells = this.#cells.array;
    for (const [column, kind] of this.#format.kinds.entries()) {
      if (kind === "skip") continue;
      const text = record[column];
      const value = kind === "word" ? this.words.push(text) - 1 : read(text, column, line);
      if (value === undefined) return { line, column, text };
      cells[column * this.#capacity + rows] = value;
    }
    this.#lines.array[this.#cursor.array[CURSOR.rows]++] = line;
    return undefined;
  }

  /** Notes that the next record is a blank line. */
  addBlank(): void {
    if (this.firstBlank < 0) this.#cursor.array[CURSOR.blank] = this.rows;
  }

  /** Moves past a record that the caller has added. */
  advance(position: number, lines: number): void {
    this.#cursor.array[CURSOR.position] = position;
    this.#cursor.array[CURSOR.line] += lines;
  }

  /** Writes a word column's codes to `out`, once every row is in. `code` is asked once for each word, in their order. */
  codeColumn(index: number, code: (word: string) => number, out: Int32Array): void {
    const { scratch } = engine();
    const { rows, words } = this;
    if (!this.#metBy) {
      this.#metBy = scratch.ints(words.length);
      this.#metBy.array.fill(-1);
    }
    const metBy = this.#metBy;
    scratch.frame(() => {
      const cells = this.#cells.from(index * this.#capacity);
      const [list, codeOf, codes] = [rows, words.length, rows].map((length) => scratch.ints(length));
      const count = delimitedKernels().listWords(cells, rows, index, metBy, list);
      for (const word of list.array.subarray(0, count)) codeOf.array[word] = code(words[word]);
      delimitedKernels().codeWords(cells, rows, codeOf, codes);
      out.set(codes.array);
    });
  }

  /** A view of a column's numbers. */
  column(index: number): Float64Array {
    return this.#cells.array.subarray(index * this.#capacity, index * this.#capacity + this.rows);
  }

  /** A copy of each row's line, unless every one is the row's own index. */
  rowLines(): Int32Array | undefined {
    const { rows } = this;
    const lines = this.#lines.array;
    return rows === 0 || lines[rows - 1] === rows - 1 ? undefined : lines.slice(0, rows);
  }
}
