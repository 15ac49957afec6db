import type { Label, Labels } from "../data/labels.js";
import type { Calibration } from "../models/calibration/calibration.js";
import { Calibrator } from "../models/calibration/calibrator.js";
import { CALIBRATES } from "../models/calibration/provided.js";
import { sampleOf } from "../models/calibration/sampling.js";
import { Fit } from "../models/fit.js";
import type { ModelSpec } from "../models/spec.js";
import { readTrainingRows } from "../models/training-rows.js";
import { readOptions } from "../options.js";
import { asModel, type ModelFor } from "./cross-validate.js";
import { forEachTraining } from "./folds.js";
import { Counter, runOn } from "./passes.js";
import { type Plan, planFor, type ValidationOptions, validationRules } from "./plan.js";

export type CalibrateOptions = Pick<ValidationOptions, "cv" | "groups" | "sampleWeight">;

/**
 * A new model of the same settings, fitted on all the rows, whose probabilities are calibrated on out-of-fold scores.
 * Without `cv`, each row of the sample is left out with its copies, or with its group.
 */
export function calibrate<Model extends ModelFor<never>>(
  model: Model,
  X: Parameters<Model["predict"]>[0],
  y: Labels<Label>,
  options: CalibrateOptions = {},
): Model {
  const { cv, groups, sampleWeight } = validationRules;
  const given = readOptions("calibrate", options, { cv, groups, sampleWeight }, {});
  const calibrated = asModel(model).calibrating(CALIBRATES);
  const plan = given.cv === undefined ? undefined : planFor(y, given);
  if (!plan || plan.settings.splitter === "leaveOneOut") {
    calibrated.fit(X, y, { sampleWeight: given.sampleWeight, groups: given.groups });
  } else {
    const [fit] = Fit.of(readTrainingRows(calibrated.spec, X, y, { sampleWeight: given.sampleWeight }, "fit"));
    // Settings that do not suit the data are refused now.
    fit.calibrate(outOfFold(calibrated.spec, X, plan)).classifier;
    calibrated.fitted = fit;
  }
  return calibrated as unknown as Model;
}

/** Each sampled row is scored by the first fold that tests it. */
function outOfFold(spec: ModelSpec, X: unknown, plan: Plan): Calibration {
  const { target, weights } = plan;
  const { classes: labels } = target;
  const counter = new Counter(spec, plan, X);
  const { columns, terms } = counter;
  const calibrator = new Calibrator({ terms, labels });
  let waiting = sampleOf(
    target.codes.map((code, r) => (weights?.[r] === 0 ? -1 : code)),
    labels.length,
  );
  for (const round of plan.rounds()) {
    const { testedIn } = round;
    const passes = forEachTraining(counter, round, function* (first, training) {
      yield () => {
        for (const [i, summary] of training.entries()) {
          const codes = waiting.map((code, r) => (testedIn[r] === first + i ? code : -1));
          const { freeClassifier } = new Fit(spec, columns, terms, labels, summary);
          calibrator.addOutOfFold(freeClassifier, counter.batchOf(X), { codes, weights });
        }
      };
    });
    runOn(X, passes);
    waiting = waiting.map((code, r) => (testedIn[r] < 0 ? code : -1));
    if (waiting.every((code) => code < 0)) break;
  }
  return calibrator.finish();
}
