import { byIndex } from "../data/take.js";
import { isBuiltIn } from "../realms.js";
import type { ModelHints } from "./columns/names.js";
import { decimalOf, pandasIndex, secondsFrom } from "./columns/values.js";
import type { RawBatch } from "./typed.js";

/** What we use of a table from `apache-arrow` or `@uwdata/flechette`. */
export interface ArrowTable {
  readonly numRows: number;
  readonly schema: { readonly fields: readonly { readonly name: string }[] };
  getChildAt(index: number): Iterable<unknown> | null;
}

/** What both libraries say of a column's type, in the terms of Arrow's specification. */
interface ArrowType {
  readonly typeId?: number;
  readonly scale?: number;
  readonly unit?: number;
  readonly dictionary?: ArrowType;
}

interface ArrowSchema {
  readonly fields: readonly { readonly name: string; readonly type?: ArrowType }[];
  readonly metadata?: ReadonlyMap<string, string> | null;
}

type Vector = Iterable<unknown> & { toArray?(): unknown };

const DECIMAL = 7;
const DATE = 8;
const TIME = 9;
const TIMESTAMP = 10;
const DURATION = 18;
/** By a timestamp's unit. */
const TICKS_PER_SECOND = [1n, 10n ** 3n, 10n ** 6n, 10n ** 9n];

/** @internal */
export function isArrow(source: unknown): source is ArrowTable {
  return typeof source === "object" && source !== null && "getChildAt" in source && "numRows" in source;
}

/** @internal */
export function* arrowBatches(table: ArrowTable, name: string, hints: ModelHints): Generator<RawBatch, void> {
  const { fields, metadata }: ArrowSchema = table.schema;
  const given = fields.map((field) => field.name);
  const names = hints.nameColumns(name, given, given.length);
  const columns = new Map(
    names.map((column, j) => [column, valuesOf(table.getChildAt(j) ?? [], fields[j].type, hints)]),
  );
  yield { rows: table.numRows, columns, index: pandasIndex(metadata?.get("pandas"), given, names), where: byIndex };
}

/** A column's values, as Parquet would give them. */
function valuesOf(vector: Vector, type: ArrowType | undefined, hints: ModelHints): unknown[] {
  const { typeId, scale = 0, unit = 0 } = type?.dictionary ?? type ?? {};
  // Iterating gives null for a gap, where a vector's own array would give whatever lies beneath it.
  const values = Array.from(vector);
  if (typeId === DECIMAL) {
    // A number has been scaled already. Anything else prints as the unscaled digits.
    return values.map((value) =>
      value === null || typeof value === "number" ? value : decimalOf(BigInt(String(value)), scale),
    );
  }
  if ((typeId === TIME || typeId === DURATION) && !hints.source?.ticks) return secondsFrom(values, unit);
  if (typeId !== DATE && typeId !== TIMESTAMP) return values;
  // Values are milliseconds, whose fraction may have rounded up to the next. The ticks, where we get them, are exact.
  const ticks = typeId === TIMESTAMP ? vector.toArray?.() : undefined;
  return values.map((value, r) => {
    if (typeof value !== "number") return value;
    return new Date(isBuiltIn(ticks, "BigInt64Array") ? millisecondOf(ticks[r], unit) : Math.floor(value));
  });
}

/** Rounded down, before 1970 too. */
function millisecondOf(ticks: bigint, unit: number): number {
  const [scaled, perSecond] = [ticks * 1000n, TICKS_PER_SECOND[unit]];
  return Number(scaled / perSecond) - (scaled % perSecond < 0n ? 1 : 0);
}
