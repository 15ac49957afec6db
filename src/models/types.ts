import type { Label } from "../data/labels.js";
import type { TableData } from "../data/records.js";
import type { NumericData } from "../data/table.js";
import type { NumericInput } from "./columns/numeric.js";
import type { Estimator } from "./estimator.js";
import type { TextData } from "./estimators/text-nb.js";

/** A model of any class. Which data it takes is checked when it runs. */
export type Model<L extends Label = Label> = Estimator<
  NumericData | TableData | TextData,
  NumericInput | string | null,
  object,
  L
>;
