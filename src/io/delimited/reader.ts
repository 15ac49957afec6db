// Reads delimited text block by block, on this thread or on several.

import { type CodedColumn, type Column, emptyColumn } from "../../data/column.js";
import { Table, type TableSource } from "../../data/table.js";
import { lineEndsIn } from "../../engine/delimited/line-ends.js";
import { counted, fail, show } from "../../errors.js";
import { MAX_COLUMNS, MAX_ROW_BYTES } from "../../limits.js";
import { advice, type Message, option, worded } from "../../messages.js";
import { DEFAULT_NA } from "../../parameters/cells.js";
import { BadRows, OFFER_TO_SKIP } from "../bad-rows.js";
import { failEncoding, isUtf8 } from "../bytes.js";
import { CellReader, looksNumeric } from "../columns/cells.js";
import { inferNotation, type Sample, sampleIn, sampleOf } from "../columns/infer.js";
import type { ModelHints } from "../columns/names.js";
import { type OpenFile, Schema } from "../columns/schema.js";
import type { ReadOptions } from "../options.js";
import type { ByteWindow } from "../window.js";
import { type Block, type Layout, type ParsedBlock, parseBlock, UNCLOSED } from "./block.js";
import { inferDialect } from "./dialect.js";
import { refuseHeaderOfValues, refuseRepeatedHeader } from "./header.js";
import { PADDING_BYTES, paddingsIn } from "./padding.js";
import { escapeAdvice, findSwallowedRows, QUOTE, quotesEnclose, quotesInDoubt } from "./quotes.js";
import { totalsLineIn } from "./totals.js";
import { showUnread } from "./unread.js";

/** Parses blocks elsewhere. */
export interface BlockPool {
  /** How many blocks to keep under way. */
  readonly depth: number;
  /** Says that blocks will come, so that the threads can get ready meanwhile. */
  start(): void;
  /** A copy that the other threads can see. It outlasts the next `depth` copies. */
  share(bytes: Uint8Array): Uint8Array;
  /** Nothing if the other threads have enough to do, and the caller should parse the block in its turn. */
  parse(block: Block): Promise<ParsedBlock> | undefined;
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

export async function openDelimited(
  input: ByteWindow,
  file: string,
  options: ReadOptions,
  hints: ModelHints,
  pool?: BlockPool,
): Promise<OpenFile> {
  pool?.start();
  const skipped = options.skipLines ?? 0;
  await skipLines(input, skipped, file);
  const { bytes, last } = await peekSample(input, file);
  if (!isUtf8(bytes)) failEncoding(file, "utf-8");
  const { header, width, writtenWidth, start, startLine, titleLines, skipsData, ...punctuation } = inferDialect(
    bytes,
    options,
    hints,
  );
  const { separator } = punctuation;
  const names = hints.nameColumns(file, header, Math.max(width, 1), options.header === false || !hints.header);
  const widths = { least: names.length, most: Math.min(writtenWidth, MAX_COLUMNS) };
  const asWritten = (): Layout => {
    const roles = names.map(() => "identifier" as const);
    const { skipBadRows } = options;
    return { file, ...punctuation, names, roles, widths, skipBadRows, notation: { decimal: ".", na: DEFAULT_NA } };
  };
  const parse = (): ParsedBlock => parseBlock({ bytes: bytes.subarray(start), last, layout: asWritten() });
  let sample = parse();
  for (; sample.fault?.width; sample = parse()) widen(names, sample.fault.width, widths);
  const samples = new Map(sample.columns.map((column) => [column.name, sampleIn(column as CodedColumn)]));
  const quotesUnseen = quotesInDoubt(separator, options) && !bytes.includes(QUOTE);
  const holdsNumbers = (cells: Sample): boolean => 2 * [...cells.keys()].filter(looksNumeric).length > cells.size;
  const headerInDoubt =
    !!header && options.header === undefined && !options.model && ![...samples.values()].some(holdsNumbers);
  const firstRows = bytes.slice(start, start + PADDING_BYTES);
  input.skip(start);

  const warnings: Message[] = skipsData ? [skippedData(file, titleLines)] : [];
  const notation = inferNotation([...samples.values()], { ...options, separator }, hints.source, warnings);
  const schema = new Schema(new CellReader(notation), samples, header?.[0] === "" ? names[0] : undefined);
  const source = {
    format: "delimited" as const,
    ...punctuation,
    header: header !== undefined,
    skipLines: skipped + titleLines,
    ...notation,
    notes: warnings.map((warning) => worded(warning)),
  };
  const opened = { name: file, names, source, warnings, schema };
  const line = 1 + skipped + startLine;
  const reader = new DelimitedReader(opened, { ...asWritten(), notation }, options, {
    line,
    quotesUnseen,
    headerInDoubt,
  });
  return {
    ...opened,
    batches: () => reader.batches(input, pool),
    firstBlank: () => reader.firstBlank,
    paddings: () => paddingsIn(firstRows, punctuation),
  };
}

function skippedData(file: string, lines: number): Message {
  const problem = `Skipped ${counted(lines, "line")} at the top of ${file} as a title, but there seems to be data there`;
  return advice`${problem}. If so, give it as many cells as the rows below. If not, pass ${option("skipLines", lines)}.`;
}

/** Names the columns up to `width` by their numbers. Each widening parses a block again, so a long one is made at once. */
function widen(names: string[], width: number, { least, most }: Layout["widths"]): void {
  const taken = new Set(names);
  const last = names.length - least < 16 ? width : most;
  for (let j = names.length + 1; j <= last; j++) names.push(taken.has(String(j)) ? `column ${j}` : String(j));
}

/** What the reader tells its caller, and amends where a later row decides it again. */
interface Decisions extends Pick<OpenFile, "schema"> {
  readonly names: string[];
  readonly source: TableSource & { quotes: boolean };
  readonly warnings: Message[];
}

class DelimitedReader {
  firstBlank: number | undefined;
  #rows = 0;
  readonly #decisions: Decisions;
  readonly #schema: Schema;
  readonly #options: ReadOptions;
  readonly #badRows: BadRows;
  #layout: Layout;
  /** The columns that have shown no value yet. They are read as written, until one comes to infer a type from. */
  #pending = new Set<string>();
  /** The text is tab-separated and has shown no quote yet, so the first ones will say what they are. */
  #quotesUnseen: boolean;
  /** No column of numbers vouches for the header. */
  readonly #headerInDoubt: boolean;
  #line: number;
  /** The start of a record that the last block did not finish. */
  #carried: Uint8Array = new Uint8Array(0);

  constructor(
    decisions: Decisions,
    layout: Layout,
    options: ReadOptions,
    start: { line: number; quotesUnseen: boolean; headerInDoubt: boolean },
  ) {
    this.#decisions = decisions;
    this.#schema = decisions.schema;
    this.#options = options;
    this.#badRows = new BadRows(layout.file, options, decisions.warnings);
    this.#layout = layout;
    this.#line = start.line;
    this.#headerInDoubt = start.headerInDoubt;
    this.#quotesUnseen = start.quotesUnseen;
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
    const names = [...this.#decisions.names];
    const roles = names.map((name) => this.#schema.rawRole(name));
    this.#pending = new Set(names.filter((_, j) => !roles[j]));
    this.#layout = {
      ...this.#layout,
      quotes: this.#decisions.source.quotes,
      names,
      roles: roles.map((role) => role ?? "identifier"),
      rules: names.map((name) => this.#schema.rule(name)),
      whole: names.map((name) => this.#schema.checker.isWhole(name)),
    };
  }

  #accept(block: Block, guess: ParsedBlock | undefined): Table {
    const { file, widths } = this.#layout;
    let { bytes } = block;
    if (this.#carried.length > 0) {
      bytes = new Uint8Array(this.#carried.length + block.bytes.length);
      bytes.set(this.#carried);
      bytes.set(block.bytes, this.#carried.length);
    }
    const parse = (): ParsedBlock => parseBlock({ bytes, last: block.last, layout: this.#layout });
    let parsed = guess ?? parse();
    if (!parsed.validUtf8) failEncoding(file, "utf-8");
    while (this.#decideAgain(parsed, bytes)) {
      this.#assignRoles();
      parsed = parse();
    }

    const { rows, lines } = parsed;
    const first = this.#line;
    this.#refuseFaults(parsed, bytes, block.last);
    for (const line of parsed.skipped) this.#badRows.skip(first + line);
    this.#checkNumerals(parsed);
    showUnread(this.#schema.checker, this.#layout, bytes, parsed, first);
    if (parsed.firstBlank >= 0) this.firstBlank ??= this.#rows + parsed.firstBlank;
    this.#rows += rows;
    this.#line += parsed.linesRead;
    this.#carried = bytes.slice(parsed.bytesRead);
    if (this.#carried.length > MAX_ROW_BYTES) fail("INVALID_FILE", advice`${file} line ${this.#line}: ${UNCLOSED}`);
    const columns = parsed.columns.map((column) =>
      this.#pending.has(column.name) ? emptyColumn(column.name, rows) : column,
    );
    const { source } = this.#decisions;
    const open = widths.most > this.#layout.names.length;
    const batch = new Table(rows, columns, { source, where: lineNamer(file, first, lines), open });
    if (source.header) refuseRepeatedHeader(batch);
    if (this.#headerInDoubt) refuseHeaderOfValues(batch);
    return batch;
  }

  /** Settles one thing that the earlier rows left open, if this block shows it: quotes, the width, or types. */
  #decideAgain({ fault, columns }: ParsedBlock, bytes: Uint8Array): boolean {
    const showsQuote = (column: Column): boolean =>
      column.type !== "number" && column.dictionary.some((value) => String(value).includes('"'));
    if (this.#quotesUnseen && (fault || columns.some(showsQuote)) && bytes.includes(QUOTE)) {
      this.#quotesUnseen = false;
      this.#decisions.source.quotes = quotesEnclose(bytes);
      return true;
    }
    if (fault?.width) {
      widen(this.#decisions.names, fault.width, this.#layout.widths);
      return true;
    }
    const settles = (column: Column): boolean => {
      const sample = (): Sample => sampleIn(column as CodedColumn);
      if (!this.#pending.has(column.name) || !this.#schema.role(column.name, sample)) return false;
      this.#schema.rule(column.name, sample);
      return true;
    };
    return columns.filter(settles).length > 0;
  }

  #refuseFaults({ fault, rows, linesRead, bytesRead }: ParsedBlock, bytes: Uint8Array, last: boolean): void {
    const { file, names, separator, quotes } = this.#layout;
    const refuse = (line: number, name: string | undefined, problem: Message): never => {
      const column = name === undefined ? "" : `, column ${show(name)}`;
      return fail("INVALID_FILE", advice`${file} line ${this.#line + line}${column}: ${problem}`);
    };
    if (quotes && linesRead > rows && quotesInDoubt(separator, this.#options)) {
      const swallowed = findSwallowedRows(bytes.subarray(0, bytesRead));
      if (swallowed) refuse(swallowed.line, names[swallowed.cell], swallowed.problem);
    }
    if (!fault) return;
    const { line, cell, problem = "" } = fault;
    if (cell) {
      const totals = last ? totalsLineIn(bytes) : undefined;
      if (totals !== undefined && lineEndsIn(bytes, 0, totals) === line) {
        refuse(line, undefined, advice`The line holds totals, and is no row of data. ${OFFER_TO_SKIP}`);
      }
      refuse(line, names[cell.column], this.#schema.whyNotNumber(cell.text, names[cell.column]));
    }
    const hint = this.#options.escape === undefined ? escapeAdvice(bytes.subarray(bytesRead)) : "";
    refuse(line, undefined, advice`${problem}${hint}`);
  }

  /** A column's first fractions may be thousands, like those at the start, and a leading zero makes a code. */
  #checkNumerals({ numerals }: ParsedBlock): void {
    if (numerals.size === 0) return;
    const { file, names, separator, notation } = this.#layout;
    const schema = this.#schema;
    for (const [j, { cells, lines }] of numerals) {
      schema.checker.addNumerals(names[j], cells, (i) => `${file} line ${this.#line + lines[i]}`);
    }
    const { warnings } = this.#decisions;
    const mayGroup = [...numerals.values()].some(({ cells }) => cells.every((cell) => /\.\d{3}$/.test(cell)));
    if (mayGroup && !warnings.flat().some((part) => typeof part !== "string" && part.option === "thousands")) {
      const samples = names.map(
        (name, j) => new Map([...schema.sample(name), ...sampleOf(numerals.get(j)?.cells ?? [])]),
      );
      inferNotation(samples, { ...this.#options, separator }, notation, warnings);
    }
    this.#assignRoles();
  }
}

/** Made apart from the batch, so that keeping it keeps no cells. */
function lineNamer(file: string, first: number, lines: Int32Array | undefined): (row: number) => string {
  return (row) => `${file} line ${first + (lines ? lines[row] : row)}`;
}
