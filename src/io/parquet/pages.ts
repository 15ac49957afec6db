// A flat column of one row group, from its pages. hyparquet would give an object for each cell of a page that has gaps or
// is coded by a dictionary, so the two common encodings are laid out here, and codes stay as codes.

import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import { readPlain } from "hyparquet/src/plain.js";
import { readVarInt } from "hyparquet/src/thrift.js";
import type { ColumnDecoder, DataReader, PageHeader } from "hyparquet/src/types.js";
import { type CodedValues, isCoded, type RawColumn, valuesOf } from "../raw-column.js";
import { readRuns } from "./runs.js";

/** Finishes some of a column's values. */
export type Converter = (values: ArrayLike<unknown>) => ArrayLike<unknown>;

/** Throws if the pages are damaged, or do not hold exactly `rows` values. */
export function readPages(chunk: ArrayBuffer, rows: number, decoder: ColumnDecoder, finish: Converter): RawColumn {
  const reader = { view: new DataView(chunk), offset: 0 };
  const pages: RawColumn[] = [];
  // The word after the dictionary's last is the gap.
  let words: ArrayLike<unknown> = [null];
  for (let left = rows; left > 0; ) {
    const header = parquetHeader(reader);
    if (header.type === "DICTIONARY_PAGE") {
      const { data = [] } = readPage(reader, header, decoder, undefined, 0);
      words = compact([...Array.from(finish(convert(data, decoder))), null]);
      continue;
    }
    const { encoding, num_values: count = -1 } = header.data_page_header ?? header.data_page_header_v2 ?? {};
    if (!(count >= 0 && count <= left)) throw new Error("a column has the wrong length");
    left -= count;
    if (encoding !== "PLAIN" && !encoding?.endsWith("_DICTIONARY")) {
      const { data = [] } = readPage(reader, header, decoder, undefined, 0);
      if (data.length !== count) throw new Error("a column has the wrong length");
      pages.push(compact(finish(data)));
      continue;
    }
    const bytes = new Uint8Array(chunk, reader.offset, header.compressed_page_size);
    reader.offset += bytes.length;
    const { levels, body } = sectionsOf(bytes, header, decoder);
    const filled = levels && filledRows(levels, count);
    const stored = filled?.length ?? count;
    if (encoding === "PLAIN") {
      const plain = readPlain(readerOf(body), decoder.type, stored, decoder.element.type_length);
      const values = compact(finish(convert(plain, decoder)));
      pages.push(filled ? scatter(values, filled, gapsLike(values, count)) : values);
    } else {
      const gap = words.length - 1;
      const codes = new Int32Array(stored);
      readRuns(body.subarray(1), body[0], gap, codes);
      pages.push({ words, codes: filled ? scatter(codes, filled, new Int32Array(count).fill(gap)) : codes });
    }
  }
  return pages.length === 1 ? pages[0] : join(pages, rows);
}

interface Sections {
  /** A bit for each row, set if it has a value. A column that cannot have gaps has none. */
  readonly levels?: Uint8Array;
  readonly body: Uint8Array;
}

/** Version 1 of a page compresses its levels with its values, after their length. Version 2 leaves them outside. */
function sectionsOf(bytes: Uint8Array, header: PageHeader, { element, codec, compressors }: ColumnDecoder): Sections {
  const isRequired = element.repetition_type === "REQUIRED";
  const { uncompressed_page_size: size, data_page_header_v2: v2 } = header;
  if (!v2) {
    const page = decompressPage(bytes, size, codec, compressors);
    if (isRequired) return { body: page };
    const end = 4 + readerOf(page).view.getUint32(0, true);
    return { levels: page.subarray(4, end), body: page.subarray(end) };
  }
  const end = v2.repetition_levels_byte_length + v2.definition_levels_byte_length;
  const isPacked = v2.is_compressed !== false && size > end;
  return {
    levels: isRequired ? undefined : bytes.subarray(v2.repetition_levels_byte_length, end),
    body: isPacked ? decompressPage(bytes.subarray(end), size - end, codec, compressors) : bytes.subarray(end),
  };
}

function readerOf(bytes: Uint8Array): DataReader {
  return { view: new DataView(bytes.buffer, bytes.byteOffset, bytes.length), offset: 0 };
}

/** The rows that have a value. Returns undefined if the levels are one run of ones, as they are in most pages. */
function filledRows(levels: Uint8Array, rows: number): Int32Array | undefined {
  const reader = readerOf(levels);
  if (rows === 0 || (readVarInt(reader) === 2 * rows && levels[reader.offset] === 1)) return undefined;
  const filled = new Int32Array(rows);
  readRuns(levels, 1, 2, filled);
  let count = 0;
  for (let r = 0; r < rows; r++) if (filled[r] === 1) filled[count++] = r;
  return filled.subarray(0, count);
}

function gapsLike(values: ArrayLike<unknown>, rows: number): Float64Array | unknown[] {
  return values instanceof Float64Array ? new Float64Array(rows).fill(Number.NaN) : new Array(rows).fill(null);
}

function scatter<T extends Int32Array | Float64Array | unknown[]>(
  values: ArrayLike<unknown>,
  rows: Int32Array,
  out: T,
): T {
  for (let i = 0; i < rows.length; i++) out[rows[i]] = values[i];
  return out;
}

/** The values as floats, if that loses nothing. */
function compact(values: ArrayLike<unknown>): ArrayLike<unknown> {
  if (values instanceof Float64Array) return values;
  if (values instanceof Float32Array || values instanceof Int32Array) return new Float64Array(values);
  const numbers = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? Number.NaN;
    if (typeof value !== "number" && typeof value !== "bigint") return values;
    numbers[i] = Number(value);
    if (typeof value === "bigint" && !Number.isSafeInteger(numbers[i])) return values;
  }
  return numbers;
}

/** A writer gives up its dictionary when that grows large, so a column may have pages of both kinds. */
function join(pages: readonly RawColumn[], rows: number): RawColumn {
  const { words } = (pages[0] ?? {}) as Partial<CodedValues>;
  if (words && pages.every((page): page is CodedValues => isCoded(page) && page.words === words)) {
    const parts = pages.map(({ codes }) => codes);
    return { words, codes: fill(new Int32Array(rows), parts) };
  }
  const parts = pages.map((page) => valuesOf(page));
  if (parts.every((part) => part instanceof Float64Array)) return fill(new Float64Array(rows), parts);
  const values: unknown[] = [];
  for (const part of parts) for (let i = 0; i < part.length; i++) values.push(part[i]);
  return values;
}

function fill<T extends Int32Array | Float64Array>(whole: T, parts: readonly T[]): T {
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
