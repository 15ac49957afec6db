// What JSON, Parquet and Arrow share: their values arrive already split, and some already typed.

import type { Column } from "../data/column.js";
import { Dictionary } from "../data/dictionary.js";
import type { Label } from "../data/labels.js";
import type { SparseRows } from "../data/sparse.js";
import { Table, type TableSource } from "../data/table.js";
import { fail, show } from "../errors.js";
import { advice, type Message, option } from "../messages.js";
import { DEFAULT_NA } from "../parameters/cells.js";
import { isBuiltIn } from "../realms.js";
import { type Cell, CellReader, isLongInteger } from "./columns/cells.js";
import { inferNotation, type Sample, sampleOf } from "./columns/infer.js";
import type { TrainingSource } from "./columns/names.js";
import { type OpenFile, type RawRole, Schema } from "./columns/schema.js";
import type { ReadOptions } from "./options.js";
import { type CodedValues, isCoded, type RawColumn, valuesOf, wordsOf } from "./raw-column.js";

/**
 * Some rows as their format gives them, column by column. A column may stop short of the last row. A date is a `Date`,
 * which is read in UTC, and a time of day or a duration is a number of seconds.
 */
export interface RawBatch {
  readonly rows: number;
  readonly columns: ReadonlyMap<string, RawColumn>;
  /** The columns that hold a data frame's index. */
  readonly index?: readonly string[];
  /** The names of the lists whose items became columns. */
  readonly lists?: ReadonlySet<string>;
  readonly sparse?: SparseRows;
  /** By column, the least and greatest whole numbers of the batches to come, where the format tells. */
  readonly extremes?: ReadonlyMap<string, readonly bigint[]>;
  where(row: number): string;
}

const SAMPLE_ROWS = 10_000;
const FORMATS_WITH_NULLS: readonly TableSource["format"][] = ["json", "parquet", "arrow", "arff", "fasttext", "folder"];

/** Whether a user listed the marks for a gap. A model saves the default list too, which nobody chose. */
function listsMarks({ na }: ReadOptions, trained: TrainingSource | undefined): boolean {
  return na !== undefined && !(na === trained?.na && na.join() === DEFAULT_NA.join());
}

/** Nothing, for a value that fits in no cell. */
function cellOf(value: unknown): Cell | undefined {
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  if (typeof value === "number" || typeof value === "string") return value;
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (isBuiltIn(value, "Date")) return value.toJSON()?.replace("T00:00:00.000Z", "") ?? null;
  return typeof value === "object" ? undefined : (value as Cell);
}

function sampleFrom(column: RawColumn, rows = Infinity): Sample {
  const values = valuesOf(column, rows);
  const cells: Cell[] = [];
  for (let r = 0; r < Math.min(rows, values.length); r++) cells.push(cellOf(values[r]) ?? null);
  return sampleOf(cells);
}

/** Whether a column can hold nothing but floats and gaps, so that no cell needs a look at how it is written. */
function holdsFloats(column: RawColumn): boolean {
  return wordsOf(column) instanceof Float64Array;
}

/** A column's first rows, and a whole number past 2^53 if one is known to follow, since that changes what it holds. */
function firstSample(column: RawColumn, extremes: readonly bigint[] = []): Sample {
  const sample = sampleFrom(column, SAMPLE_ROWS);
  const isLong = (value: unknown): boolean =>
    typeof value === "bigint"
      ? !Number.isSafeInteger(Number(value))
      : typeof value === "string" && isLongInteger(value);
  const values = !holdsFloats(column) && Array.prototype.some.call(wordsOf(column), isLong) ? valuesOf(column) : [];
  let long: unknown = extremes.find(isLong);
  for (let r = SAMPLE_ROWS; r < values.length && long === undefined; r++) if (isLong(values[r])) long = values[r];
  return long === undefined || sample.has(String(long)) ? sample : new Map(sample).set(String(long), 1);
}

/** Whether a key is in only one of several records, or in hardly any. A record that lacks it leaves a hole in `values`. */
function isStray(values: ArrayLike<unknown>, rows: number): boolean {
  const least = Math.max(2, rows / 50);
  let count = 0;
  for (let r = 0; r < values.length && count < least; r++) if (r in values) count++;
  return rows > 2 && count < least;
}

export async function openTyped(
  file: string,
  format: TableSource["format"],
  rawBatches: AsyncIterator<RawBatch, void> | Iterator<RawBatch, void>,
  options: ReadOptions,
  trained: TrainingSource | undefined,
  warnings: Message[] = [],
): Promise<OpenFile> {
  // One variable holds each batch in turn, so that the first is not kept for as long as the file is open.
  let step = await rawBatches.next();
  const firstColumns = Array.from(step.value?.columns ?? []);
  const samples = new Map(
    firstColumns.map(([name, values]) => [name, firstSample(values, step.value?.extremes?.get(name))]),
  );
  const notation = inferNotation([...samples.values()], options, trained, warnings);
  const reader = new CellReader(notation, FORMATS_WITH_NULLS.includes(format) && !listsMarks(options, trained));
  const schema = new Schema(reader, samples);
  const { checker } = schema;
  const index = step.value?.index ?? [];
  for (const name of index) schema.choose(name, "identifier");
  const source: TableSource = { format, ...notation, notes: [] };

  async function* batches(): AsyncGenerator<Table, void, undefined> {
    for (; !step.done; step = await rawBatches.next()) {
      options.signal?.throwIfAborted();
      const raw = step.value;
      const columns = Array.from(raw.columns).flatMap(([name, values]) => {
        const role = schema.rawRole(name) ?? schema.rawRole(name, () => sampleFrom(values));
        return role === "skip" ? [] : [columnOf(raw, name, role, schema)];
      });
      for (const [name, column] of raw.columns) {
        if (checker.isWhole(name) && !holdsFloats(column)) checker.addNumerals(name, valuesOf(column), raw.where);
        if (checker.isUnread(name)) checker.addUnreadValues(name, valuesOf(column), raw.where, cellOf);
      }
      if (raw.rows > 0)
        yield new Table(raw.rows, columns, { source, where: raw.where, open: format === "json" }, raw.sparse);
    }
  }
  const late = firstColumns
    .filter(([, values]) => !isCoded(values) && (!(0 in values) || isStray(values, step.value?.rows ?? 0)))
    .map(([name]) => name);
  return {
    name: file,
    names: [...samples.keys()],
    late,
    index,
    lists: step.value?.lists,
    source,
    warnings,
    schema,
    batches,
  };
}

function columnOf(raw: RawBatch, name: string, type: Exclude<RawRole, "skip"> | undefined, schema: Schema): Column {
  const { canSkip } = schema;
  const column = raw.columns.get(name) as RawColumn;
  const reader = schema.reader.under(schema.rule(name, () => sampleFrom(column)));
  const refuse = (row: number, problem: Message): never =>
    fail("INVALID_FILE", advice`${raw.where(row)}, column ${show(name)}: ${problem}`);
  const cellAt = (row: number): Cell => {
    const cell = cellOf(isCoded(column) ? column.words[column.codes[row]] : column[row]);
    if (cell !== undefined) return cell;
    const remedy = canSkip
      ? advice`Leave it out with ${option("ignore")}.`
      : "Flatten the column, or remove it from the source.";
    return refuse(row, advice`The cell holds a list or a structure. ${remedy}`);
  };
  if (type === undefined || type === "number") {
    const numberAt = (row: number): number => {
      const cell = cellAt(row);
      return reader.number(cell) ?? refuse(row, schema.whyNotNumber(cell, name));
    };
    const isPlain = column instanceof Float64Array && reader.missingNumbers.length === 0 && !hasInfinity(column);
    return { name, type: "number", values: isPlain ? column : numbersOf(column, raw.rows, numberAt) };
  }
  const dictionary = new Dictionary<Label>();
  const codeAt = (row: number): number => {
    const word = reader.word(cellAt(row), type);
    return word === null ? -1 : dictionary.add(word);
  };
  const codes = new Int32Array(raw.rows);
  readEachWordOnce(isCoded(column) ? column : coded(raw.rows, cellAt), codeAt, codes);
  return { name, type, codes, dictionary: dictionary.keys };
}

function hasInfinity(values: Float64Array): boolean {
  return values.includes(Infinity) || values.includes(-Infinity);
}

function numbersOf(column: RawColumn, rows: number, numberAt: (row: number) => number): Float64Array {
  const numbers = new Float64Array(rows);
  if (isCoded(column)) readEachWordOnce(column, numberAt, numbers);
  else for (let r = 0; r < rows; r++) numbers[r] = numberAt(r);
  return numbers;
}

function coded(rows: number, cellAt: (row: number) => Cell): CodedValues {
  const words = new Map<Cell, number>();
  const codes = new Int32Array(rows);
  for (let r = 0; r < rows; r++) {
    const cell = cellAt(r);
    if (!words.has(cell)) words.set(cell, words.size);
    codes[r] = words.get(cell) as number;
  }
  return { words: [...words.keys()], codes };
}

/** Fills `out` with what `readAt` gives for each row, which is never infinite, calling it only at a word's first row. */
function readEachWordOnce(
  { words, codes }: CodedValues,
  readAt: (row: number) => number,
  out: Int32Array | Float64Array,
): void {
  const known = new Float64Array(words.length).fill(Infinity);
  for (let r = 0; r < codes.length; r++) {
    const code = codes[r];
    if (known[code] === Infinity) known[code] = readAt(r);
    out[r] = known[code];
  }
}
