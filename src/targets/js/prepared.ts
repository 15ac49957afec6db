// These run inside an exported module, if its model has rules for reading a record, or date columns.

import { type CellReading, tidyRecord } from "../../parameters/cells.js";
import { withDateParts } from "../../parameters/dates.js";
import { type Predictor, preparing } from "../../parameters/predictor.js";

export function tidied(predictor: Predictor, readings: readonly CellReading[]): Predictor {
  return preparing(predictor, (row) => tidyRecord(row, readings));
}

export function dated(predictor: Predictor, dates: readonly string[]): Predictor {
  return preparing(predictor, (row) =>
    withDateParts(row, dates, (problem) => {
      throw Error(problem);
    }),
  );
}
