import { expect, test } from "vitest";
import { workspace } from "../support/command.js";

const { json, run, write } = workspace();

const DAYS = Array.from({ length: 120 }, (_, day) => day);
const ORDERS = { oldest: DAYS, newest: DAYS.toReversed(), mixed: DAYS.map((day) => (day * 37) % 120) };
const SPELLINGS = {
  numbers: (day) => 1000 + 3 * day,
  dates: (day) => new Date(Date.UTC(2020, 0, 1 + day)).toJSON().slice(0, 10),
};
/** What an offer means changes as the days go by. */
const rowOf = (day) => `o${Math.floor(day / 25)}${day % 2},${(day + Math.floor(day / 25)) % 2 ? "apple" : "pear"}`;
const fileOf = (order, spell) =>
  write(`${order}.csv`, `day,offer,kind\n${ORDERS[order].map((day) => `${spell(day)},${rowOf(day)}\n`).join("")}`);
const plain = () => write("plain.csv", `offer,kind\n${DAYS.map(rowOf).join("\n")}\n`);
const FLAGS = ["--model", "naive", "--folds", "3"];

test.each(Object.entries(SPELLINGS))("--time follows %s, in any order", (_, spell) => {
  const { folds, confusion } = json("cv", plain(), "--time-series", ...FLAGS);
  for (const order of ["newest", "mixed"]) {
    const result = json("cv", fileOf(order, spell), "--time", "day", "--ignore", "day", ...FLAGS);
    expect(result.folds).toBeNear(folds);
    expect(result).toMatchObject({ confusion, settings: { time: "day" } });
  }
});

test.each([[[]], [["--ignore", "day"]]])("--time-series follows a lone date column, with %j", (flags) => {
  const validate = (order) => json("cv", fileOf(order, SPELLINGS.dates), "--time-series", ...flags, ...FLAGS);
  const { folds, confusion } = validate("oldest");
  const warnings = expect.arrayContaining([expect.stringContaining('follow the dates in column "day"')]);
  const result = validate("newest");
  expect(result.folds).toBeNear(folds);
  expect(result).toMatchObject({ confusion, warnings });
});

test("--time-series does not choose among date columns", () => {
  const lines = DAYS.map((day) => `${SPELLINGS.dates(day)},${SPELLINGS.dates(-day)},${rowOf(day)}\n`);
  const { settings, warnings } = json(
    "cv",
    write("two.csv", `a,b,offer,kind\n${lines.join("")}`),
    "--time-series",
    ...FLAGS,
  );
  expect(settings.time).toBeUndefined();
  expect(warnings.join()).toMatch(/file's order.*"a", "b".*--time/);
});

test("the inner folds of a nested search follow the time too", () => {
  const nested = (...args) => json("tune", ...args, "--nested", ...FLAGS);
  const { nestedScore, bestScore } = nested(plain(), "--time-series");
  const mixed = fileOf("mixed", SPELLINGS.numbers);
  expect(nested(mixed, "--time", "day", "--ignore", "day")).toMatchObject({ nestedScore, bestScore });
});

test.each([
  [(day) => (day === 5 ? "" : day), [], /line 7, column "day": The time is missing/],
  [(day) => `d${day % 7}`, [], /--time: column "day" is not read as dates or numbers/],
  [(day) => day % 3, [], /3 folds need at least 4 different times/],
  [(day) => day, ["--group", "offer"], /--group cannot go with --time/],
  [(day) => day, ["--target", "day"], /two roles/],
])("--time refuses what gives no order (%#)", (spell, flags, message) => {
  expect(run(["cv", fileOf("oldest", spell), "--time", "day", ...flags, ...FLAGS]).stderr).toMatch(message);
});
