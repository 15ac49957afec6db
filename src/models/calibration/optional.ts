// Fitting a calibration is optional. A model reaches it through this file, so that a bundle carries it only along with
// `calibrate`, `BlendNB` or `loadModel`.

import { sharedState } from "../../copies.js";
import { fail } from "../../errors.js";
import type { Fit } from "../fit.js";
import type { ModelBatch } from "../terms.js";
import type { Calibration } from "./calibration.js";

export type CalibrationFitter = (
  fit: Fit,
  batch: ModelBatch,
  labelled: { codes: Int32Array; weights?: Float64Array },
) => Calibration;

const provided = /* @__PURE__ */ sharedState<{ fitter: CalibrationFitter }>("calibration");

/** Returns true, for the `calibrates` field of a spec. A bundler keeps the call only if something reads that result. */
export function provideCalibration(fitter: CalibrationFitter): true {
  provided.fitter = fitter;
  return true;
}

export function calibrationFitter(): CalibrationFitter {
  const problem = "To fit a calibrated model again, open it with loadModel: this bundle has left calibration out.";
  return provided.fitter ?? fail("INVALID_OPTION", problem);
}
