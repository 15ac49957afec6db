// A date as the features that it gives. Tables, one row and exported modules all use these rules. No zone or locale of
// the machine counts: a date is seconds since 1970 in UTC, and one that is written with no offset is taken as UTC.

import type { Refuse } from "./read.js";
import type { Label } from "./shapes.js";

export const DATE_PARTS = ["time", "month", "weekday", "hour"] as const;
export type DatePart = (typeof DATE_PARTS)[number];
/** The parts that are categories. */
export type Cycle = Exclude<DatePart, "time">;

export const DAY = 86_400;

/** The name of the feature that a part of a date column gives. */
export function partName(column: string, part: DatePart): string {
  return `${column}: ${part}`;
}

/** A cycle's categories, in the order that `placeIn` counts them. */
export function categoriesIn(cycle: Cycle): string[] {
  if (cycle === "hour") return Array.from({ length: 24 }, (_, hour) => String(hour).padStart(2, "0"));
  return (cycle === "month" ? "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec" : "Mon Tue Wed Thu Fri Sat Sun").split(
    " ",
  );
}

/** Which of a cycle's categories a date falls in, from 0. */
export function placeIn(cycle: Cycle, seconds: number): number {
  const days = Math.floor(seconds / DAY);
  if (cycle === "hour") return Math.floor((seconds - days * DAY) / 3600);
  // 1970 began on a Thursday.
  return cycle === "weekday" ? ((days % 7) + 10) % 7 : new Date(days * DAY * 1000).getUTCMonth();
}

/** The start of a day, with months from 1. It is NaN if the calendar has no such day. */
export function startOfDay(year: number, month: number, day: number): number {
  const isLeap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const length = month === 2 ? 28 + Number(isLeap) : 30 + ((month + (month >> 3)) & 1);
  if (!(month >= 1 && month <= 12 && day >= 1 && day <= length)) return Number.NaN;
  // Date.UTC takes the years below 100 for the 1900s, and the calendar repeats after 400 years.
  return Date.UTC(year + 400, month - 1, day) / 1000 - 146_097 * DAY;
}

const ISO =
  /^(\d{4})-(\d\d)-(\d\d)(?:[T ](\d\d):([0-5]\d)(?::([0-5]\d)(?:\.(\d{1,3})\d*)?)?(?:Z|([-+])([01]\d):?([0-5]\d)?)?)?$/;

/** A date in ISO 8601, to the millisecond. It is NaN for any other text. */
export function isoSeconds(text: string): number {
  const fields = ISO.exec(text);
  if (!fields) return Number.NaN;
  const [, year, month, day, hour = 0, minute = 0, second = 0, fraction = "", sign, hours = 0, minutes = 0] = fields;
  const offset = (sign === "-" ? -60 : 60) * (60 * +hours + +minutes);
  const whole = startOfDay(+year, +month, +day) + 3600 * +hour + 60 * +minute + +second - offset;
  return +hour < 24 ? (1000 * whole + +fraction.padEnd(3, "0")) / 1000 : Number.NaN;
}

/** A `Date` of any realm, or ISO text, in seconds. A gap or an invalid `Date` is NaN, and any other cell gives nothing. */
export function secondsOf(cell: unknown): number | undefined {
  if (cell == null || Number.isNaN(cell)) return Number.NaN;
  if (Object.prototype.toString.call(cell) === "[object Date]") return (cell as Date).getTime() / 1000;
  const seconds = typeof cell === "string" ? isoSeconds(cell) : Number.NaN;
  return Number.isNaN(seconds) ? undefined : seconds;
}

export const NOT_A_DATE = 'is not a date. Give a Date, or text such as "2004-05-27" or "2004-05-27T09:30:00Z".';

/** A copy of a record, with the parts of its `dates` as further cells. Any other row is left for its reader to refuse. */
export function withDateParts(row: unknown, dates: readonly string[], refuse: Refuse): unknown {
  const present = dates.filter((name) => Object.hasOwn(Object(row), name));
  if (present.length === 0) return row;
  const cells: Record<string, unknown> = { ...(row as object) };
  for (const name of present) {
    const seconds = secondsOf(cells[name]) ?? refuse(`The row, column ${JSON.stringify(name)}: the cell ${NOT_A_DATE}`);
    for (const part of DATE_PARTS) cells[partName(name, part)] = partOf(part, seconds);
  }
  return cells;
}

function partOf(part: DatePart, seconds: number): Label {
  return part === "time" || Number.isNaN(seconds) ? seconds : categoriesIn(part)[placeIn(part, seconds)];
}
