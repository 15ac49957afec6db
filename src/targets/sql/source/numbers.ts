// How a cell is read as a number: from a type of numbers, or from text, as a file's reader would read that.

import { show } from "../../../errors.js";
import { isPercent, NO_UNIT, symbolOf, type Unit } from "../../../io/columns/units.js";
import type { Dialect } from "../dialects/dialects.js";
import { CLOCK, clockCell } from "./dates.js";
import { isNumeric, isSingle, type SqlColumn } from "./schema.js";
import { fractionCell, isMarked, type Notation, textIf } from "./values.js";

/**
 * A cell of a type of numbers as a double, or NULL if it is missing. A float32 is read by its digits, as 0.1 and not as
 * 0.10000000149, unless a setting has cut those short. All three engines hold NaN equal to itself.
 */
export function storedNumber(dialect: Dialect, cell: string, column?: SqlColumn): string {
  const { double } = dialect.types;
  const wide = `CAST(${cell} AS ${double})`;
  const digits = textIf(dialect, cell, "single");
  const isExact = `CAST(CAST(${digits} AS REAL) AS ${double}) = ${wide}`;
  const read =
    column && !isSingle(column) ? wide : `CASE WHEN ${isExact} THEN CAST(${digits} AS ${double}) ELSE ${wide} END`;
  return `NULLIF(${read}, ${dialect.double(Number.NaN)})`;
}

/** A float32's shortest digits, as `storedNumber` reads them. Any other number stays as it is. */
export function digitsOfSingle(value: number): number {
  for (let digits = 1; digits <= 9 && Math.fround(value) === value; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** A cell of the column `name` as a double, or NULL. `column` has its type, where that is known. */
export function numberCell(
  dialect: Dialect,
  cell: string,
  name: string,
  notation: Notation,
  column?: SqlColumn,
): string {
  const { units = {}, clocks } = notation;
  const unit = Object.hasOwn(units, name) ? units[name] : undefined;
  const written = (text: string): string => writtenNumber(dialect, text, name, notation, unit);
  if (column?.kind === "boolean") return `CAST(CAST(${cell} AS ${dialect.types.integer}) AS ${dialect.types.double})`;
  if (column) return isNumeric(column) ? storedNumber(dialect, cell, column) : written(dialect.asText(cell));
  // PostgreSQL has no cast to a double from money or from a time, even in a branch that no row takes.
  if (unit || clocks?.includes(name)) {
    const others = written(`(CASE WHEN NOT ${dialect.hasType(cell, "fractional")} THEN ${dialect.asText(cell)} END)`);
    return `COALESCE(NULLIF(${fractionCell(dialect, cell)}, ${dialect.double(Number.NaN)}), ${others})`;
  }
  const isWritten = dialect.hasType(cell, "written");
  const stored = storedNumber(dialect, `(CASE WHEN NOT ${isWritten} THEN ${cell} END)`);
  return `CASE WHEN ${isWritten} THEN ${written(textIf(dialect, cell, "written"))} ELSE ${stored} END`;
}

const GROUPING: Readonly<Record<string, string>> = { " ": " \u00a0\u202f", "'": "'’" };

/** The query stops at text that is neither a number nor a mark for a gap. */
function writtenNumber(dialect: Dialect, cell: string, name: string, notation: Notation, unit: Unit = NO_UNIT): string {
  const { decimal = ".", thousands, clocks } = notation;
  const text = `trim(${cell})`;
  const symbol = symbolOf(unit);
  const bare = symbol ? dialect.tidy(`replace(${cell}, ${dialect.text(symbol)}, '')`) : text;
  const whole = thousands ? `([0-9]{1,3}([${GROUPING[thousands] ?? thousands}][0-9]{3})+|[0-9]+)` : "[0-9]+";
  const digits = `(${whole}([${decimal}][0-9]*)?|[${decimal}][0-9]+)`;
  const isNumber = dialect.matches(bare, `^([-+−]? *${digits}([eE][-+]?[0-9]+)?|[(] *${digits} *[)])$`);

  const size = dialect.extract(bare, `(${digits})`, 1);
  const ungrouped = thousands ? dialect.remove(size, `[^0-9${decimal}]`) : size;
  const power = `COALESCE(CAST(${dialect.extract(bare, "[eE]([-+]?[0-9]+)$", 1)} AS ${dialect.types.integer}), 0)`;
  // Moving the decimal point rounds once, as the file's reader does.
  const exponent = isPercent(unit)
    ? `${power} - CASE WHEN ${dialect.matches(text, `[${symbol}]`)} THEN 2 ELSE 0 END`
    : power;
  const sign = `CASE WHEN ${dialect.matches(bare, "^[-−(]")} THEN '-' ELSE '' END`;
  const plain = `${sign} || replace(${ungrouped}, ',', '.') || 'e' || ${dialect.asText(`(${exponent})`)}`;

  const branches = [
    `WHEN ${isMarked(dialect, text, notation)} THEN NULL`,
    `WHEN ${isNumber} THEN CAST(${plain} AS ${dialect.types.double})`,
    // The accounting format of spreadsheets writes zero as a dash beside the currency.
    ...(symbol ? [`WHEN ${bare} = '-' AND ${text} <> '-' THEN 0`] : []),
    ...(clocks?.includes(name) ? [`WHEN ${dialect.matches(text, `^${CLOCK}$`)} THEN ${clockCell(dialect, text)}`] : []),
    `WHEN ${text} IS NOT NULL THEN ${dialect.raise(`Column ${show(name)} takes numbers, or NULL, but holds `, text)}`,
  ];
  return `CASE ${branches.join(" ")} END`;
}
