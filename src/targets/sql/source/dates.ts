// How a cell is read as a date. Neither the session's time zone nor its style of dates counts.

import { show } from "../../../errors.js";
import { type Cycle, categoriesIn, DAY } from "../../../parameters/dates.js";
import type { Dialect } from "../dialects/dialects.js";
import type { SqlColumn } from "./schema.js";
import { isMarked, type Notation } from "./values.js";

const DATE = "[0-9]{4}-(0[1-9]|1[0-2])-[0-3][0-9]";
const TIME = "[T ][0-9]{2}:[0-9]{2}";
const SECONDS = ":[0-9]{2}([.][0-9]+)?";

/** A time of day or a duration. Its groups are the hours, the minutes, the seconds, and the first letter of AM or PM. */
export const CLOCK = "([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9](?:[.][0-9]+)?))? ?(?:([AaPp])[Mm])?";

/** The seconds of the `CLOCK` that ends a text, or NULL. */
export function clockCell(dialect: Dialect, text: string): string {
  const field = (group: number): string => dialect.extract(text, `${CLOCK}$`, group);
  const [hours, minutes, seconds] = [1, 2, 3].map((group) => `CAST(${field(group)} AS ${dialect.types.double})`);
  const ofHalf = `CASE WHEN ${hours} = 12 THEN 0 ELSE ${hours} END`;
  const hour = `CASE lower(${field(4)}) WHEN 'a' THEN ${ofHalf} WHEN 'p' THEN 12 + ${ofHalf} ELSE ${hours} END`;
  return `(3600 * ${hour} + 60 * ${minutes} + COALESCE(${seconds}, 0))`;
}

function secondsOf(dialect: Dialect, instant: string): string {
  return `CAST(${dialect.milliseconds(`(${instant})`)} AS ${dialect.types.double}) / ${dialect.double(1000)}`;
}

/** Branches of a CASE that give the seconds since 1970 of a text in ISO 8601. */
function isoBranches(dialect: Dialect, text: string): string[] {
  // What each form lacks of an instant in UTC.
  const endings = [
    [DATE, " 00:00:00Z"],
    [DATE + TIME, ":00Z"],
    [DATE + TIME + SECONDS, "Z"],
    [`${DATE}${TIME}(${SECONDS})?(Z|[-+][0-9:]+)`, ""],
  ];
  return endings.map(
    ([form, ending]) =>
      `WHEN ${dialect.matches(text, `^${form}$`)} THEN ${secondsOf(dialect, `${text} || '${ending}'`)}`,
  );
}

/** A `dateText` in ISO 8601 as seconds since 1970. Any other text is NULL. */
export function instantCell(dialect: Dialect, text: string): string {
  return `(CASE ${isoBranches(dialect, text).join(" ")} END)`;
}

const FIELDS = {
  y: "([0-9]{4}|[0-9]{2})",
  Y: "([0-9]{4})",
  m: "([0-9]{1,2})",
  M: "([A-Za-z]{3,9})",
  d: "([0-9]{1,2})",
};
const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

/** A branch of a CASE, for dates whose `FIELDS` come in this order, with or without a time. */
function spelledBranch(dialect: Dialect, text: string, order: string): string {
  const fields = [...order] as (keyof typeof FIELDS)[];
  const date = `^${fields.map((field) => FIELDS[field]).join("(?:[-/.]|[.,]? )")}`;
  const [year, month, day] = [..."ymd"].map((field) =>
    dialect.extract(text, `${date}(?:$|[T, ])`, 1 + order.toLowerCase().indexOf(field)),
  );
  const named = MONTHS.map((name, i) => `WHEN '${name}' THEN '${i + 1}'`).join(" ");
  const parts = [
    `CASE WHEN length(${year}) = 4 THEN '' WHEN ${year} < '69' THEN '20' ELSE '19' END || ${year}`,
    order.includes("M") ? `CASE lower(substr(${month}, 1, 3)) ${named} ELSE ${month} END` : month,
    day,
  ];
  const start = secondsOf(dialect, `${parts.join(" || '-' || ")} || ' 00:00:00Z'`);
  const matches = dialect.matches(text, `${date}(?:(?:T|,? +)${CLOCK})?$`);
  return `WHEN ${matches} THEN ${start} + COALESCE(${clockCell(dialect, text)}, 0)`;
}

/**
 * A `dateText` as seconds since 1970. Outside ISO 8601, it is read in the order that the training file had. The query
 * stops at a text that is neither a date nor a mark for a gap.
 */
export function secondsCell(
  dialect: Dialect,
  text: string,
  name: string,
  notation: Notation,
  column?: SqlColumn,
): string {
  const orders = column?.kind === "date" ? [] : ["Ymd", "dMy", "Mdy", notation.dates ?? []].flat();
  const branches = [
    ...isoBranches(dialect, text),
    `WHEN ${isMarked(dialect, text, notation)} THEN NULL`,
    ...orders.map((order) => spelledBranch(dialect, text, order)),
    `WHEN ${text} IS NOT NULL THEN ${dialect.raise(`Column ${show(name)} takes dates, or NULL, but holds `, text)}`,
  ];
  return `(CASE ${branches.join(" ")} END)`;
}

/** The category that a `secondsCell` falls in, or NULL. */
export function categoryOfDate(dialect: Dialect, cycle: Cycle, seconds: string): string {
  const count = (unit: number): string => `CAST(floor(${seconds} / ${unit}) AS ${dialect.types.integer})`;
  const place = {
    month: `EXTRACT(MONTH FROM DATE '1970-01-01' + ${count(DAY)}) - 1`,
    weekday: `(${count(DAY)} % 7 + 10) % 7`,
    hour: `(${count(3600)} % 24 + 24) % 24`,
  }[cycle];
  const branches = categoriesIn(cycle).map((category, i) => `WHEN ${i} THEN ${dialect.text(category)}`);
  return dialect.asText(`CASE ${place} ${branches.join(" ")} END`);
}
