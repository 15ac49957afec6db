import type { Model } from "../../models/types.js";
import { oneOf, readOptions } from "../../options.js";
import { parametersOf } from "../parameters.js";
import { Graph } from "./graph.js";
import { Inputs, inputNames } from "./inputs.js";
import { jointOf } from "./joint.js";
import { addOutputs, OUTPUTS } from "./outputs.js";
import { PRECISIONS, tooFineForFloat32 } from "./precision.js";
import { encodeModel } from "./protobuf.js";
import { checkExpressible } from "./refusals.js";

export interface OnnxOptions {
  /**
   * The type of numeric inputs and of `probabilities`. It is `"float32"` by default, unless that has too few digits for
   * some column. The arithmetic is always float64.
   */
  readonly precision?: "float32" | "float64";
}

/** `Uint8Array<ArrayBuffer>`, which a `Blob` or a `Response` takes, as TypeScript before 5.7 can read it too. */
type Bytes = ReturnType<Uint8Array["slice"]>;

/**
 * A fitted model as an ONNX file, of standard operators. A numeric model takes `X`, and a model of a table takes an
 * input for each column. The outputs are `label` and `probabilities`. Throws for a model that reads text.
 */
export function toOnnx(model: Pick<Model, "classes" | "toJSON">, options: OnnxOptions = {}): Bytes {
  const rules = { precision: oneOf(...PRECISIONS) };
  const given = readOptions("toOnnx", options, rules, {});
  const parameters = parametersOf(model);
  const { precision = tooFineForFloat32(parameters).length > 0 ? "float64" : "float32" } = given;
  checkExpressible(parameters);

  const { name, classes, input, columns } = parameters;
  const g = new Graph(name, [...inputNames(parameters), ...OUTPUTS]);
  const inputs = new Inputs(g, parameters, precision);
  addOutputs(g, jointOf({ g, inputs, classes: classes.length, precision }, parameters), parameters, precision);
  return encodeModel(g, {
    classes: JSON.stringify(classes),
    ...(input.form === "named" && { columns: JSON.stringify(columns.map((column) => column.name)) }),
  });
}
