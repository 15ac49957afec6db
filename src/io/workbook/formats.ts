// A workbook stores dates and times as numbers of days. Only a cell's format tells them from other numbers.

import { elementsOf } from "./xml.js";

/** A number as its format means it: a date, or the text of a time of day or a duration. */
export type Format = (stored: number) => Date | string;

const DAY_SECONDS = 86_400;

/** The built-in formats have no code in the file. Those from 27 to 36, and from 50, are East Asian. */
const BUILT_IN_DATES = [14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58];
const BUILT_IN_TIMES = [18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56];

/** Quoted and escaped text, padding, and any brackets but those of elapsed time, such as [h]. */
const LITERALS = /"[^"]*"|[\\_*].|\[(?![hms]+\])[^[\]]*\]/gi;

/** By the number of a cell's style. A plain number has none. */
export function formatsOf(styles: string, from1904: boolean): (Format | undefined)[] {
  const codes = new Map(elementsOf(styles, "numFmt", "numFmts").map((format) => [format.numFmtId, format.formatCode]));
  const date: Format = (days) => dateOf(days, from1904);
  return elementsOf(styles, "xf", "cellXfs").map(({ numFmtId }) => {
    const code = codes.get(numFmtId)?.replace(LITERALS, "");
    if (code === undefined) {
      if (BUILT_IN_DATES.includes(Number(numFmtId))) return date;
      return BUILT_IN_TIMES.includes(Number(numFmtId)) ? clockOf : undefined;
    }
    // An m is a month, unless it is elapsed or among hours or seconds.
    const hasTime = /[hs[]/i.test(code);
    if (/[dy]/i.test(code) || (!hasTime && /m/i.test(code))) return date;
    return hasTime ? clockOf : undefined;
  });
}

/** As a CSV file has it, such as 33:00:00. It is to the millisecond, since a fraction of a day is seldom exact. */
function clockOf(days: number): string {
  const milliseconds = Math.round(Math.abs(days) * DAY_SECONDS * 1000);
  const hours = String(Math.floor(milliseconds / 3_600_000)).padStart(2, "0");
  const rest = new Date(milliseconds % 3_600_000).toISOString().slice(13, -1).replace(".000", "");
  return `${days < 0 ? "-" : ""}${hours}${rest}`;
}

/** To the second. The usual calendar counts a 29 February 1900, which never was, as its day 60. */
function dateOf(days: number, from1904: boolean): Date {
  const start = from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, days < 60 ? 31 : 30);
  return new Date(start + 1000 * Math.round(days * DAY_SECONDS));
}
