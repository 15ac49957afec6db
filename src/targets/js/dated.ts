// This runs inside an exported module, if its model has date columns.

import { withDateParts } from "../../parameters/dates.js";
import { type Predictor, preparing } from "../../parameters/predictor.js";

export function dated(predictor: Predictor, dates: readonly string[]): Predictor {
  return preparing(predictor, (row) =>
    withDateParts(row, dates, (problem) => {
      throw Error(problem);
    }),
  );
}
