import { fail, show } from "../errors.js";
import { checkLimit, MAX_COLUMNS } from "../limits.js";
import { isRecord } from "../options.js";
import { type CodedColumn, type Column, cellAt, emptyColumn } from "./column.js";
import { Dictionary } from "./dictionary.js";
import { isLabel, type Label } from "./labels.js";
import { Table } from "./table.js";

/** A row of a table: column names to numbers, strings, booleans or dates. `null`, `NaN` and absent keys are missing. */
export type TableRow = object;

/** Rows with named columns. */
export type TableData = readonly TableRow[] | Table;

/** @internal */
export function isMissing(value: unknown): value is null | undefined {
  return value === null || value === undefined || Number.isNaN(value);
}

/** @internal */
export function checkRecord(record: unknown, row: number): asserts record is TableRow {
  if (!isRecord(record)) fail("INVALID_DATA", `Row ${row} must be a record of named cells, but is ${show(record)}.`);
}

/**
 * Every key of every record, in order of arrival.
 * @internal
 */
export function keysOf(records: readonly TableRow[]): string[] {
  const names = new Dictionary<string>();
  let last: string[] = [];
  for (let row = 0; row < records.length; row++) {
    checkRecord(records[row], row);
    const keys = Object.keys(records[row]);
    for (let k = 0; k < keys.length; k++) if (keys[k] !== last[k]) names.add(keys[k]);
    checkLimit(names.size, MAX_COLUMNS, "columns", "Use a sparse matrix, or a text column.");
    last = keys;
  }
  return names.keys;
}

/**
 * The named columns of records. A column is numeric if all its cells are. Inherited keys such as `constructor` are not
 * cells.
 * @internal
 */
export function tableOf(records: readonly TableRow[], names: readonly string[]): Table {
  const builders = new Map(names.map((name) => [name, new ColumnBuilder(name, records.length)]));
  const places: Place[] = [];
  for (let row = 0; row < records.length; row++) {
    const record = records[row] as Record<string, unknown>;
    checkRecord(record, row);
    if (readInOrder(record, row, places) === builders.size) continue;
    const keys = Object.getOwnPropertyNames(record);
    for (let k = 0; k < keys.length; k++) {
      if (places[k]?.key !== keys[k]) places[k] = { key: keys[k], builder: builders.get(keys[k]) };
      places[k].builder?.set(row, record[keys[k]]);
    }
  }
  const columns = Array.from(builders.values(), (builder) => builder.column());
  return new Table(records.length, columns, { open: true });
}

/** The key that an earlier record had at one position, and its column if that is wanted. */
interface Place {
  readonly key: string;
  readonly builder?: ColumnBuilder;
}

/**
 * Reads a record for as long as its keys are in the expected `places`, and returns how many cells that gave. Records
 * mostly share their keys, and `for...in` reads those without looking any up.
 */
function readInOrder(record: Record<string, unknown>, row: number, places: readonly Place[]): number {
  let k = 0;
  let cells = 0;
  for (const key in record) {
    if (k === places.length) break;
    const place = places[k++];
    // biome-ignore lint/suspicious/noPrototypeBuiltins: in this loop V8 answers it for free, unlike Object.hasOwn.
    if (place.key !== key || !Object.prototype.hasOwnProperty.call(record, key)) break;
    if (!place.builder) continue;
    place.builder.set(row, record[key]);
    cells++;
  }
  return cells;
}

/** @internal */
export function columnOf(name: string, rows: number, cell: (row: number) => Label | null): Column {
  const builder = new ColumnBuilder(name, rows);
  for (let r = 0; r < rows; r++) builder.set(r, cell(r));
  return builder.column();
}

/** Holds numbers until a cell is not one, and codes from then on. A row that is never set is missing. */
class ColumnBuilder {
  readonly #name: string;
  readonly #rows: number;
  readonly #dictionary = new Dictionary<Label>();
  #values: Float64Array | undefined;
  #codes: Int32Array | undefined;

  constructor(name: string, rows: number) {
    this.#name = name;
    this.#rows = rows;
  }

  set(row: number, value: unknown): void {
    if (typeof value === "string" && this.#codes) this.#codes[row] = this.#dictionary.add(value);
    else if (this.#values && Number.isFinite(value)) this.#values[row] = value as number;
    else if (!isMissing(value)) this.#setAny(row, value);
  }

  #setAny(row: number, value: unknown): void {
    if (!isLabel(value)) {
      const problem = `Row ${row}, column ${show(this.#name)} holds ${show(value)}`;
      fail("INVALID_DATA", `${problem}. Give a finite number, a string, a boolean or null.`);
    }
    if (typeof value === "number" && !this.#codes) {
      this.#values = emptyColumn(this.#name, this.#rows).values;
      this.#values[row] = value;
    } else {
      this.#codes ??= this.#codeNumbers();
      this.#values = undefined;
      this.#codes[row] = this.#dictionary.add(value);
    }
  }

  #codeNumbers(): Int32Array {
    const values = this.#values;
    return values ? codesOf(this.#rows, (r) => values[r], this.#dictionary) : new Int32Array(this.#rows).fill(-1);
  }

  column(): Column {
    const [name, values, codes] = [this.#name, this.#values, this.#codes];
    if (codes) return { name, type: "categorical", codes, dictionary: this.#dictionary.keys };
    return values ? { name, type: "number", values } : emptyColumn(name, this.#rows);
  }
}

function codesOf(rows: number, cell: (row: number) => Label | null, dictionary: Dictionary<Label>): Int32Array {
  const codes = new Int32Array(rows);
  for (let r = 0; r < rows; r++) {
    const value = cell(r);
    codes[r] = isMissing(value) ? -1 : dictionary.add(value);
  }
  return codes;
}

/**
 * The column as codes, whatever it holds.
 * @internal
 */
export function asCoded(column: Column): CodedColumn {
  if (column.type !== "number") return column;
  const dictionary = new Dictionary<Label>();
  const codes = codesOf(column.values.length, (r) => cellAt(column, r), dictionary);
  return { name: column.name, type: "categorical", codes, dictionary: dictionary.keys };
}
