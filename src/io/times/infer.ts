// What the first cells of a column say of its dates or times. Nothing here refuses a cell.

import type { Cell, CellReader } from "../columns/cells.js";
import { clockSeconds, DATE_ORDERS, type DateOrder, dateSeconds, looksLikeDate } from "./spellings.js";

type Cells = ReadonlyMap<Cell, number>;

/** A column holds dates or times if this share of its different values does. Reading then names the others. */
const MOST = 0.9;
/** A column is passed over if none of this many values has the form. */
const PROBES = 12;

/** The different values that are text, or none if the first few show that they are not of this form. */
function textsIn(sample: Cells, hasForm: (text: string) => boolean): string[] {
  let probes = 0;
  for (const cell of sample.keys()) {
    if (typeof cell === "string" && hasForm(cell)) return [...sample.keys()].filter((each) => typeof each === "string");
    if (++probes === PROBES) break;
  }
  return [];
}

/** How the cells of a column read as dates. */
export interface DateEvidence {
  /** How many different values are dates. */
  readonly values: number;
  /** The orders that read the most values. Where every order gives the same dates, that is all three. */
  readonly orders: readonly DateOrder[];
  /** A value that takes an order to read. */
  readonly example?: string;
}

export function dateEvidence(sample: Cells): DateEvidence {
  const texts = textsIn(sample, looksLikeDate).filter(looksLikeDate);
  const open = texts.filter((text) => Number.isNaN(dateSeconds(text, undefined)));
  const read = DATE_ORDERS.map((order) => open.filter((text) => !Number.isNaN(dateSeconds(text, order))));
  const most = Math.max(...read.map(({ length }) => length));
  return {
    values: texts.length - open.length + most,
    orders: DATE_ORDERS.filter((_, o) => read[o].length === most),
    example: read.find(({ length }) => length === most)?.[0],
  };
}

function isMost(values: number, sample: Cells, reader: CellReader): boolean {
  return values > 0 && values >= MOST * [...sample.keys()].filter((cell) => !reader.isGap(cell)).length;
}

export function areDates({ values }: DateEvidence, sample: Cells, reader: CellReader): boolean {
  return isMost(values, sample, reader);
}

/** Whether a column holds times of day or durations. */
export function areClocks(sample: Cells, reader: CellReader): boolean {
  const isClock = (text: string): boolean => text.includes(":") && !Number.isNaN(clockSeconds(text));
  const clocks = textsIn(sample, isClock).filter(isClock);
  // Beside 1:02:03, the value 59:30 is as likely to be minutes as hours.
  return new Set(clocks.map(hasSeconds)).size === 1 && isMost(clocks.length, sample, reader);
}

export function hasSeconds(clock: string): boolean {
  return /^[^:]*:\d\d:/.test(clock);
}

/** The order for the columns whose own cells leave it open: the one `given`, or else that of the file's other dates. */
export function inferOrder(samples: readonly Cells[], given?: DateOrder, trained?: DateOrder): DateOrder | undefined {
  const columns = samples.map((sample) => ({ ...dateEvidence(sample), size: sample.size }));
  const dated = columns.filter((column) => 2 * column.values >= column.size);
  if (given && dated.some(({ example, orders }) => example && orders.length > 1)) return given;
  const shown = new Set(dated.flatMap(({ orders }) => (orders.length === 1 ? orders : [])));
  return shown.size === 1 ? [...shown][0] : (given ?? trained);
}
