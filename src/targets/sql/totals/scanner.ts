// Scans of the source, grouped by stratum. Each takes any number of columns, and returns a bounded number of rows.

import { counted, fail, show } from "../../../errors.js";
import { MAX_CLASSES, MAX_WEIGHT } from "../../../limits.js";
import type { Dialect } from "../dialects/dialects.js";
import { SYNTAX, type Syntax } from "../dialects/syntax.js";
import { SOURCE } from "../source/from.js";
import { numberIn, type Row } from "../source/query.js";
import type { Relation } from "../source/relation.js";
import type { SqlColumn } from "../source/schema.js";
import { failChanged, type Grouping, Strata } from "./strata.js";

/** Of one result, which the driver holds as objects. */
export const MAX_TOTALS = 5_000_000;

/** Aggregates of a cell `x`, by name. */
export type Measures<Name extends string> = (x: string) => Record<Name, string>;

/** One column's measures, each by stratum. An aggregate of no cells is 0. */
export type Measured<Name extends string> = Record<Name, Float64Array>;

/** Expressions of the source that are worked out once for a row. Cells then refer to them alone, as v0, v1, ... */
type Inputs = readonly string[];

interface Reading {
  readonly inputs?: Inputs;
  /** Only this many rows are read. */
  readonly first?: number;
}

export class Scanner {
  readonly relation: Relation;
  readonly dialect: Dialect;
  readonly syntax: Syntax;
  readonly #grouping: Grouping;
  #strata: Strata | undefined;

  constructor(relation: Relation, grouping: Grouping) {
    this.relation = relation;
    this.dialect = relation.dialect;
    this.syntax = SYNTAX[relation.dialect.name];
    this.#grouping = grouping;
  }

  /** The first call of `measure` finds them too, so they take a scan of their own only if there has been none. */
  async strata(): Promise<Strata> {
    if (!this.#strata) await this.measure([], () => ({}));
    return this.#strata as Strata;
  }

  /** A row's fold, in terms of `SOURCE`. */
  get fold(): string {
    return `CAST(${this.#grouping.folds?.expression ?? 0} AS ${this.dialect.types.integer})`;
  }

  /** The weight of the rows that meet a condition. */
  weightWhere(condition: string): string {
    return this.relation.weight ? `sum(CASE WHEN ${condition} THEN w END)` : `count(CASE WHEN ${condition} THEN 1 END)`;
  }

  /** The weight of the rows that have a cell. */
  filled(x: string): string {
    return this.relation.weight ? this.weightWhere(`${x} IS NOT NULL`) : `count(${x})`;
  }

  /** The weighted sum of a cell, or of its square. */
  sum(x: string, power: 1 | 2 = 1): string {
    const factors = new Array<string>(power).fill(this.factor(x, power, this.relation.weight && "w"));
    return `sum(${[...(this.relation.weight ? ["w"] : []), ...factors].join(" * ")})`;
  }

  /** A cell that can be raised to a `power` and weighted. What would be too small is 0, and too large infinite. */
  factor(x: string, power: 1 | 2, weight?: string): string {
    if (!this.syntax.trapsRange) return x;
    const { double } = this.dialect;
    const [least, most, root] = power === 2 ? [1e-160, 1e152, "sqrt"] : [1e-320, 1e304, ""];
    const tiny = weight ? `${double(least)} / ${root}(least(${weight}, 1))` : double(least);
    return `CASE WHEN abs(${x}) < ${tiny} THEN 0 WHEN abs(${x}) > ${double(most)} THEN ${double(Infinity)} ELSE ${x} END`;
  }

  /** A cell, or NULL in a row that has no weight. */
  used(x: string): string {
    return this.relation.weight ? `CASE WHEN w IS NOT NULL THEN ${x} END` : x;
  }

  /** One scan, for aggregates of each of `cells`. */
  async measure<Name extends string>(
    cells: readonly string[],
    measures: Measures<Name>,
    inputs?: Inputs,
  ): Promise<Measured<Name>[]> {
    const names = Object.keys(measures("x")) as Name[];
    // Too many aggregates to stand side by side are taken from a row for each cell.
    const isWide = cells.length * names.length <= this.syntax.aggregates;
    const aliases = isWide ? cells.map((_, j) => `x${j}`) : ["x"];
    const aggregates = aliases.flatMap((x) =>
      Object.entries(measures(x)).map(([name, sql]) => `${sql} AS ${name}_${x}`),
    );
    const rows = this.#rows(isWide ? cells.map((cell, j) => `${cell} AS x${j}`) : [this.syntax.unpivot(cells)], {
      inputs,
    });
    const select = [...Strata.aggregates(this.relation), ...aggregates].join(", ");
    const most = isWide ? (MAX_CLASSES + 1) * (this.#grouping.folds?.count ?? 1) : MAX_TOTALS;
    const found = await this.#limited(this.grouped(isWide ? [] : ["j"], select, `(${rows}) AS cells`), most);

    const first = isWide ? found : found.filter((row) => numberIn(row, "j") === 0);
    if (!isWide && found.length > most) failTooMany("Use fewer columns, classes or folds.");
    const strata = this.#admit(new Strata(this.relation, this.#grouping, first));
    const measured = cells.map(
      () => Object.fromEntries(names.map((name) => [name, new Float64Array(strata.size)])) as Measured<Name>,
    );
    for (const row of found) {
      const stratum = strata.find(row);
      if (stratum < 0) continue;
      for (const [i, x] of aliases.entries()) {
        const column = measured[isWide ? i : numberIn(row, "j")];
        for (const name of names) column[name][stratum] = numberIn(row, `${name}_${x}`);
      }
    }
    return measured;
  }

  /** A SELECT of `label`, `fold`, `w` and some `more` items, from each row that counts. */
  selected(more: readonly string[], reading: Reading = {}): string {
    const counts = this.relation.weight ? "label IS NOT NULL AND w IS NOT NULL" : "label IS NOT NULL";
    return `SELECT * FROM (${this.#rows(more, reading)}) AS cells WHERE ${counts}`;
  }

  /** As `selected`, with a row for each of `cells`: its position as `j`, and its value as `x`. */
  unpivoted(cells: readonly string[], reading?: Reading): string {
    return this.selected([this.syntax.unpivot(cells)], reading);
  }

  /** A SELECT of `label`, `fold`, some more `keys`, and aggregates of the rows that share them. */
  grouped(keys: readonly string[], aggregates: string, from: string): string {
    const all = ["label", "fold", ...keys].join(", ");
    return `SELECT ${all}, ${aggregates} FROM ${from} GROUP BY ${all}`;
  }

  /** For `grouped`: how many rows there are, as `n`, and their weight, as `weight`. */
  get tally(): string {
    return `count(*) AS n, ${this.relation.weight ? "sum(w)" : "count(*)"} AS weight`;
  }

  /** Runs a grouped query of `unpivoted` cells, and gives each row with its column's position and its stratum. */
  async collect(
    sql: string,
    columns: readonly SqlColumn[],
    visit: (row: Row, j: number, stratum: number) => void,
  ): Promise<void> {
    const strata = await this.strata();
    const found = await this.#limited(sql, MAX_TOTALS);
    if (found.length > MAX_TOTALS) {
      const sizes = new Int32Array(columns.length);
      for (const row of found) sizes[numberIn(row, "j")]++;
      const largest = columns[sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)))];
      failTooMany(`Column ${show(largest.name)} has the most. Leave it out, or use fewer classes or folds.`);
    }
    for (const row of found) {
      const stratum = strata.find(row);
      if (stratum < 0) failChanged();
      visit(row, numberIn(row, "j"), stratum);
    }
  }

  /** One row more than `most` shows that there are too many. */
  #limited(sql: string, most: number): Promise<readonly Row[]> {
    return this.relation.query(`${sql} LIMIT ${most + 1}`);
  }

  /** A SELECT of `label`, `fold`, the weights that `Strata.aggregates` takes, and some more. */
  #rows(more: readonly string[], { inputs, first }: Reading): string {
    const { relation, dialect } = this;
    const source =
      first === undefined ? relation.source : `(SELECT * FROM ${relation.source} AS ${SOURCE} LIMIT ${first})`;
    const given = relation.weight && relation.number(relation.weight);
    const weights = given
      ? [
          `${given} AS given`,
          `CASE WHEN ${given} > 0 AND ${given} <= ${dialect.double(MAX_WEIGHT)} THEN ${given} END AS w`,
        ]
      : [];
    const items = [
      `${relation.label} AS label`,
      `${this.fold} AS fold`,
      ...weights,
      ...(inputs?.map((input, j) => `${input} AS v${j}`) ?? more),
    ];
    const rows = `SELECT ${items.join(", ")} FROM ${source} AS ${SOURCE}`;
    if (!inputs) return rows;
    const kept = given ? "label, fold, given, w" : "label, fold";
    return `SELECT ${kept}, ${more.join(", ")} FROM (${rows}${this.syntax.fence}) AS inputs`;
  }

  #admit(found: Strata): Strata {
    this.#strata ??= found;
    const { labels } = this.#strata;
    if (found.classes !== labels.length || found.labels.some((label, c) => label !== labels[c])) failChanged();
    this.#strata.checkRows([found.used]);
    return this.#strata;
  }
}

function failTooMany(remedy: string): never {
  return fail("LIMIT_EXCEEDED", `There are more than ${counted(MAX_TOTALS, "total")} to fetch. ${remedy}`);
}
