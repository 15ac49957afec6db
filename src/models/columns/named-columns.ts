import { givenNames } from "../../data/dates.js";
import { GrowingMap } from "../../data/growing-map.js";
import { keysOf } from "../../data/records.js";
import { Table } from "../../data/table.js";
import { fail, show } from "../../errors.js";
import { checkLimit, MAX_COLUMNS } from "../../limits.js";
import { DATE_PARTS, partName } from "../../parameters/dates.js";
import type { ColumnSet } from "./column-set.js";
import type { ColumnType } from "./column-types.js";
import type { Columns } from "./columns.js";

/** Columns match by name. One that only some fits have, or have values in, is missing in the others' rows. */
export class NamedColumns implements ColumnSet {
  readonly #names: GrowingMap<string, null>;
  readonly #types: GrowingMap<string, ColumnType>;
  readonly #dates: readonly string[];
  #all: Columns | undefined;

  private constructor(
    names: GrowingMap<string, null>,
    types: GrowingMap<string, ColumnType>,
    dates: readonly string[],
  ) {
    this.#dates = dates;
    this.#names = names;
    this.#types = types;
  }

  static of(columns: Columns): NamedColumns {
    const set = new NamedColumns(new GrowingMap(), new GrowingMap(), []).with(columns);
    set.#all = columns;
    return set;
  }

  get count(): number {
    return this.#names.size;
  }

  get all(): Columns {
    this.#all ??= this.#select(this.#names.keys());
    return this.#all;
  }

  with(other: Columns): NamedColumns {
    let [names, types] = [this.#names, this.#types];
    for (const [j, name] of (other.names ?? []).entries()) {
      const [earlier, type] = [types.get(name), other.types?.[j]];
      if (earlier && type && earlier !== type) failTypes(name, earlier, type);
      names = names.with(name, null);
      if (type) types = types.with(name, type);
    }
    const dates = [...new Set([...this.#dates, ...(other.dates ?? [])])];
    for (const name of dates) if (types.has(name)) failTypes(name, "date", types.get(name) as string);
    if (names === this.#names && types === this.#types && dates.length === this.#dates.length) return this;
    if (this.count > 0) checkLimit(names.size, MAX_COLUMNS, "columns", "Use a sparse matrix, or a text column.");
    return new NamedColumns(names, types, dates);
  }

  touchedBy(X: unknown): Columns {
    const touched = recordKeys(X)
      ?.flatMap((key) => (this.#dates.includes(key) ? [key, ...DATE_PARTS.map((part) => partName(key, part))] : key))
      .filter((name) => this.#names.has(name));
    if (!touched || touched.length === this.count) return this.all;
    return this.#select(touched);
  }

  without(emptied: ReadonlySet<string>, X: unknown): Columns {
    const all = this.#names.keys();
    // A table's other rows still have the column, though it has no value to give it a type.
    const names = recordKeys(X) && emptied.size < all.length ? all.filter((name) => !emptied.has(name)) : all;
    const types = names.map((name) => (emptied.has(name) ? null : (this.#types.get(name) ?? null)));
    return { ...this.#select(names), types };
  }

  #select(names: readonly string[]): Columns {
    const dates = this.#dates.filter((date) => DATE_PARTS.some((part) => names.includes(partName(date, part))));
    const types = names.map((name) => this.#types.get(name) ?? null);
    return { count: names.length, names, types, ...(dates.length > 0 && { dates }) };
  }
}

function failTypes(name: string, one: string, other: string): never {
  const problem = `Column ${show(name)} is ${one} in one model and ${other} in the other.`;
  return fail("INCOMPATIBLE_MODELS", `${problem} Give it one type, and train again.`);
}

/** The columns of rows that are records, which alone may lack some. */
function recordKeys(X: unknown): readonly string[] | undefined {
  return Array.isArray(X) ? keysOf(X) : X instanceof Table && X.provenance.open ? givenNames(X) : undefined;
}
