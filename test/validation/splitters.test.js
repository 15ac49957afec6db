import { expect, test } from "vitest";
import * as bayesfold from "../../src/index.js";
import { at, flat, golden, sparse, times } from "../support/data.js";

const { groupKFold, holdout, kFold, stratifiedKFold, trainTestSplit } = bayesfold;
const { y, groups, cases } = golden("splits");

test.each(cases)("$splitter $args picks scikit-learn's rows", ({ splitter, args, splits }) => {
  expect([...bayesfold[splitter](...args).split(y, splitter === "groupKFold" ? groups : undefined)]).toEqual(splits);
});

test.each([
  ["nested", (X) => X],
  ["flat", flat],
  ["sparse", sparse],
])("trainTestSplit keeps %s rows so", (_, form) => {
  const X = times(y.length, (r) => [r, r % 2]);
  const [{ train, test: held }] = holdout(0.3, { seed: 7 }).split(y);
  const expected = { XTrain: form(at(X, train)), XTest: form(at(X, held)), yTrain: at(y, train), yTest: at(y, held) };
  expect(trainTestSplit(form(X), y, { testSize: 0.3, seed: 7 })).toBeNear(expected, 0);
});

test.each([
  ["one fold", () => kFold(1), /folds/],
  ["more folds than rows", () => [...kFold(48).split(y)], /48 folds.*47/],
  ["more folds than any class has rows", () => [...stratifiedKFold(40).split(y)], /stratif/],
  ["more folds than groups", () => [...groupKFold(12).split(y, groups)], /12 groups/],
  ["groups that would be ignored", () => [...kFold(2).split(y, groups)], /groupKFold/],
  ["a negative seed", () => kFold(2, { seed: -1 }), /seed/],
  ["a test size that leaves nothing", () => holdout(47).split(y), /none/],
])("refuses %s", (_, act, pattern) => {
  expect(act).toFailWith("INVALID_OPTION", pattern);
});
