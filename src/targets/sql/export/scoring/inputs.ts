// The source's cells, each read by the model's saved rules and checked once, however many models score it.

import { show } from "../../../../errors.js";
import type { Cycle } from "../../../../parameters/dates.js";
import type { Domain } from "../../../../parameters/shapes.js";
import { FINITE, type InputColumn } from "../../../parameters.js";
import type { Dialect } from "../../dialects/dialects.js";
import { categoryOfDate, instantCell, secondsCell } from "../../source/dates.js";
import { SOURCE } from "../../source/from.js";
import { digitsOfSingle, numberCell } from "../../source/numbers.js";
import { isSingle, type SqlColumn } from "../../source/schema.js";
import { categoryCell, fractionCell, type Notation, tidyCell } from "../../source/values.js";
import { nameOf, type Step, Steps } from "./steps.js";

export class Inputs {
  /** Those that need no check. */
  readonly shared: Steps;
  readonly #dialect: Dialect;
  readonly #notation: Notation;
  readonly #types: ReadonlyMap<string, SqlColumn>;
  readonly #numbers = new Map<string, { readonly index: number; readonly cell: string; readonly domain: Domain }>();

  /** Without the source's `columns`, each cell is read in a way that suits any type, which takes a longer query. */
  constructor(dialect: Dialect, notation: Notation = {}, columns: readonly SqlColumn[] = []) {
    this.shared = new Steps(dialect);
    this.#dialect = dialect;
    this.#notation = notation;
    this.#types = new Map(columns.map((column) => [column.name, column]));
  }

  /** Complete once every model has asked for its cells. */
  get steps(): Step[] {
    const numbers = Array.from(this.#numbers, ([column, { index, cell, domain }]): Step => {
      return { kind: "number", name: nameOf("number", index), sql: checked(this.#dialect, column, cell, domain) };
    });
    return [...this.shared.all, ...numbers];
  }

  /** A column as it is stored. */
  kept(name: string): string {
    return this.shared.define("kept", this.#raw(name));
  }

  /** A double, or NULL for a gap. The query stops at a value outside the column's domain, or the bounds given here. */
  number(column: InputColumn, least = -Infinity, most = Infinity): string {
    const { index, cell, domain } = this.#numbers.get(column.name) ?? {
      index: this.#numbers.size,
      cell: column.date ? this.seconds(column.date.name) : this.#cell(column),
      domain: column.domain ?? FINITE,
    };
    const narrowed = { ...domain, least: Math.max(domain.least, least), most: Math.min(domain.most, most) };
    this.#numbers.set(column.name, { index, cell, domain: narrowed });
    return nameOf("number", index);
  }

  /** A category or a document, or NULL for a gap. */
  text(column: InputColumn): string {
    const { name, date, tidies, gaps } = column;
    const [dialect, steps] = [this.#dialect, this.shared];
    if (date) return steps.define("cycle", categoryOfDate(dialect, date.part as Cycle, this.seconds(date.name)));
    const written = steps.define("written", categoryCell(dialect, this.#raw(name), this.#types.get(name)));
    return tidies || gaps.length > 0 ? steps.define("tidy", tidyCell(dialect, written, column)) : written;
  }

  /** A date as seconds since 1970, or NULL for a gap. */
  seconds(name: string): string {
    return this.shared.define(
      "seconds",
      secondsCell(this.#dialect, this.#dateText(name), name, this.#notation, this.#types.get(name)),
    );
  }

  /** As `seconds`, but NULL for a cell that is no date in ISO 8601. */
  instant({ name }: InputColumn): string {
    return this.shared.define("seconds", instantCell(this.#dialect, this.#dateText(name)));
  }

  /** The cell of a floating-point or decimal column, unchecked. NULL in a column of any other type. */
  fraction({ name }: InputColumn): string {
    return this.shared.define("fraction", fractionCell(this.#dialect, this.#raw(name)));
  }

  /** A value that training saw, for comparing with a column's cells. It may have been a float32, as they may be. */
  constant({ name, date }: InputColumn, value: number): string {
    const [stored, digits] = [value, digitsOfSingle(value)].map(this.#dialect.double);
    const column = this.#types.get(name);
    if (date || stored === digits || column) return column && isSingle(column) ? digits : stored;
    const single = this.shared.define("single", this.#dialect.hasType(this.#raw(name), "single"));
    return `CASE WHEN ${single} THEN ${digits} ELSE ${stored} END`;
  }

  /** A condition. The column must hold something. */
  isGap(column: InputColumn): string {
    return `${column.holds === "number" ? this.number(column) : this.text(column)} IS NULL`;
  }

  /** Only the first layer can refer to this. */
  #raw(name: string): string {
    return this.#dialect.identifier(name, SOURCE);
  }

  #cell({ name, gaps }: InputColumn): string {
    const dialect = this.#dialect;
    const read = numberCell(dialect, this.#raw(name), name, this.#notation, this.#types.get(name));
    const filled = gaps.reduce<string>((cell, mark) => `NULLIF(${cell}, ${dialect.double(Number(mark))})`, read);
    return this.shared.define("cell", filled);
  }

  #dateText(name: string): string {
    return this.shared.define("written", `trim(${this.#dialect.asText(this.#dialect.dateText(this.#raw(name)))})`);
  }
}

function checked(dialect: Dialect, column: string, x: string, { least, most, whole }: Domain): string {
  const faults = [`${x} < ${dialect.double(least)}`, `${x} > ${dialect.double(most)}`];
  // Spark's floor is a 64-bit integer, and larger doubles are all whole.
  if (whole) faults.push(`(${x} < ${dialect.double(2 ** 53)} AND ${x} <> floor(${x}))`);
  const bound = (value: number): number => Number(value.toPrecision(2));
  const upper = most < FINITE.most ? `from ${bound(least)} to ${bound(most)}` : `of at least ${least}`;
  const wanted = `${whole ? "whole" : "finite"} numbers${least > FINITE.least ? ` ${upper}` : ""}`;
  const message = `Column ${show(column)} takes ${wanted}, or NULL, but holds `;
  return `CASE WHEN ${faults.join(" OR ")} THEN ${dialect.raise(message, x)} ELSE ${x} END`;
}
