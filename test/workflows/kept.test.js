import { expect, test } from "vitest";
import { predict, train } from "../../src/workflows/index.js";

test("predict keeps a feature's long numbers as they were written", async () => {
  const { model } = await train(new Blob(["size,kind\n1,a\n2,a\n8,b\n9,b\n"]));
  const predictions = predict(model, new Blob(["size\n3\n9007199254740993\n"]), { keep: ["size"] });
  for await (const { kept } of predictions) expect(kept.column("size")).toEqual(["3", "9007199254740993"]);
  expect(predictions.warnings).toEqual([]);
});
