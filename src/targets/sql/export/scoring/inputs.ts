// The source's cells, each read and checked once, however many models score it.

import { show } from "../../../../errors.js";
import type { Cycle } from "../../../../parameters/dates.js";
import type { Domain } from "../../../../parameters/shapes.js";
import { FINITE, type InputColumn } from "../../../parameters.js";
import type { Dialect } from "../../dialects/dialects.js";
import { categoryOfDate, secondsCell } from "../../source/dates.js";
import { SOURCE } from "../../source/from.js";
import { categoryCell, numberCell } from "../../source/values.js";
import { nameOf, type Step, Steps } from "./steps.js";

export class Inputs {
  /** Those that need no check. */
  readonly shared: Steps;
  readonly #numbers = new Map<
    string,
    { readonly index: number; readonly domain: Domain; readonly date: InputColumn["date"] }
  >();

  constructor(dialect: Dialect) {
    this.shared = new Steps(dialect);
  }

  /** Complete once every model has asked for its cells. */
  get steps(): Step[] {
    const { dialect } = this.shared;
    const numbers = Array.from(this.#numbers, ([column, { index, domain, date }]): Step[] => {
      const cell = nameOf("cell", index);
      return [
        { kind: "cell", name: cell, sql: date ? this.#seconds(date.name) : numberCell(dialect, this.raw(column)) },
        { kind: "number", name: nameOf("number", index), sql: checked(dialect, column, cell, domain) },
      ];
    });
    return [...this.shared.all, ...numbers.flat()];
  }

  /** Only the first layer can refer to this. */
  raw(column: string): string {
    return this.shared.dialect.identifier(column, SOURCE);
  }

  /** A double, or NULL for a gap. The query stops at a value outside the column's domain, or the bounds given here. */
  number({ name, date, domain: own = FINITE }: InputColumn, least = -Infinity, most = Infinity): string {
    const { index, domain } = this.#numbers.get(name) ?? { index: this.#numbers.size, domain: own };
    this.#numbers.set(name, {
      index,
      date,
      domain: { ...domain, least: Math.max(domain.least, least), most: Math.min(domain.most, most) },
    });
    return nameOf("number", index);
  }

  /** A category or a document, or NULL for a gap. */
  text({ name, date }: InputColumn): string {
    const { dialect } = this.shared;
    const cell = date
      ? categoryOfDate(dialect, date.part as Cycle, this.#seconds(date.name))
      : categoryCell(dialect, this.raw(name));
    return this.shared.define("text", cell);
  }

  #seconds(date: string): string {
    return secondsCell(this.shared.dialect, this.raw(date), date);
  }

  /** A condition. The column must hold something. */
  isGap(column: InputColumn): string {
    return `${column.holds === "number" ? this.number(column) : this.text(column)} IS NULL`;
  }

  /** The cell of a floating-point or decimal column, unchecked. NULL in a column of any other type. */
  fraction({ name }: InputColumn): string {
    const { dialect } = this.shared;
    const cell = this.raw(name);
    return this.shared.define(
      "fraction",
      `CASE WHEN ${dialect.isFractional(cell)} THEN ${dialect.fractionalValue(cell)} END`,
    );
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
