// Parquet, a row group at a time. This module is loaded only when a file needs it.

import {
  type AsyncBuffer,
  type ColumnChunk,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
} from "hyparquet";
import { DEFAULT_PARSERS } from "hyparquet/src/convert.js";
import { isFlatColumn } from "hyparquet/src/schema.js";
import { fail } from "../../errors.js";
import { isUtf8 } from "../bytes.js";
import type { ModelHints } from "../columns/names.js";
import { decimalOf, pandasIndex, secondsFrom } from "../columns/values.js";
import type { ReadOptions } from "../options.js";
import type { RawColumn } from "../raw-column.js";
import type { RawBatch } from "../typed.js";
import { compressorsFor } from "./compressors.js";
import { type Converter, readPages } from "./pages.js";

/** The part of a Blob that reading out of order needs. */
export interface Seekable {
  readonly size: number;
  slice(start: number, end?: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

export async function* parquetBatches(
  blob: Seekable,
  name: string,
  hints: ModelHints,
  { onProgress }: ReadOptions,
): AsyncGenerator<RawBatch, void> {
  const damaged = (cause: unknown): never =>
    fail("INVALID_FILE", `${name} is a Parquet file that is cut off, damaged or unsupported (${cause}).`, cause);
  // hyparquet knows only the promises of its own realm, which under Jest a Blob's are not, so `slice` is async.
  const file: AsyncBuffer = {
    byteLength: blob.size,
    async slice(start, end = blob.size) {
      // Node aborts the process when a Blob is sliced at NaN.
      if (!(Number.isInteger(start) && Number.isInteger(end))) throw new Error("a column has no place in the file");
      return blob.slice(start, end).arrayBuffer();
    },
  };
  const { metadata, root } = await parquetMetadataAsync(file)
    .then((metadata) => ({ metadata, root: parquetSchema(metadata) }))
    .catch(damaged);
  const elements = root.children.map(({ element }) => element);
  const fields = elements.map((element) => element.name);
  if (new Set(fields).size < fields.length) damaged("two columns have one name");
  const names = hints.nameColumns(name, fields, fields.length);
  const index = pandasIndex(metadata.key_value_metadata?.find(({ key }) => key === "pandas")?.value, fields, names);
  const bounds = boundsIn(metadata);
  const extremes = new Map(elements.map((element, j) => [names[j], extremesOf(element, bounds.get(element.name))]));
  const converters = elements.map((element) => timeConverter(element, hints) ?? takeOverDecoding(element));
  const compressors = await compressorsFor(metadata);
  const decoding = { compressors, utf8: false, parsers: { ...DEFAULT_PARSERS, stringFromBytes } };
  let rowStart = 0;

  async function readColumn(j: number, chunk: ColumnChunk | undefined, rows: number): Promise<RawColumn> {
    const schemaPath = [root, root.children[j]];
    if (!isFlatColumn(schemaPath)) {
      const lists: unknown[] = [];
      const range = { columns: [fields[j]], rowStart, rowEnd: rowStart + rows };
      const onChunk = ({ columnData }: { columnData: Iterable<unknown> }): void => {
        for (const list of columnData) lists.push(list);
      };
      await parquetRead({ file, metadata, ...decoding, ...range, onChunk });
      if (lists.length !== rows) throw new Error("a column has the wrong length");
      return lists;
    }
    if (!chunk?.meta_data || chunk.file_path) throw new Error("a column is not in the file");
    const { type, codec, dictionary_page_offset, data_page_offset, total_compressed_size } = chunk.meta_data;
    const start = Number(dictionary_page_offset || data_page_offset);
    const bytes = await file.slice(start, start + Number(total_compressed_size));
    const decoder = { ...decoding, type, codec, schemaPath, element: elements[j], pathInSchema: [fields[j]] };
    return readPages(bytes, rows, decoder, converters[j]);
  }

  for (const group of metadata.row_groups) {
    const rows = Number(group.num_rows);
    const chunks = new Map(group.columns?.map((chunk) => [chunk.meta_data?.path_in_schema?.[0], chunk]));
    const columns = new Map<string, RawColumn>();
    for (const [j, field] of fields.entries()) {
      columns.set(names[j], await readColumn(j, chunks.get(field), rows).catch(damaged));
    }
    const where = rowNamer(name, rowStart);
    rowStart += rows;
    onProgress?.({ bytes: Math.round((blob.size * rowStart) / Number(metadata.num_rows)) || 0, total: blob.size });
    yield { rows, columns, index, extremes, where };
  }
}

/** Each column's least and greatest values in each row group, where its writer saved them. */
function boundsIn({ row_groups: groups }: FileMetaData): Map<string, unknown[]> {
  const bounds = new Map<string, unknown[]>();
  for (const { meta_data: chunk } of groups.flatMap(({ columns }) => columns ?? [])) {
    if (!chunk?.statistics || chunk.path_in_schema?.length !== 1) continue;
    const known = bounds.get(chunk.path_in_schema[0]) ?? [];
    known.push(chunk.statistics.min_value, chunk.statistics.max_value);
    bounds.set(chunk.path_in_schema[0], known);
  }
  return bounds;
}

/** The bounds of a column of plain 64-bit integers. Times and decimals are stored as those too. */
function extremesOf(
  { converted_type: converted, logical_type: logical }: SchemaElement,
  bounds: unknown[] = [],
): bigint[] {
  if (converted ? !converted.endsWith("INT_64") : logical) return [];
  const integers = bounds.filter((bound) => typeof bound === "bigint");
  return converted === "UINT_64" ? integers.map((bound) => BigInt.asUintN(64, bound)) : integers;
}

/** For a column of times of day, which hyparquet gives as ticks. */
function timeConverter(
  { converted_type: converted, logical_type: logical }: SchemaElement,
  hints: ModelHints,
): Converter | undefined {
  const unit = logical?.type === "TIME" ? logical.unit : converted?.match(/^TIME_(.*)/)?.[1];
  if (!unit || hints.source?.ticks) return undefined;
  return (values) => secondsFrom(values, 1 + ["MILLIS", "MICROS", "NANOS"].indexOf(unit));
}

/** Decimals of up to this many digits are exact as numbers. */
const EXACT_DIGITS = 15;

/**
 * hyparquet rounds long decimals. This changes a column's description so that it gives those raw, and still gives
 * any other bytes as text, and returns what finishes the column's values.
 */
function takeOverDecoding(element: SchemaElement): Converter {
  const { type, converted_type: converted, logical_type: logical } = element;
  const { precision = Infinity, scale = 0 } = logical?.type === "DECIMAL" ? logical : element;
  if (converted === "DECIMAL" ? precision > EXACT_DIGITS : logical?.type === "DECIMAL") {
    element.converted_type = undefined;
    return (values) =>
      Array.from(values, (raw) => (raw === null || raw === undefined ? null : decimalOf(integerOf(raw), scale)));
  }
  // hyparquet stops at an interval, even in a column that nobody needs. As raw bytes, it is refused only if it is read.
  if (converted === "INTERVAL") element.converted_type = undefined;
  const isBinary = type === "BYTE_ARRAY" || (type === "FIXED_LEN_BYTE_ARRAY" && !logical);
  if (isBinary && (converted === undefined || converted === "ENUM")) element.converted_type = "UTF8";
  return (values) => values;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

/** Bytes that are not text are written in hexadecimal, since decoding would make different ones alike. */
function stringFromBytes(bytes: Uint8Array | undefined): string | undefined {
  if (!bytes) return undefined;
  const text = decoder.decode(bytes);
  if (!text.includes("\ufffd") || isUtf8(bytes)) return text;
  return Array.from(bytes, (byte) => `\\x${byte.toString(16).padStart(2, "0")}`).join("");
}

/** Bytes are big-endian, in two's complement. */
function integerOf(raw: unknown): bigint {
  if (!(raw instanceof Uint8Array)) return BigInt(raw as number | bigint);
  return BigInt.asIntN(
    8 * raw.length,
    raw.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n),
  );
}

function rowNamer(name: string, first: number): RawBatch["where"] {
  return (row) => `${name} row ${first + row + 1}`;
}
