// Fitting a calibration is optional. A model reaches it through this file, so that a bundle carries it only along with
// `calibrate`, `BlendNB` or `loadModel`.

import { sharedState } from "../../copies.js";
import { fail } from "../../errors.js";
import type { Calibration } from "./calibration.js";
import type { Sample } from "./sample.js";

type SampleMaker = (inherited: Calibration) => Sample;

const provided = /* @__PURE__ */ sharedState<{ maker: SampleMaker }>("calibration");

/** Returns true, for the `calibrates` field of a spec. A bundler keeps the call only if something reads that result. */
export function provideSamples(maker: SampleMaker): true {
  provided.maker = maker;
  return true;
}

/** Returns nothing in a bundle that has left calibration out. A model there keeps the weights that it has. */
export function newSample(inherited: Calibration): Sample | undefined {
  return provided.maker?.(inherited);
}

export function failWithoutCalibration(): never {
  return fail(
    "INVALID_OPTION",
    "To fit a calibrated model again, open it with loadModel: this bundle has left calibration out.",
  );
}
