// How a cell is read as a date. Neither the session's time zone nor its style of dates counts.

import { show } from "../../../errors.js";
import { type Cycle, categoriesIn, DAY } from "../../../parameters/dates.js";
import type { Dialect } from "../dialects/dialects.js";

const DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
const TIME = "[T ][0-9]{2}:[0-9]{2}";
const SECONDS = ":[0-9]{2}([.][0-9]+)?";

/** A date, a timestamp or text in ISO 8601, as seconds since 1970. The query stops at any other cell but NULL. */
export function secondsCell(dialect: Dialect, cell: string, column: string): string {
  const text = dialect.dateText(cell);
  // What each form lacks of an instant in UTC.
  const endings = [
    [DATE, " 00:00:00Z"],
    [DATE + TIME, ":00Z"],
    [DATE + TIME + SECONDS, "Z"],
    [`${DATE}${TIME}(${SECONDS})?(Z|[-+][0-9:]+)`, ""],
  ];
  const branches = endings.map(([form, ending]) => {
    const milliseconds = dialect.milliseconds(`(${text} || ${dialect.text(ending)})`);
    const seconds = `CAST(${milliseconds} AS ${dialect.types.double}) / ${dialect.double(1000)}`;
    return `WHEN ${dialect.matches(text, `^${form}$`)} THEN ${seconds}`;
  });
  const refusal = dialect.raise(`Column ${show(column)} takes dates, or NULL, but holds `, text);
  return `(CASE ${branches.join(" ")} WHEN ${text} IS NOT NULL THEN ${refusal} END)`;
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
