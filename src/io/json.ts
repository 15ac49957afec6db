// A JSON array, or JSON Lines. We only find where each record ends, so that the file streams; JSON.parse does the rest.
// A block of flat records with the same keys is split by a kernel, and JSON.parse reads each different word once.

import { splitUniform } from "../engine/uniform-json/split.js";
import { counted, fail, show } from "../errors.js";
import { checkLimit, MAX_COLUMNS, MAX_JSON_DEPTH, MAX_ROW_BYTES } from "../limits.js";
import { isRecord } from "../options.js";
import type { BadRows } from "./bad-rows.js";
import { decoderFor } from "./bytes.js";
import { isLongInteger } from "./columns/cells.js";
import type { ModelHints } from "./columns/names.js";
import { lineNamer } from "./lines.js";
import type { RawBatch } from "./typed.js";
import type { ByteWindow } from "./window.js";

const BATCH_BYTES = 2 ** 20;
const CLOSING_BRACE = 0x7d;
/** Records whose keys are all different would otherwise make a batch of rows squared cells. */
const BATCH_CELLS = 2 ** 24;

interface Entry {
  readonly value: unknown;
  readonly line: number;
}

/** Python writes these floats bare, though JSON has no word for them. An infinity is then refused as any text would be. */
const PYTHON_FLOATS = new Map([
  ["NaN", "null"],
  ["Infinity", '"Infinity"'],
  ["-Infinity", '"-Infinity"'],
]);

/** JSON.parse, but with Python's floats, and with whole numbers past 2^53 as strings, since it would round them. */
function parseRecord(text: string): unknown {
  if (!/[:,[\s-](?:\d{16}|NaN|Infinity)/.test(text)) return JSON.parse(text);
  let inString = false;
  const mended = text.replace(/\\.|"|NaN|-?Infinity|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') inString = !inString;
    if (inString) return token;
    return PYTHON_FLOATS.get(token) ?? (isLongInteger(token) ? `"${token}"` : token);
  });
  return JSON.parse(mended);
}

/** An object on one line, with nothing nested. Most records are, and a pattern finds their ends sooner than a loop. */
const FLAT_RECORD = /\{[^"{}[\]\n]*(?:"[^"\\\n]*(?:\\.[^"\\\n]*)*"[^"{}[\]\n]*)*\}/y;

/** Finds the records in text that arrives in pieces. */
class Scanner {
  readonly #file: string;
  /** What may come between records next: `[` and `]` enclose an array's records, and `v` is a record. */
  #allowed: string;
  readonly #inArray: boolean;
  #line = 1;
  #depth = 0;
  #inString = false;
  #escaped = false;
  /** The record so far, and its first line. */
  #held = "";
  #firstLine = 1;

  constructor(file: string, inArray: boolean) {
    this.#file = file;
    this.#inArray = inArray;
    this.#allowed = inArray ? "[" : "v";
  }

  scan(text: string): Entry[] {
    const entries: Entry[] = [];
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (character === "\n") this.#line++;
      if (this.#depth === 0) {
        if (!this.#begins(character)) continue;
        start = at;
        this.#firstLine = this.#line;
        FLAT_RECORD.lastIndex = at;
        if (FLAT_RECORD.test(text)) {
          at = FLAT_RECORD.lastIndex - 1;
          entries.push(this.#parse(text.slice(start, at + 1)));
          continue;
        }
      }
      if (this.#escaped) this.#escaped = false;
      else if (character === '"') this.#inString = !this.#inString;
      else if (this.#inString) this.#escaped = character === "\\";
      else if (character === "{" || character === "[") {
        if (++this.#depth > MAX_JSON_DEPTH) this.#tooLarge(`is nested more than ${MAX_JSON_DEPTH} deep`);
      } else if ((character === "}" || character === "]") && --this.#depth === 0) {
        entries.push(this.#parse(this.#held + text.slice(start, at + 1)));
        this.#held = "";
      }
    }
    if (this.#depth > 0) this.#held += text.slice(start);
    if (this.#held.length > MAX_ROW_BYTES) this.#tooLarge(`is longer than ${counted(MAX_ROW_BYTES, "byte")}`);
    return entries;
  }

  /** Reads a block as one batch, if it starts between records and holds only flat ones whose keys `names` has. */
  scanUniform(bytes: Uint8Array, names: ReadonlyMap<string, string>): RawBatch | undefined {
    if (this.#depth > 0 || this.#allowed !== (this.#inArray ? ",]" : "v")) return undefined;
    const block = splitUniform(bytes, this.#inArray, parseRecord);
    if (!block?.keys.every((key) => names.has(key))) return undefined;
    const columns = new Map(block.keys.map((key, j) => [names.get(key) as string, block.columns[j]]));
    if (columns.size < block.keys.length) return undefined;
    const lines = block.lines.map((line) => this.#line + line);
    this.#line += block.lineEnds;
    return { rows: lines.length, columns, where: lineNamer(this.#file, lines) };
  }

  end(): void {
    if (this.#depth === 0 && (!this.#inArray || this.#allowed === "")) return;
    const line = this.#depth > 0 ? this.#firstLine : this.#line;
    fail("INVALID_FILE", `${this.#file} line ${line}: The JSON is cut off, or a bracket or quote is never closed.`);
  }

  /** Takes a character between records, and tells whether it starts one. */
  #begins(character: string): boolean {
    if (" \t\r\n".includes(character)) return false;
    const opens = (character === "{" || character === "[") && this.#allowed.includes("v");
    if (!opens && (character === "v" || !this.#allowed.includes(character))) {
      const problem = `${show(character)} is out of place. Give an array of objects, or one object on each line.`;
      fail("INVALID_FILE", `${this.#file} line ${this.#line}: ${problem}`);
    }
    if (this.#inArray) this.#allowed = opens ? ",]" : character === "]" ? "" : "v]";
    return opens;
  }

  #parse(text: string): Entry {
    try {
      return { value: parseRecord(text), line: this.#firstLine };
    } catch (cause) {
      const problem = `The record is not valid JSON (${(cause as Error).message}).`;
      return fail("INVALID_FILE", `${this.#file} line ${this.#firstLine}: ${problem}`, cause);
    }
  }

  #tooLarge(problem: string): never {
    return fail(
      "LIMIT_EXCEEDED",
      `${this.#file} line ${this.#firstLine}: The record ${problem}. Check that it closes.`,
    );
  }
}

export async function* jsonBatches(
  input: ByteWindow,
  file: string,
  inArray: boolean,
  hints: ModelHints,
  badRows: BadRows,
): AsyncGenerator<RawBatch, void> {
  const scanner = new Scanner(file, inArray);
  const decode = decoderFor(file);
  const names = new Map<string, string>();
  const nameOf = (key: string): string => {
    if (!names.has(key)) names.set(key, hints.spell(key));
    checkLimit(names.size, MAX_COLUMNS, `columns in ${file}`, "Give one record for each row.");
    return names.get(key) as string;
  };
  let first: Entry | undefined;
  for (let last = false, records = 0; !last; ) {
    const window = await input.peek(BATCH_BYTES);
    last = window.length < BATCH_BYTES;
    // A block that stops at a brace most likely stops between records.
    const bytes = last ? window : window.subarray(0, window.lastIndexOf(CLOSING_BRACE) + 1 || undefined);
    input.skip(bytes.length);
    const uniform = records > 0 ? scanner.scanUniform(bytes, names) : undefined;
    if (uniform) {
      if (last) scanner.end();
      records += uniform.rows;
      yield uniform;
      continue;
    }
    const entries = scanner.scan(decode(bytes, !last));
    if (last) scanner.end();
    records += entries.length;
    if (last && records === 1 && !inArray && entries.length === 1) refuseWrapper(entries[0].value, file);
    first ??= entries[0];
    const sound = entries.filter((entry) => hasWidthOf(first as Entry, entry, badRows));
    for (let from = 0; from < sound.length; ) {
      const batch = batchOf(sound, from, file, nameOf);
      from += batch.rows;
      yield batch;
    }
  }
}

/** A list's cells are known only by their place, so every row must be as long as the file's first. */
function hasWidthOf(first: Entry, { value, line }: Entry, badRows: BadRows): boolean {
  if (!Array.isArray(value) || (Array.isArray(first.value) && value.length === first.value.length)) return true;
  badRows.reject(line, `The row has ${counted(value.length, "cell")}, unlike line ${first.line}.`);
  return false;
}

/** One object that holds a whole table would otherwise be read as one very wide row. */
function refuseWrapper(value: unknown, file: string): void {
  const fields = isRecord(value) ? Object.values(value) : [];
  const isNested = (field: unknown): boolean => typeof field === "object" && field !== null;
  if (
    fields.length > 0 &&
    (fields.every(isNested) || fields.some((field) => Array.isArray(field) && isNested(field[0])))
  ) {
    fail("INVALID_FILE", `${file} is one JSON object. Give an array of records (in pandas, orient="records").`);
  }
}

/** Nested values become columns such as `address.city`. The items of an array are numbered from 1. */
function batchOf(entries: readonly Entry[], from: number, file: string, nameOf: (key: string) => string): RawBatch {
  const columns = new Map<string, unknown[]>();
  const lines: number[] = [];
  const lists = new Set<string>();
  const byPath = new Map<string, unknown[]>();
  function open(path: string): unknown[] {
    const cells = columns.get(nameOf(path)) ?? [];
    columns.set(nameOf(path), cells);
    byPath.set(path, cells);
    return cells;
  }
  function add(value: object, prefix: string, row: number): void {
    const keys = Object.keys(value);
    const fields = Object.values(value);
    for (let i = 0; i < keys.length; i++) {
      const path = prefix + (Array.isArray(value) ? i + 1 : keys[i]);
      const field = fields[i];
      if (typeof field === "object" && field !== null) {
        if (Array.isArray(field)) lists.add(path);
        add(field, `${path}.`, row);
        continue;
      }
      const cells = byPath.get(path) ?? open(path);
      if (cells.length > row)
        fail("INVALID_FILE", `${file} line ${lines[row]}: The name ${show(nameOf(path))} is a duplicate.`);
      cells[row] = field;
    }
  }
  for (let i = from; i < entries.length && lines.length * columns.size < BATCH_CELLS; i++) {
    const { value, line } = entries[i];
    add(value as object, "", lines.push(line) - 1);
  }
  return { rows: lines.length, columns, lists, where: lineNamer(file, Int32Array.from(lines)) };
}
