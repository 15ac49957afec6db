/// <reference path="./decompressors.d.ts" />
import { decompress as decompressZstd } from "fzstd";
import type { Compressors, FileMetaData } from "hyparquet";
// The package's index compiles Wasm as it loads, which some hosts forbid.
import { decompressBrotli } from "hyparquet-compressors/src/brotli.js";
import { decompressLz4, decompressLz4Raw } from "hyparquet-compressors/src/lz4.js";
import { ungzip } from "pako";
import { getBackend } from "../../engine/backend.js";

/** Zstandard in Wasm is three times as fast as in JavaScript, which repays its start after about this many bytes. */
const WORTH_WASM = 2 ** 22;
/** The Wasm decoder keeps the memory of its largest page for good, and does not check that it got any. */
const LARGEST_WASM_PAGE = 2 ** 26;

// hyparquet has Snappy built in.
const IN_JAVASCRIPT = {
  GZIP: (input) => ungzip(input),
  BROTLI: decompressBrotli,
  ZSTD: (input) => decompressZstd(input),
  LZ4: decompressLz4,
  LZ4_RAW: decompressLz4Raw,
} satisfies Compressors;

/** What unpacks a file's pages. */
export async function compressorsFor({ row_groups: groups }: FileMetaData): Promise<Compressors> {
  const zstdBytes = groups
    .flatMap(({ columns }) => columns ?? [])
    .reduce(
      (sum, { meta_data: chunk }) => sum + (chunk?.codec === "ZSTD" ? Number(chunk.total_uncompressed_size) : 0),
      0,
    );
  if (zstdBytes < WORTH_WASM || getBackend() !== "wasm") return IN_JAVASCRIPT;
  const decoder = new (await import("zstddec")).ZSTDDecoder();
  try {
    await decoder.init();
  } catch {
    // A host may run the Wasm that it was given, and still forbid compiling more.
    return IN_JAVASCRIPT;
  }
  const fits = (size: number): boolean => size > 0 && size <= LARGEST_WASM_PAGE;
  return {
    ...IN_JAVASCRIPT,
    ZSTD: (input, size) => (fits(size) ? decoder.decode(input, size) : decompressZstd(input)),
  };
}
