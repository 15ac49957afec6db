// ONNX's own checker, which is in Python. `npm run test:engines` installs it, and names that Python in ONNX_PYTHON.

import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { NaiveBayes } from "../../src/index.js";
import { toOnnx } from "../../src/targets/onnx/index.js";
import { workspace } from "../support/command.js";
import { MODELS } from "./models.js";

const { folder, write } = workspace();
const { ONNX_PYTHON } = process.env;

const CHECK = `
import json, sys, onnx
def check(path):
    model = onnx.load(path)
    onnx.checker.check_model(model, full_check=True)
    read = {name for node in model.graph.node for name in node.input}
    assert all(each.name in read for each in model.graph.initializer), "runtimes warn of an unused constant"
    return {"domains": [each.domain for each in model.opset_import], **{p.key: json.loads(p.value) for p in model.metadata_props}}
print(json.dumps([check(path) for path in sys.argv[1:]]))`;

function check(files) {
  const names = files.map((bytes, i) => write(`${i}.onnx`, bytes));
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe", timeout: 100_000 };
  return JSON.parse(execFileSync(ONNX_PYTHON, ["-c", CHECK, ...names], options));
}

test.runIf(ONNX_PYTHON)("every kind of file passes, with shapes and types inferred", () => {
  const rows = [{ label: "a", "é /": 1 }, { label: "b" }];
  const models = [
    ...MODELS.map(({ sample }) => sample(1).model),
    new NaiveBayes().fit([{ colour: "red" }], ["a"]),
    ...[
      [-1, 2 ** 40],
      [0.5, 1],
      [false, true],
    ].map((y) => new NaiveBayes().fit(rows, y).withDecision({ threshold: { [y[0]]: 0.3 }, minConfidence: 0.6 })),
  ];
  for (const precision of ["float32", "float64"]) {
    const found = check(models.map((model) => toOnnx(model, { precision })));
    expect(found.map(({ classes }) => classes)).toEqual(models.map(({ classes }) => classes));
    expect(new Set(found.flatMap(({ domains }) => domains))).toEqual(new Set(["", "ai.onnx.ml"]));
  }
});
