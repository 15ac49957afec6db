// How files spell a date, a time of day and a duration.

import { DAY, isoSeconds, startOfDay } from "../../parameters/dates.js";

export const DATE_ORDERS = ["dmy", "mdy", "ymd"] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** Three fields, of which the first or the second may name a month, and then whatever follows. */
const DATE = /^(\d{1,4}|[a-z]{3,9})([-/. ]|\. )(\d{1,2}|[a-z]{3,9})(?:\2|,? )(\d{1,4})(?:(?:T|,? +)(.+))?$/i;
const TIME =
  /^(\d\d?):([0-5]\d)(?::([0-5]\d)(?:[.,](\d+))?)?(?:\s?([ap])m)?\s?(?:Z|UTC|GMT)?(?:([-+])([01]\d):?([0-5]\d)?)?$/i;
const DURATION = /^(?:(-?\d{1,6}) days?,? \+?|(-))?(\d{1,6}):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?$/;
/** No spelling is longer, so that a document is never searched. */
const LONGEST = 60;

/** Whether text has the form of a date, though the calendar may have no such day. */
export function looksLikeDate(text: string): boolean {
  return text.length < LONGEST && DATE.test(text);
}

/** A date in seconds since 1970, or NaN. `order` counts only where the spelling leaves a choice, and is needed there. */
export function dateSeconds(text: string, order: DateOrder | undefined): number {
  // Eight digits are never taken for a date, but a column may be given the type.
  const iso = isoSeconds(text.length === 8 ? text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3") : text);
  const fields = Number.isNaN(iso) && text.length < LONGEST && DATE.exec(text);
  if (!fields) return iso;
  const [, first, mark, second, third, time] = fields;
  const [year = "", month = "", day = ""] = arranged(first, second, third, order);
  const isNamed = Number.isNaN(Number(month));
  // Telephone numbers and versions have three fields too.
  const isCode = !isNamed && (mark === " " || (mark !== "/" && year.length === 2 && month.length + day.length < 4));
  if (isCode || day.length > 2) return Number.NaN;
  const start = startOfDay(yearOf(year), isNamed ? monthNamed(month) : Number(month), Number(day));
  return time === undefined ? start : (1000 * start + millisecondsInto(time)) / 1000;
}

/** The year, the month and the day, or none of them if that takes an order and there is none. */
function arranged(first: string, second: string, third: string, order: DateOrder | undefined): string[] {
  if (Number.isNaN(Number(first))) return [third, first, second];
  if (first.length > 2) return [first, second, third];
  // Spreadsheets write 27-May-04, and nobody puts a short year before a month's name.
  if (Number.isNaN(Number(second))) return [third, second, first];
  if (order === "ymd") return [first, second, third];
  return order === "dmy" ? [third, second, first] : order === "mdy" ? [third, first, second] : [];
}

/** Two digits stand for 1969 to 2068, as in POSIX. */
function yearOf(digits: string): number {
  const year = Number(digits);
  if (digits.length === 2) return year + (year < 69 ? 2000 : 1900);
  return digits.length === 4 ? year : Number.NaN;
}

/** From 1, or 0 if no month's English name starts so. */
function monthNamed(name: string): number {
  return 1 + MONTHS.findIndex((month) => month.startsWith(name.toLowerCase()));
}

/** How far a time of day is from the start of its day in UTC, or NaN. */
function millisecondsInto(time: string): number {
  const [, written, minute, second = 0, fraction = "", half, sign, hours = 0, minutes = 0] = TIME.exec(time) ?? [];
  if (!(half ? +written >= 1 && +written <= 12 : +written < 24)) return Number.NaN;
  const hour = half ? (+written % 12) + (half.toLowerCase() === "p" ? 12 : 0) : +written;
  const offset = (sign === "-" ? -60 : 60) * (60 * +hours + +minutes);
  return 1000 * (3600 * hour + 60 * +minute + +second - offset) + +fraction.slice(0, 3).padEnd(3, "0");
}

/** A time of day or a duration in seconds, or NaN. Two fields are hours and minutes. */
export function clockSeconds(text: string): number {
  if (text.length >= LONGEST) return Number.NaN;
  const fields = DURATION.exec(text);
  if (!fields) return millisecondsInto(text) / 1000;
  const [, days = 0, minus, hours, minutes, seconds = "0"] = fields;
  const length = 3600 * +hours + 60 * +minutes + +seconds.replace(",", ".");
  return DAY * +days + (minus ? -length : length);
}
