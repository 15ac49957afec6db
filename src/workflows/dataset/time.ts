// The column that puts the rows in order for forward validation.

import { fail, show, showSome } from "../../errors.js";
import type { OpenFile } from "../../io/columns/schema.js";
import { advice, type Message, option } from "../../messages.js";

export interface TimeRole {
  readonly time?: string;
  /** What was decided for the user. */
  readonly timeNote?: Message;
}

/** Makes sure that a column that the user named is read as dates or numbers. */
export function givenTime({ schema }: OpenFile, time: string): TimeRole {
  const role = schema.role(time);
  if (role === "number" || role === "date") return { time };
  const cells = [...schema.sample(time).keys()];
  if (cells.some((cell) => schema.reader.number(cell) === undefined)) {
    const problem = `column ${show(time)} is not read as dates or numbers. It has ${showSome(cells, 3)}`;
    const remedy = advice`If those are dates, give their order with ${option("dates")}, or pass ${option("types", { [time]: "date" })}.`;
    fail("INVALID_OPTION", advice`${option("time")}: ${problem}. ${remedy}`);
  }
  schema.require(time, "number");
  return { time };
}

/** The one date column among `names`. With none or several, the rows stay in the file's order. */
export function loneDate({ schema }: OpenFile, names: readonly string[]): TimeRole {
  const dates = names.filter((name) => schema.role(name) === "date");
  if (dates.length === 0) return {};
  const [time] = dates;
  if (dates.length === 1) {
    return {
      time,
      timeNote: advice`The folds follow the dates in column ${show(time)}. To choose the column, pass ${option("time")}.`,
    };
  }
  return {
    timeNote: advice`The folds follow the file's order, and not the dates in ${showSome(dates)}. Choose one with ${option("time")}.`,
  };
}
