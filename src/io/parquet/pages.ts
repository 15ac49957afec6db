// A flat column of one row group, from its pages. hyparquet would give an object for each cell of a page that is coded
// by a dictionary, so those pages are read here, and stay as codes.

import { parquetHeader, readPage } from "hyparquet/src/column.js";
import { convert } from "hyparquet/src/convert.js";
import { decompressPage } from "hyparquet/src/datapage.js";
import type { ColumnDecoder, PageHeader } from "hyparquet/src/types.js";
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
    if (encoding?.endsWith("_DICTIONARY")) {
      const bytes = new Uint8Array(chunk, reader.offset, header.compressed_page_size);
      reader.offset += bytes.length;
      pages.push({ words, codes: readCodes(sectionsOf(bytes, header, decoder), count, words.length - 1) });
    } else {
      const { data = [] } = readPage(reader, header, decoder, undefined, 0);
      if (data.length !== count) throw new Error("a column has the wrong length");
      pages.push(compact(finish(data)));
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
    const end = 4 + new DataView(page.buffer, page.byteOffset, page.length).getUint32(0, true);
    return { levels: page.subarray(4, end), body: page.subarray(end) };
  }
  const end = v2.repetition_levels_byte_length + v2.definition_levels_byte_length;
  const isPacked = v2.is_compressed !== false && size > end;
  return {
    levels: isRequired ? undefined : bytes.subarray(v2.repetition_levels_byte_length, end),
    body: isPacked ? decompressPage(bytes.subarray(end), size - end, codec, compressors) : bytes.subarray(end),
  };
}

/** A code for each row. `gap` is the size of the dictionary, and the code of a row with no value. */
function readCodes({ levels, body }: Sections, rows: number, gap: number): Int32Array {
  const codes = new Int32Array(rows);
  const present = levels ? readLevels(levels, codes) : rows;
  const values = present === rows ? codes : new Int32Array(present);
  readRuns(body.subarray(1), body[0], gap, values);
  if (present < rows) for (let r = 0, next = 0; r < rows; r++) codes[r] = codes[r] === 1 ? values[next++] : gap;
  return codes;
}

/** Writes 1 for each row that has a value and 0 for the others, and counts the first. */
function readLevels(levels: Uint8Array, out: Int32Array): number {
  readRuns(levels, 1, 2, out);
  let present = 0;
  for (let r = 0; r < out.length; r++) present += out[r];
  return present;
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
