// Parquet, a row group at a time. This module is loaded only when a file needs it.

import { type AsyncBuffer, type Compressors, parquetMetadataAsync, parquetRead, parquetSchema } from "hyparquet";
import { decompressBrotli, decompressGzip, decompressLz4Raw, decompressZstd } from "hyparquet-compressors";
import { fail } from "../errors.js";
import type { ModelHints } from "./columns/names.js";
import type { ReadOptions } from "./options.js";
import type { RawBatch } from "./typed.js";

/** The part of a Blob that reading out of order needs. */
export interface Seekable {
  readonly size: number;
  slice(start: number, end?: number): { arrayBuffer(): Promise<ArrayBuffer> };
}

// hyparquet has Snappy built in.
const compressors: Compressors = {
  GZIP: (input, length) => decompressGzip(input, length),
  BROTLI: decompressBrotli,
  ZSTD: (input) => decompressZstd(input),
  LZ4_RAW: decompressLz4Raw,
};

export async function* parquetBatches(
  blob: Seekable,
  name: string,
  hints: ModelHints,
  { onProgress }: ReadOptions,
): AsyncGenerator<RawBatch, void> {
  const damaged = (cause: unknown): never =>
    fail("INVALID_FILE", `${name} is a Parquet file that is cut off, damaged or unsupported (${cause}).`, cause);
  const file: AsyncBuffer = { byteLength: blob.size, slice: (start, end) => blob.slice(start, end).arrayBuffer() };
  const { metadata, fields } = await parquetMetadataAsync(file)
    .then((metadata) => ({ metadata, fields: parquetSchema(metadata).children.map(({ element }) => element.name) }))
    .catch(damaged);
  const names = hints.nameColumns(name, fields, fields.length);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const rows = Number(group.num_rows);
    const chunks = new Map(fields.map((field) => [field, [] as ArrayLike<unknown>[]]));
    await parquetRead({
      file,
      metadata,
      compressors,
      rowStart,
      rowEnd: rowStart + rows,
      onChunk: ({ columnName, columnData }) => chunks.get(columnName)?.push(columnData),
    }).catch(damaged);
    const columns = Array.from(chunks.values(), (parts) =>
      parts.length === 1 ? parts[0] : parts.flatMap((part) => Array.from(part)),
    );
    if (columns.some(({ length }) => length !== rows)) damaged("a column has the wrong length");
    const where = rowNamer(name, rowStart);
    rowStart += rows;
    onProgress?.({ bytes: Math.round((blob.size * rowStart) / Number(metadata.num_rows)) || 0, total: blob.size });
    yield { rows, columns: new Map(columns.map((values, j) => [names[j], values])), where };
  }
}

function rowNamer(name: string, first: number): RawBatch["where"] {
  return (row) => `${name} row ${first + row + 1}`;
}
