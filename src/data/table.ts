import { brandOf, isInstance } from "../copies.js";
import { fail, show, showSome } from "../errors.js";
import { type CellType, type Column, cellAt, cellTypeOf, emptyColumn } from "./column.js";
import { columnar, sparseMatrix } from "./columnar.js";
import type { Label } from "./labels.js";
import type { DenseMatrix, Matrix, NumericRow, SparseMatrix } from "./matrix.js";
import { allocate } from "./shared.js";
import { type SparseRows, takeSparse } from "./sparse.js";
import { byIndex, checkRowIndex, gather, range } from "./take.js";

/** How a file was read. Each field but `format` and `notes` is also an option of `readTable`. */
export interface TableSource {
  readonly format: "delimited" | "json" | "parquet" | "arrow" | "xlsx" | "arff" | "libsvm" | "fasttext" | "folder";
  readonly sheet?: string;
  readonly firstIndex?: 0 | 1;
  readonly separator?: string;
  readonly quotes?: boolean;
  readonly escape?: string;
  readonly header?: boolean;
  readonly skipLines?: number;
  readonly decimal?: "." | ",";
  readonly thousands?: string;
  readonly dates?: "dmy" | "mdy" | "ymd";
  readonly na?: readonly string[];
  /** Whatever else about the file its reader should know. */
  readonly notes: readonly string[];
}

/** @internal */
export interface Provenance {
  readonly source?: TableSource;
  /** Names a row for a message. */
  readonly where?: (row: number) => string;
  /** Made from records, whose keys may come and go: a column that it lacks is missing, not a mistake. */
  readonly open?: boolean;
}

export type NumericData = readonly NumericRow[] | DenseMatrix | SparseMatrix | Table;

/** Named, typed columns of equal length. `readTable` makes one, and nothing changes it. */
export class Table {
  /** @internal */
  static readonly brand = /* @__PURE__ */ brandOf("Table");
  /** @internal */
  static get [Symbol.hasInstance](): typeof isInstance {
    return isInstance;
  }

  readonly rows: number;
  /** @internal */
  readonly columns: readonly Column[];
  /** @internal */
  readonly provenance: Provenance;
  /** @internal */
  readonly sparseRows: SparseRows | undefined;
  #byName: Map<string, Column> | undefined;
  /** A record of gaps. A copy is quick to fill, and has even `__proto__` as a key of its own. */
  #blank: Record<string, Label | null> | undefined;

  /** @internal */
  constructor(rows: number, columns: readonly Column[], provenance: Provenance = {}, sparse?: SparseRows) {
    this.rows = rows;
    this.columns = columns;
    this.provenance = provenance;
    this.sparseRows = sparse;
  }

  get names(): string[] {
    return this.columns.map(({ name }) => name);
  }

  /** In the order of `names`. */
  get types(): CellType[] {
    return this.columns.map(cellTypeOf);
  }

  get source(): TableSource | undefined {
    return this.provenance.source;
  }

  /** A LIBSVM file's features, which have no names. Models of numbers read them, and not the named columns. */
  get sparse(): SparseMatrix | undefined {
    return this.sparseRows;
  }

  /** A copy of a column's cells, with `null` for the missing ones. A date is text in ISO 8601. */
  column(name: string): (Label | null)[] {
    const column = this.get(name);
    const cells = new Array<Label | null>(this.rows);
    for (let r = 0; r < this.rows; r++) cells[r] = cellAt(column, r);
    return cells;
  }

  /** One row as a record, with `null` for the missing cells. */
  row(index: number): Record<string, Label | null> {
    checkRowIndex(index, this.rows);
    this.#blank ??= Object.fromEntries(this.names.map((name) => [name, null]));
    const record = { ...this.#blank };
    for (const column of this.columns) record[column.name] = cellAt(column, index);
    return record;
  }

  /** These columns alone, in this order. Copies no cells. */
  select(...names: string[]): Table {
    return new Table(
      this.rows,
      names.map((name) => this.get(name)),
      this.provenance,
    );
  }

  /** All but these columns. Copies no cells. */
  drop(...names: string[]): Table {
    const dropped = new Set(names.map((name) => this.get(name)));
    return this.with(this.columns.filter((column) => !dropped.has(column)));
  }

  /** A copy of these rows, in this order. */
  take(rows: ArrayLike<number>): Table {
    for (let i = 0; i < rows.length; i++) checkRowIndex(rows[i], this.rows);
    const take = (column: Column): Column =>
      column.type === "number"
        ? { ...column, values: gather(column.values, rows, allocate(Float64Array, rows.length)) }
        : { ...column, codes: gather(column.codes, rows, allocate(Int32Array, rows.length)) };
    const where = renumbered(this.provenance.where ?? byIndex, Int32Array.from(rows));
    const sparse = this.sparseRows && takeSparse(this.sparseRows, rows);
    return new Table(rows.length, this.columns.map(take), { ...this.provenance, where }, sparse);
  }

  /**
   * Rows `from` up to `to`, which share this table's cells.
   * @internal
   */
  slice(from: number, to: number): Table {
    const part = (column: Column): Column =>
      column.type === "number"
        ? { ...column, values: column.values.subarray(from, to) }
        : { ...column, codes: column.codes.subarray(from, to) };
    const sparse =
      this.sparseRows &&
      takeSparse(
        this.sparseRows,
        range(to - from).map((i) => from + i),
      );
    return new Table(
      to - from,
      this.columns.map(part),
      { ...this.provenance, where: (row) => this.where(from + row) },
      sparse,
    );
  }

  /** @internal */
  with(columns: readonly Column[]): Table {
    return new Table(this.rows, columns, this.provenance, this.sparseRows);
  }

  /** @internal */
  find(name: string): Column | undefined {
    this.#byName ??= new Map(this.columns.map((column) => [column.name, column]));
    return this.#byName.get(name);
  }

  /** @internal */
  get(name: string): Column {
    return (
      this.find(name) ?? fail("INVALID_DATA", `There is no column ${show(name)}. There are ${showSome(this.names)}.`)
    );
  }

  /**
   * A column that a model needs. An open table that lacks it gives an empty one.
   * @internal
   */
  require(name: string): Column {
    return this.provenance.open ? (this.find(name) ?? emptyColumn(name, this.rows)) : this.get(name);
  }

  /**
   * The named columns, or else all but the identifiers, as numbers. Or the sparse rows, at least `width` wide.
   * @internal
   */
  matrix(names?: readonly string[], width = 0): Matrix {
    if (this.sparseRows && !names) return sparseMatrix(this, this.sparseRows, width);
    return columnar(
      this,
      names?.map((name) => this.require(name)) ?? this.columns.filter(({ type }) => type !== "identifier"),
    );
  }

  /** @internal */
  where(row: number): string {
    return (this.provenance.where ?? byIndex)(row);
  }
}

/** This closure is made outside the table, so that it does not keep the cells alive. */
function renumbered(where: (row: number) => string, rows: Int32Array): (row: number) => string {
  return (row) => where(rows[row]);
}
