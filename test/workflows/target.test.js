import { describe, expect, test } from "vitest";
import { inspect, train, validate } from "../../src/workflows/index.js";
import { times } from "../support/data.js";

const cycle =
  (...values) =>
  (r) =>
    values[r % values.length];
const measurement = (r) => ((r * 37) % 101) / 7;
const sometimes = (every, cell) => (r) => (r % every === 0 ? cell(r / every) : "");

function csv(columns, header = true) {
  const rows = times(120, (r) => Object.values(columns).map((cell) => cell(r)));
  return new Blob([[...(header ? [Object.keys(columns)] : []), ...rows].join("\n")]);
}

const passengers = {
  PassengerId: (r) => r + 1,
  Survived: cycle(0, 1, 1),
  Pclass: cycle(1, 2, 3, 3),
  Sex: cycle("male", "female"),
  Fare: measurement,
  Embarked: cycle("S", "C", "Q", "S", "S"),
};

describe("the likeliest target", () => {
  test.each([
    ["Survived", passengers],
    ["grade", { size: measurement, grade: cycle("a", "b", "c"), comments: cycle("fine", "late again", "call back") }],
    ["grade", { size: measurement, grade: cycle("a", "b", "c"), extra: sometimes(4, cycle("left early", "no show")) }],
    ["isFraud", { card: cycle("visa", "amex"), isFraud: cycle(0, 0, 1), amount: measurement, web: cycle(0, 1) }],
    [
      "bucket",
      { ticket_class: cycle(1, 2, 3), workclass: cycle("a", "b"), size: measurement, bucket: cycle("x", "y") },
    ],
    ["Class", { Class: cycle(1, 2, 3), size: measurement, colour: cycle("red", "blue") }],
  ])("is %s", async (target, columns) => {
    expect((await inspect(csv(columns))).likelyTargets[0]).toBe(target);
  });
});

test("the last column is likeliest in a long file that is sorted by it", async () => {
  const rows = times(30_000, (r) => [measurement(r), r % 3, Number(r >= 25_000)]);
  expect((await inspect(new Blob([rows.join("\n")]))).likelyTargets[0]).toBe("3");
});

describe("the default target", () => {
  const doubts = ({ warnings }) => warnings.filter((warning) => warning.includes("last column"));

  test("stays the last column, with a warning if another is far likelier", async () => {
    const result = await validate(csv(passengers));
    expect(result.classes).toEqual(["C", "Q", "S"]);
    expect(doubts(result)).toEqual([expect.stringMatching(/"Embarked", but "Survived".*target: "Survived"/)]);
    expect(doubts(await train(csv(passengers)))).toEqual(doubts(result));
  });

  test("is doubted in a file with no header, whose only words come first", async () => {
    const letters = { letter: cycle(..."ABCDE"), width: (r) => r % 13, height: (r) => r % 11 };
    expect(doubts(await validate(csv(letters, false)))).toHaveLength(1);
  });

  test("is not doubted once it is named, or for a near rival", async () => {
    expect(doubts(await validate(csv(passengers), { target: "Embarked" }))).toEqual([]);
    const rivals = { colour: cycle("red", "blue"), size: measurement, bucket: cycle(1, 2, 3) };
    expect(doubts(await validate(csv(rivals)))).toEqual([]);
  });
});
