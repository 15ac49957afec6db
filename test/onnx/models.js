// Every kind of model that ONNX can express, fitted, with rows that it has and has not seen.

import { calibrate } from "../../src/index.js";
import { BLENDS, ZOO } from "../support/zoo.js";

const withoutText = (row) => {
  if (Array.isArray(row)) return row;
  const { note, ...rest } = row;
  return rest;
};

export const MODELS = [...ZOO, ...BLENDS]
  .filter(({ type }) => type !== "TextNB")
  .flatMap((entry) =>
    [false, true].map((calibrated) => ({
      name: `${entry.name}${calibrated ? ", calibrated" : ""}`,
      sample(seed, convert = (row) => row) {
        const { columns } = entry.create().options;
        const blank = entry.create(columns && { columns: withoutText(columns) });
        const { X, y } = entry.sample(seed, 60);
        const seen = X.map(withoutText).map(convert);
        const model = calibrated ? calibrate(blank, seen, y, { cv: 3 }) : blank.fit(seen, y);
        return {
          model,
          rows: [
            ...seen,
            ...entry
              .sample(seed + 1, 200)
              .X.map(withoutText)
              .map(convert),
          ],
        };
      },
    })),
  );
