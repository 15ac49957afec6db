import { generator, times } from "./data.js";

/** Visits between 1950 and 2050, whose kind follows the weekday, the hour and the month. One in 20 has no date. */
export function visits(rows, seed = 1) {
  const { uniform: random } = generator(seed);
  const X = times(rows, (r) => ({
    when: r % 20 === 7 ? null : new Date(Math.floor(Date.UTC(1950, 0) + random() * 100 * 365.25 * 864e5)),
    size: Math.fround(random()),
  }));
  const kindOf = ({ when }) =>
    when?.getUTCDay() % 6 === 0 ? "rest" : when?.getUTCHours() + when?.getUTCMonth() < 17 ? "early" : "late";
  return [X, X.map(kindOf)];
}

/** The instants on both sides of the start of each month, in years with and without a leap day. */
export const MONTH_ENDS = [1900, 1969, 1970, 2000, 2023, 2024].flatMap((year) =>
  times(24, (i) => ({ when: new Date(Date.UTC(year, i >> 1) - (i & 1)), size: 0.5 })),
);
