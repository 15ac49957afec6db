import type { InputColumn } from "../../../parameters.js";
import type { Dialect } from "../../dialects/dialects.js";
import type { Inputs } from "./inputs.js";
import type { Steps } from "./steps.js";

/** What a term of one model is written with. */
export interface Context {
  readonly dialect: Dialect;
  readonly inputs: Inputs;
  readonly steps: Steps;
  readonly columns: readonly InputColumn[];
  /** How many the model has. */
  readonly classes: number;
}

/** The parts of a term's score for class c, before its weight. None is NULL, NaN or plus infinity. */
export type Addends = (c: number) => string[];
