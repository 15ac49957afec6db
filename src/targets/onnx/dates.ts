// The parts of a date that arrives as seconds since 1970.

import { type Cycle, categoriesIn, DAY } from "../../parameters/dates.js";
import type { Graph, Value } from "./graph.js";

/** The category that each date falls in, or the empty string for a gap: rows x 1. */
export function categoryOfDate(g: Graph, cycle: Cycle, seconds: Value): Value {
  const categories = categoriesIn(cycle);
  const places = g.op("Where", g.op("IsNaN", seconds), -1, placeIn(g, cycle, seconds));
  return g.encode(g.cast(places, "int64"), {
    keys_int64s: { ints: [-1, ...categories.keys()] },
    values_strings: { strings: ["", ...categories] },
  });
}

function placeIn(g: Graph, cycle: Cycle, seconds: Value): Value {
  const add = (x: Value, y: Value | number): Value => g.op("Add", x, y);
  const less = (x: Value, y: Value): Value => g.op("Sub", x, y);
  const times = (x: Value, n: number): Value => g.op("Mul", x, n);
  const over = (x: Value, n: number): Value => g.op("Floor", g.op("Div", x, n));
  const modulo = (x: Value, n: number): Value => less(x, times(over(x, n), n));
  if (cycle === "hour") return modulo(over(seconds, 3600), 24);
  const days = over(seconds, DAY);
  if (cycle === "weekday") return modulo(add(days, 3), 7);

  // Years are counted from March, so that a leap day comes last, and in eras of 400, after which the calendar repeats.
  const ofEra = modulo(add(days, 719_468), 146_097);
  const leapDays = add(less(over(ofEra, 1460), over(ofEra, 36_524)), over(ofEra, 146_096));
  const year = over(less(ofEra, leapDays), 365);
  const ofYear = less(ofEra, less(add(times(year, 365), over(year, 4)), over(year, 100)));
  // From March, each five months have 153 days.
  return modulo(add(over(add(times(ofYear, 5), 2), 153), 2), 12);
}
