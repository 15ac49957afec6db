// Tells a file's format from its first bytes, and hands it to that format's reader.

import type { Table } from "../data/table.js";
import { fail } from "../errors.js";
import { MAX_WORKBOOK_BYTES } from "../limits.js";
import { advice, type Message, option } from "../messages.js";
import type { AnyModel } from "../models/estimator.js";
import { isArff } from "./arff/header.js";
import { openArff } from "./arff/reader.js";
import { type ArrowTable, arrowBatches, isArrow } from "./arrow.js";
import { BadRows } from "./bad-rows.js";
import { type ByteSource, chunksOf, gunzip, transcode } from "./bytes.js";
import { ModelHints } from "./columns/names.js";
import type { OpenFile } from "./columns/schema.js";
import { type BlockPool, openDelimited } from "./delimited/reader.js";
import { Documents, fastTextLines, isFastText, openDocuments } from "./documents.js";
import { jsonBatches } from "./json.js";
import { isLibsvm } from "./libsvm/parser.js";
import { openLibsvm } from "./libsvm/reader.js";
import { checkReadOptions, type ReadOptions } from "./options.js";
import type { Seekable } from "./parquet/reader.js";
import { openTyped } from "./typed.js";
import { ByteWindow } from "./window.js";

const UNPACK = "Unpack it, or compress it with gzip.";
const NO_TABLE = "Give a table of data, such as a CSV file.";

/** The formats that we refuse by name: how each begins, what it is, and what to do. */
const BINARY_FORMATS: readonly [string, string, string][] = [
  ["\xd0\xcf\x11\xe0", "an .xls workbook, or one with a password", "Save it as .xlsx with no password, or as CSV."],
  ["ARROW1", "an Arrow file", "Save it as Parquet."],
  ["BZh91AY", "a bzip2 archive", UNPACK],
  ["\xfd7zXZ", "an xz archive", UNPACK],
  ["\x28\xb5\x2f\xfd", "a Zstandard archive", UNPACK],
  ["7z\xbc\xaf", "a 7-Zip archive", UNPACK],
  ["SQLite format 3\0", "an SQLite database", "Export a table as CSV."],
  ["\x89PNG\r\n", "a PNG image", NO_TABLE],
  ["\xff\xd8\xff", "a JPEG image", NO_TABLE],
  ["%PDF-", "a PDF document", NO_TABLE],
];
const TEXT_FORMATS: readonly [RegExp, string, Message][] = [
  [
    /^(?:\s*(?:```|\/\/|\/\*|#)[^\n]*\n)+\s*(?:\[\s*)?\{\s*"/,
    "JSON under a comment or a Markdown fence",
    "Remove those lines.",
  ],
  [/^\s*<(?:!doctype|html|\?xml)/i, "a web page or XML", "Download the raw data, or save it as CSV."],
  // In UTF-16, only a NUL character makes three bytes of zero in a row.
  [/\0\0\0/, "not text, or any other format that bayesfold reads", NO_TABLE],
  [/^(?:\xfe\xff|\0[^\0])/, "not UTF-8 text", advice`If it is UTF-16, pass ${option("encoding", "utf-16be")}.`],
  [/\0/, "not UTF-8 text", advice`It holds a NUL byte. If it is UTF-16, pass ${option("encoding", "utf-16le")}.`],
];

/** The options that only one format has. */
const FORMAT_OPTIONS = [
  ["sheet", "xlsx", "a workbook"],
  ["firstIndex", "libsvm", "a LIBSVM file"],
] as const;

/** Enough to pass the comments at the top of most files. */
const SIGNATURE_BYTES = 2 ** 15;

/** The first bytes, one character each. */
async function signatureOf(input: ByteWindow): Promise<string> {
  return String.fromCharCode.apply(null, (await input.peek(SIGNATURE_BYTES)) as unknown as number[]);
}

export interface OpenTable extends OpenFile {
  /** Lets go of the source. Reading all the batches, or giving up on them, does so too. */
  close(): Promise<void>;
}

export async function openTable(
  source: ByteSource | ArrowTable | Documents,
  given: ReadOptions,
  pool?: BlockPool,
): Promise<OpenTable> {
  const hints = new ModelHints(checkReadOptions(given).model as AnyModel | undefined);
  const options = { ...given, na: given.na ?? hints.source?.na };
  const name = options.name ?? (source as Partial<File> | null)?.name ?? "The file";
  let input: ByteWindow | undefined;
  const close = async (): Promise<void> => input?.close();

  async function open(): Promise<OpenFile> {
    if (source instanceof Documents) return openDocuments(name, "folder", source, options, hints);
    if (isArrow(source)) return openTyped(name, "arrow", arrowBatches(source, name, hints), options, hints.source);
    input = new ByteWindow(chunksOf(source, options));
    const packed = (await signatureOf(input)).startsWith("\x1f\x8b");
    if (packed) input = new ByteWindow(gunzip(input, name));
    const magic = await signatureOf(input);
    for (const [start, format, remedy] of BINARY_FORMATS) {
      if (magic.startsWith(start)) fail("INVALID_FILE", `${name} is ${format}. ${remedy}`);
    }
    if (magic.startsWith("PK\x03\x04")) {
      const { openWorkbook } = await import("./workbook/reader.js");
      return openWorkbook(await collect(input, MAX_WORKBOOK_BYTES), name, options, hints);
    }
    if (magic.startsWith("PAR1\x15")) {
      const { parquetBatches } = await import("./parquet/reader.js");
      const seekable = !packed && "size" in source && "slice" in source;
      const blob = seekable ? (source as Seekable) : await collect(input);
      return openTyped(
        name,
        "parquet",
        parquetBatches(blob, name, hints, seekable ? options : {}),
        options,
        hints.source,
      );
    }
    if (options.encoding) input = new ByteWindow(transcode(input, name, options.encoding));
    return openText(input, name, options, hints, pool);
  }

  try {
    const file = await open();
    for (const [key, format, kind] of FORMAT_OPTIONS) {
      if (options[key] === undefined || file.source.format === format) continue;
      fail("INVALID_OPTION", advice`${option(key)} is for ${kind}, which ${name} is not.`);
    }
    file.warnings.push(...hints.warnings);
    const rules = hints.rules(given.na);
    for (const [column, type] of hints.types) {
      const doubt = file.schema.follow(column, type, rules.get(column) ?? {});
      if (doubt) file.warnings.push(doubt);
    }
    return { ...file, close, batches: () => checked(file, close) };
  } catch (error) {
    await close();
    throw error;
  }
}

async function openText(
  input: ByteWindow,
  name: string,
  options: ReadOptions,
  hints: ModelHints,
  pool: BlockPool | undefined,
): Promise<OpenFile> {
  if ((await signatureOf(input)).startsWith("\xef\xbb\xbf")) input.skip(3);
  const start = await signatureOf(input);
  if (/^\s*$/.test(start) && start.length < SIGNATURE_BYTES) fail("INVALID_FILE", `${name} is empty.`);
  if (isArff(start, start.length === SIGNATURE_BYTES)) return openArff(input, name, options, hints);
  for (const [pattern, format, remedy] of TEXT_FORMATS) {
    if (pattern.test(start)) fail("INVALID_FILE", advice`${name} is ${format}. ${remedy}`);
  }
  if (options.separator === undefined && isFastText(start, hints)) {
    return openDocuments(name, "fasttext", fastTextLines(input, name), options, hints);
  }
  const expectsLibsvm = (options.firstIndex ?? hints.source?.firstIndex) !== undefined;
  if (options.separator === undefined && isLibsvm(start, expectsLibsvm)) {
    return openLibsvm(input, start, name, options, hints);
  }
  const inArray = /^\s*\[\s*[[\]{]/.test(start);
  const json = options.separator === undefined && (inArray || /^\s*(?:\{\s*["}]|\[\s*["\d-])/.test(start));
  if (!json) return openDelimited(input, name, options, hints, pool);
  const warnings: Message[] = [];
  const batches = jsonBatches(input, name, inArray, hints, new BadRows(name, options, warnings));
  return openTyped(name, "json", batches, options, hints.source, warnings);
}

/** Stops as soon as it has more than `most` bytes. */
async function collect(chunks: AsyncIterable<Uint8Array>, most = Infinity): Promise<Blob> {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    parts.push(chunk.slice());
    size += chunk.length;
    if (size > most) break;
  }
  return new Blob(parts);
}

async function* checked(file: OpenFile, close: () => Promise<void>): AsyncGenerator<Table, void, undefined> {
  let rows = 0;
  try {
    for await (const raw of file.batches()) {
      const batch = file.schema.withTimes(raw);
      rows += batch.rows;
      file.schema.checker.add(batch);
      yield batch;
    }
  } finally {
    await close();
  }
  file.warnings.push(...file.schema.times.doubts.values());
  const remedy = file.source.header ? advice` If its one row is data, pass ${option("header", false)}.` : "";
  if (rows === 0) fail("INVALID_FILE", advice`${file.name} has no data rows.${remedy}`);
}
