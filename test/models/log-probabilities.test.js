import { expect, test } from "vitest";
import { MultinomialNB } from "../../src/index.js";

test("predictLogProba is exact where the probability rounds to 0", () => {
  // With alpha 1, each count of the first feature is three times as likely in the first class.
  const model = new MultinomialNB().fit(
    [
      [2, 0],
      [0, 2],
    ],
    ["a", "b"],
  );
  expect(model.predictProba([[1000, 0]]).row(0)).toBeNear([1, 0], 0);
  expect(model.predictLogProba([[1000, 0]]).row(0)).toBeNear([0, -1000 * Math.log(3)]);
});
