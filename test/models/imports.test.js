import { expect, test } from "vitest";
import { fromSklearn, loadModel } from "../../src/index.js";
import { golden } from "../support/data.js";

test.each(golden("imports"))("fromSklearn predicts as scikit-learn does with $name", ({ text, rows, proba }) => {
  expect(loadModel(JSON.stringify(fromSklearn(text))).predictProba(rows)).toBeNear(proba);
});

test("fromSklearn leaves a label that is spelt Infinity alone", () => {
  const { text } = golden("imports").find((each) => each.text.includes("-Infinity"));
  const labels = ['a "-Infinity"', "b NaN", "c\\"];
  expect(fromSklearn(text.replace('"classes_": [0, 1, 2]', `"classes_": ${JSON.stringify(labels)}`)).classes).toEqual(
    labels,
  );
  expect(() => fromSklearn(text.slice(1))).toFailWith("INVALID_MODEL", /JSON/);
});
