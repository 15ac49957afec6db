import type { Graph } from "../graph.js";
import type { Inputs } from "../inputs.js";
import type { Precision } from "../precision.js";

/** What each shape of term is written with. It gives its scores: rows x classes, in float64. */
export interface Scope {
  readonly g: Graph;
  readonly inputs: Inputs;
  readonly classes: number;
  readonly precision: Precision;
}
