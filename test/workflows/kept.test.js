import { expect, test } from "vitest";
import { predict, train } from "../../src/workflows/index.js";

test("predict says when a kept feature's long numbers are rounded", async () => {
  const { model } = await train(new Blob(["size,kind\n1,a\n2,a\n8,b\n9,b\n"]));
  const predictions = predict(model, new Blob(["size\n3\n9007199254740993\n"]), { keep: ["size"] });
  for await (const { predicted } of predictions) expect(predicted).toHaveLength(2);
  expect(predictions.warnings.join()).toMatch(/"size" has whole numbers past 2\^53, which are rounded/);
});
