import { expect, test } from "vitest";
import { BlendNB, NaiveBayes } from "../../src/index.js";
import { toOnnx } from "../../src/targets/onnx/index.js";
import { MONTH_ENDS, visits } from "../support/dates.js";
import { openOnnx, predictions } from "../support/onnx.js";

test.each([new NaiveBayes({ numeric: "binned" }), new BlendNB()])(
  "a date is seconds in float64 (%#)",
  async (model) => {
    const [X, y] = visits(300);
    const rows = [...X, ...MONTH_ENDS];
    const session = await openOnnx(toOnnx(model.fit(X, y)));
    const { probabilities } = await session.score(rows.map((row) => ({ ...row, when: row.when && row.when / 1000 })));
    expect(probabilities).toBeNear(predictions(model, rows).probabilities, 1e-6);
  },
);
