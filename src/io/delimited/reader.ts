// Reads delimited text block by block, on this thread or on several.

import { type CodedColumn, type Column, cellAt, emptyColumn, Table, type TableSource } from "../../data/table.js";
import { histogram } from "../../data/take.js";
import { lineEndsIn } from "../../engine/reference/delimited.js";
import { counted, fail, show } from "../../errors.js";
import { MAX_ROW_BYTES } from "../../limits.js";
import { advice, type Message, worded } from "../../messages.js";
import { failEncoding, isUtf8 } from "../bytes.js";
import { CellReader, DEFAULT_NA } from "../columns/cells.js";
import { inferNotation, type Sample } from "../columns/infer.js";
import type { ModelHints } from "../columns/names.js";
import { type OpenFile, Schema } from "../columns/schema.js";
import type { ReadOptions } from "../options.js";
import type { ByteWindow } from "../window.js";
import { type Block, type Layout, type ParsedBlock, parseBlock, UNCLOSED } from "./block.js";
import { inferDialect } from "./dialect.js";

/** Parses blocks elsewhere. */
export interface BlockPool {
  /** How many blocks to keep under way. */
  readonly depth: number;
  /** A copy that the other threads can see. It outlasts the next `depth` copies. */
  share(bytes: Uint8Array): Uint8Array;
  parse(block: Block): Promise<ParsedBlock>;
}

export const SAMPLE_BYTES = 2 ** 18;

/** Wide tables take larger blocks, so that a batch holds enough rows to be worth its columns. */
function blockBytes(width: number): number {
  return Math.min(Math.max(2 ** 20, 2 ** 11 * width), MAX_ROW_BYTES);
}

function failLong(file: string, line: number): never {
  const problem = `The row is longer than ${counted(MAX_ROW_BYTES, "byte")}`;
  return fail(
    "LIMIT_EXCEEDED",
    `${file} line ${line}: ${problem}. Check that the file is a table, and its quotes close.`,
  );
}

/** The first lines: enough bytes to be typical, and enough lines where they are long. */
async function peekSample(input: ByteWindow, file: string): Promise<{ bytes: Uint8Array; last: boolean }> {
  for (let size = SAMPLE_BYTES; ; size *= 4) {
    const sample = (await input.peekLines(size, MAX_ROW_BYTES)) ?? failLong(file, 1);
    const lines = lineEndsIn(sample.bytes, 0, Math.min(sample.bytes.length, size));
    if (sample.last || lines >= 24 || size >= MAX_ROW_BYTES / 4) return sample;
  }
}

async function skipLines(input: ByteWindow, count: number, file: string): Promise<void> {
  for (let line = 0; line < count; ) {
    const { bytes, last } = (await input.peekLines(SAMPLE_BYTES, MAX_ROW_BYTES)) ?? failLong(file, line + 1);
    let at = 0;
    for (; at < bytes.length && line < count; at++) line += lineEndsIn(bytes, at, at + 1);
    input.skip(at);
    if (last) return;
  }
}

function sampleIn({ codes, dictionary }: CodedColumn): Sample {
  const counts = histogram(codes, dictionary.length);
  return new Map(dictionary.map((value, code) => [value, counts[code]]));
}

export async function openDelimited(
  input: ByteWindow,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
  pool?: BlockPool,
): Promise<OpenFile> {
  const skipped = options.skipLines ?? 0;
  await skipLines(input, skipped, file);
  const { bytes, last } = await peekSample(input, file);
  if (!isUtf8(bytes)) failEncoding(file, "utf-8");
  const { separator, quotes, header, width, start, startLine, titleLines } = inferDialect(bytes, options, hints);
  const names = hints.nameColumns(file, header, Math.max(width, 1), options.header === false || !hints.header);
  const roles = names.map(() => "identifier" as const);
  const asWritten: Layout = { file, separator, quotes, names, roles, notation: { decimal: ".", na: DEFAULT_NA } };
  const { columns } = parseBlock({ bytes: bytes.subarray(start), last, layout: asWritten });
  const samples = new Map(columns.map((column) => [column.name, sampleIn(column as CodedColumn)]));
  input.skip(start);

  const warnings: Message[] = [];
  const notation = inferNotation([...samples.values()], { ...options, separator }, hints.source, warnings);
  const schema = new Schema(new CellReader(notation), samples, header?.[0] === "" ? names[0] : undefined);
  const source: TableSource = {
    format: "delimited",
    separator,
    quotes,
    header: header !== undefined,
    skipLines: skipped + titleLines,
    ...notation,
    notes: warnings.map((warning) => worded(warning)),
  };
  const reader = new DelimitedReader({ ...asWritten, notation }, schema, source, 1 + skipped + startLine);
  return {
    name: file,
    names,
    source,
    warnings,
    schema,
    batches: () => reader.batches(input, pool),
    firstBlank: () => reader.firstBlank,
  };
}

class DelimitedReader {
  firstBlank: number | undefined;
  #rows = 0;
  readonly #schema: Schema;
  readonly #source: TableSource;
  #layout: Layout;
  /** The columns that have shown no value yet. They are read as written, until one comes to infer a type from. */
  #pending = new Set<string>();
  #line: number;
  /** The start of a record that the last block did not finish. */
  #carried: Uint8Array = new Uint8Array(0);

  constructor(layout: Layout, schema: Schema, source: TableSource, line: number) {
    this.#layout = layout;
    this.#schema = schema;
    this.#source = source;
    this.#line = line;
  }

  async *batches(input: ByteWindow, pool: BlockPool | undefined): AsyncGenerator<Table, void, undefined> {
    this.#assignRoles();
    const size = blockBytes(this.#layout.names.length);
    // Other threads guess that a block starts a record, and that no type changes. A wrong guess is parsed again.
    const queue: { block: Block; guess?: Promise<ParsedBlock> }[] = [];
    for (let more = true; more; ) {
      const lines = await input.peekLines(size, MAX_ROW_BYTES);
      if (lines) {
        const block = { ...lines, bytes: pool?.share(lines.bytes) ?? lines.bytes, layout: this.#layout };
        const guess = pool?.parse(block);
        guess?.catch(() => {});
        queue.push({ block, guess });
        input.skip(lines.bytes.length);
      }
      more = lines?.last === false;
      for (const { block, guess } of queue.splice(0, more ? queue.length - (pool?.depth ?? 0) : queue.length)) {
        const usable = block.layout === this.#layout && this.#carried.length === 0;
        const batch = this.#accept(block, usable ? await guess : undefined);
        if (batch.rows > 0) yield batch;
      }
      if (!lines) failLong(this.#layout.file, this.#line);
    }
  }

  #assignRoles(): void {
    const { names } = this.#layout;
    const roles = names.map((name) => this.#schema.role(name));
    this.#pending = new Set(names.filter((_, j) => !roles[j]));
    this.#layout = { ...this.#layout, roles: roles.map((role) => role ?? "identifier") };
  }

  #accept(block: Block, guess: ParsedBlock | undefined): Table {
    const { file } = this.#layout;
    let { bytes } = block;
    if (this.#carried.length > 0) {
      bytes = new Uint8Array(this.#carried.length + block.bytes.length);
      bytes.set(this.#carried);
      bytes.set(block.bytes, this.#carried.length);
    }
    const parse = (): ParsedBlock => parseBlock({ bytes, last: block.last, layout: this.#layout });
    let parsed = guess ?? parse();
    if (!parsed.validUtf8) failEncoding(file, "utf-8");
    const settles = (column: Column): boolean =>
      this.#pending.has(column.name) && !!this.#schema.role(column.name, () => sampleIn(column as CodedColumn));
    if (parsed.columns.filter(settles).length > 0) {
      this.#assignRoles();
      parsed = parse();
    }

    const { rows, lines, fault } = parsed;
    const first = this.#line;
    if (fault) {
      const column = fault.column === undefined ? "" : `, column ${show(fault.column)}`;
      fail("INVALID_FILE", advice`${file} line ${first + fault.line}${column}: ${fault.problem}`);
    }
    if (parsed.firstBlank >= 0) this.firstBlank ??= this.#rows + parsed.firstBlank;
    this.#rows += rows;
    this.#line += parsed.linesRead;
    this.#carried = bytes.slice(parsed.bytesRead);
    if (this.#carried.length > MAX_ROW_BYTES) fail("INVALID_FILE", advice`${file} line ${this.#line}: ${UNCLOSED}`);
    const columns = parsed.columns.map((column) =>
      this.#pending.has(column.name) ? emptyColumn(column.name, rows) : column,
    );
    const batch = new Table(rows, columns, { source: this.#source, where: lineNamer(file, first, lines) });
    if (this.#source.header) refuseRepeatedHeader(batch);
    return batch;
  }
}

/** Made apart from the batch, so that keeping it keeps no cells. */
function lineNamer(file: string, first: number, lines: Int32Array | undefined): (row: number) => string {
  return (row) => `${file} line ${first + (lines ? lines[row] : row)}`;
}

/** Among numbers a second header is a stray word, but among categories it would pass for a row. */
function refuseRepeatedHeader(batch: Table): void {
  const { columns, rows } = batch;
  if (
    columns.length < 2 ||
    !columns.every((column) => column.type !== "number" && column.dictionary.includes(column.name))
  )
    return;
  for (let row = 0; row < rows; row++) {
    if (columns.every((column) => cellAt(column, row) === column.name)) {
      fail("INVALID_FILE", `${batch.where(row)} repeats the header. Remove the line.`);
    }
  }
}
