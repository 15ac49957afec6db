// The caller's rows: where they are, which columns they have, and which of those are the label and the weight.

import type { Label } from "../../../data/labels.js";
import { fail, show, showSome } from "../../../errors.js";
import { anyFunction, checkOption, type Rule } from "../../../options.js";
import { DIALECTS, type Dialect, type DialectName, dialectRule } from "../dialects/dialects.js";
import { fromRule, SOURCE, sourceOf } from "./from.js";
import { storedNumber } from "./numbers.js";
import { numberIn, type Query, type Row, rowsOf, textIn } from "./query.js";
import { describe, isFloat, isNumeric, type SqlColumn } from "./schema.js";
import { categoryCell } from "./values.js";

export interface FitSqlOptions {
  readonly query: Query;
  readonly dialect: DialectName;
  /** A table or a query, in SQL. It is run as it is written. */
  readonly from: string;
  /** The name of the column of labels. */
  readonly target: string;
  /** The name of a column of weights. A row of weight n counts as that row n times. */
  readonly weight?: string;
}

/** @internal */
export const columnRule: Rule = { expected: "the name of a column", accepts: (value) => typeof value === "string" };

/** @internal */
export const relationRules: Record<keyof FitSqlOptions, Rule> = {
  query: anyFunction,
  dialect: dialectRule,
  from: fromRule,
  target: columnRule,
  weight: columnRule,
};

/**
 * Its expressions refer to the source by the alias `SOURCE`.
 * @internal
 */
export class Relation {
  readonly dialect: Dialect;
  /** A subquery, in brackets and without an alias. */
  readonly source: string;
  readonly columns: readonly SqlColumn[];
  readonly target: SqlColumn;
  readonly weight: SqlColumn | undefined;
  readonly #options: FitSqlOptions;

  private constructor(options: FitSqlOptions, source: string, columns: readonly SqlColumn[]) {
    this.dialect = DIALECTS[options.dialect];
    this.source = source;
    this.columns = columns;
    this.#options = options;
    this.target = this.column(options.target);
    this.weight = options.weight === undefined ? undefined : this.column(options.weight);
    if (this.target === this.weight) fail("INVALID_OPTION", "target and weight must be different columns.");
    if (this.target.kind === "nested") fail("INVALID_DATA", `${typed(this.target)}, which cannot be a label.`);
    if (this.weight && !isNumeric(this.weight)) fail("INVALID_DATA", `${typed(this.weight)}, but weights are numbers.`);
  }

  /** Asks the engine for the columns, and reads no row. */
  static async open(options: FitSqlOptions): Promise<Relation> {
    for (const name of ["query", "dialect", "from", "target"] as const) {
      checkOption(name, options[name], relationRules[name]);
    }
    const dialect = DIALECTS[options.dialect];
    const source = sourceOf(dialect, options.from);
    return Relation.of(options, await describe(options.query, dialect, source));
  }

  /** For a caller who has described the columns already. */
  static of(options: FitSqlOptions, columns: readonly SqlColumn[]): Relation {
    const dialect = DIALECTS[options.dialect];
    const seen = new Set<string>();
    for (const { name } of columns) {
      if (seen.has(dialect.foldName(name))) fail("INVALID_DATA", `Two columns are named ${show(name)}. Rename one.`);
      seen.add(dialect.foldName(name));
    }
    return new Relation(options, sourceOf(dialect, options.from), columns);
  }

  /** A query of these columns on the same engine, with the same target and weight. */
  over(from: string, columns: readonly SqlColumn[]): Relation {
    return Relation.of({ ...this.#options, from }, columns);
  }

  query(sql: string): Promise<readonly Row[]> {
    return rowsOf(this.#options.query, sql);
  }

  column(name: string): SqlColumn {
    const found = this.columns.find((column) => column.name === name);
    const names = (): string => showSome(this.columns.map((column) => column.name));
    return found ?? fail("INVALID_OPTION", `There is no column ${show(name)}. There are ${names()}.`);
  }

  /** A cell as it is stored. */
  cell({ name }: SqlColumn): string {
    return this.dialect.identifier(name, SOURCE);
  }

  /** A cell as a double, or NULL if it is missing. */
  number(column: SqlColumn): string {
    return storedNumber(this.dialect, this.cell(column), column);
  }

  /** A cell as text, or NULL if it is missing. */
  category(column: SqlColumn): string {
    return categoryCell(this.dialect, this.cell(column), column);
  }

  /** A row's label, as a double or as text. It is NULL if it is missing. */
  get label(): string {
    return isNumeric(this.target) ? this.number(this.target) : this.category(this.target);
  }

  /** What the expression `label` equals in the rows of a class. */
  literal(label: Label): string {
    return typeof label === "number" ? this.dialect.double(label) : this.dialect.text(String(label));
  }

  /** The class that the expression `label` gave as the cell `name` of a result. */
  labelIn(row: Row, name: string): Label | null {
    const text = textIn(row, name);
    if (text === null) return null;
    if (!isNumeric(this.target)) return this.target.kind === "boolean" ? text === "true" : text;
    const label = numberIn(row, name) + 0;
    // Past 2^53, two integers or decimals may be one double.
    if (Math.abs(label) <= (isFloat(this.target) ? Number.MAX_VALUE : Number.MAX_SAFE_INTEGER)) return label;
    return fail(
      "INVALID_DATA",
      `Column ${show(this.target.name)} has the label ${label}, which is too large. Cast it to text.`,
    );
  }
}

/**
 * The start of a message.
 * @internal
 */
export function typed({ name, type }: SqlColumn): string {
  return `Column ${show(name)} has the type ${show(type)}`;
}
