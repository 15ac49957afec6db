// From joint log probabilities to a graph's outputs.

import type { Label } from "../../data/labels.js";
import type { Exported } from "../parameters.js";
import type { Graph, Value } from "./graph.js";
import type { DataType, Elements } from "./protobuf.js";

export const OUTPUTS = ["label", "probabilities", "answered"] as const;

/** `joint` is rows x classes. */
export function addOutputs(g: Graph, joint: Value, parameters: Exported, precision: DataType): void {
  const { classes, logPriors, threshold, minConfidence } = parameters;
  const possible = g.any(g.op("Greater", joint, -Infinity));
  const scores = g.op("Where", possible, joint, g.floats(logPriors));
  const probabilities = g.opWith("Softmax", [scores], { axis: { int: 1 } });
  const best = argMax(g, threshold ? favouring(g, scores, probabilities, classes, threshold) : scores);

  const labels = labelsOf(classes);
  g.output("label", labels.type, g.op("Gather", g.constant(labels), best));
  g.output("probabilities", precision, g.cast(probabilities, precision), classes.length);
  if (minConfidence === undefined) return;
  const confidence = g.opWith("GatherElements", [probabilities, g.unsqueeze(best, 1)], { axis: { int: 1 } });
  g.output("answered", "bool", g.op("Not", g.op("Less", g.sum(confidence, 1), minConfidence)));
}

/** The first of equals. */
function argMax(g: Graph, scores: Value): Value {
  return g.opWith("ArgMax", [scores], { axis: { int: 1 }, keepdims: { int: 0 } });
}

/** Scores that put the chosen class first or last. */
function favouring(
  g: Graph,
  scores: Value,
  probabilities: Value,
  classes: readonly Label[],
  { chosen, probability }: NonNullable<Exported["threshold"]>,
): Value {
  const isChosen = g.constant({ type: "bool", values: classes.map((_, c) => Number(c === chosen)) });
  const short = g.op("Less", g.columns(probabilities, classes.length, [chosen]), probability);
  // Where the chosen class falls short, it has less than all the probability, so some other class has a finite score.
  return g.op("Where", isChosen, g.op("Where", short, -Infinity, Infinity), scores);
}

function labelsOf(classes: readonly Label[]): Elements {
  if (typeof classes[0] === "string") return { type: "string", values: classes as string[] };
  const values = classes.map(Number);
  if (typeof classes[0] === "boolean") return { type: "bool", values };
  return { type: values.every(Number.isSafeInteger) ? "int64" : "float64", values };
}
