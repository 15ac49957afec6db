// This runs inside an exported module.

import { type Predictor, predictorOf } from "../../parameters/predictor.js";
import type { Label, ModelParameters } from "../../parameters/shapes.js";
import type { RowScorer } from "../../parameters/tally.js";

function refuse(problem: string): never {
  throw Error(problem);
}

export function start(model: ModelParameters, scorers: readonly RowScorer[]): Predictor & { classes: Label[] } {
  const predictor = predictorOf(model, scorers, refuse);
  return {
    ...predictor,
    classes: [...model.classes],
    predictTop: (row, k) =>
      k > 0 && k % 1 === 0 ? predictor.predictTop(row, k) : refuse("k must be a whole number above 0."),
  };
}
